import { Board, viewOf } from "../board/Board";
import type { Mistake as Found } from "../engine/types";
import { named } from "../parts/words";

/** The sides' letters go by the pips after them, since a player too may be called X. */
const coloured = (situation: string) => situation.replace(/\([XO], \d+ pips?\)/g, named);

export function Mistake({ mistake, kind }: { mistake: Found; kind: string | undefined }) {
  const rules = mistake.rules.map(({ name, says }) => `${name} says ${says}.`);
  return (
    <li class="card">
      <Board view={viewOf(mistake.draft)} />
      <div>
        <h4>
          {kind} <strong>{mistake.loss.toFixed(3)}</strong>
        </h4>
        <p>{mistake.sentence}</p>
        <p class="quiet">{[coloured(mistake.situation), mistake.equities, ...rules].join(" ")}</p>
        <p class="quiet">
          <bdi>{mistake.file}</bdi>, game {mistake.game}, move {mistake.move}
        </p>
        <a class="button" href={`#${mistake.xgid}`}>
          Open in Position
        </a>
      </div>
    </li>
  );
}
