import type { ThemeTotals } from "../engine/types";
import { counted } from "../parts/words";

/** What the mistakes have in common, the dearest first, each with its advice. */
export function Themes({ themes }: { themes: ThemeTotals[] }) {
  return themes.length === 0 ? null : (
    <section>
      <h3>What to work on</h3>
      <div class="losses themes">
        {themes.map(({ title, loss, mistakes, advice, sentence }) => (
          <article class="card">
            <h4>
              {title} <strong>{loss.toFixed(3)}</strong>
            </h4>
            <p class="quiet">
              {counted(mistakes, "mistake")}. {sentence}
            </p>
            <p>{advice}</p>
          </article>
        ))}
      </div>
    </section>
  );
}
