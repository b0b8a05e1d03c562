import { Board, viewOf } from "../board/Board";
import type { Fitted } from "../engine/types";
import { link } from "../parts/address";
import { Sections, withKeys } from "../parts/Sections";
import { Residuals } from "./Residuals";

function Worst({ worst, boards }: Pick<Fitted, "worst" | "boards">) {
  return (
    <section>
      <h3>Where it is furthest off</h3>
      <ol class="worst">
        {worst.map(({ id, words }, place) => (
          <li>
            <a href={link(id)} aria-label={`Open in Position: ${words}`}>
              {boards[place] && <Board view={viewOf(boards[place])} />}
            </a>
            <p class="quiet">{words}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function FitResults({
  fit: { sections, worst, boards },
  by,
}: {
  fit: Fitted;
  by: string[];
}) {
  return (
    <>
      <Sections sections={withKeys(sections, "findings", "coefficients", "errors")} />
      <Residuals by={by} sections={withKeys(sections, "by")} />
      <Worst worst={worst} boards={boards} />
      <Sections sections={withKeys(sections, "card")} />
    </>
  );
}
