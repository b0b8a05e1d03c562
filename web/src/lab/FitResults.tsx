import { Board, viewOf } from "../board/Board";
import type { Fitted } from "../engine/types";
import { link } from "../parts/address";
import { Sections, withKeys } from "../parts/Sections";

function Worst({ worst }: Pick<Fitted, "worst">) {
  return (
    <section>
      <h3>Where it is furthest off</h3>
      <ol class="worst">
        {worst.map(({ id, draft, words }) => (
          <li>
            <a href={link(id)} aria-label={`Open in Position: ${words}`}>
              <Board view={viewOf(draft)} />
            </a>
            <p class="quiet">{words}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function FitResults({ fit: { sections, worst } }: { fit: Fitted }) {
  return (
    <>
      <Sections sections={withKeys(sections, "findings", "coefficients", "errors")} />
      <Worst worst={worst} />
      <Sections sections={withKeys(sections, "card")} />
    </>
  );
}
