import { Board, viewAfter, viewOf } from "../board/Board";
import type { Mistake as Found } from "../engine/types";
import { link } from "../parts/address";
import { named } from "../parts/words";

/** The sides' letters go by the pips after them, since a player too may be called X. */
const coloured = (situation: string) => situation.replace(/\([XO], \d+ pips?\)/g, named);

export function Mistake({ mistake, kind }: { mistake: Found; kind: string | undefined }) {
  const { draft, play, made } = mistake;
  const rules = mistake.rules.map(({ sentence }) => sentence);
  const turn = `game ${mistake.game}, move ${mistake.move}`;
  return (
    <li class="card">
      <Board view={play ? viewAfter(draft, play) : viewOf(draft)} />
      <div>
        <h4>
          {kind} <strong>{mistake.loss.toFixed(3)}</strong>
        </h4>
        <p>
          {mistake.sentence} {mistake.why !== mistake.equities && mistake.why}
        </p>
        <p class="quiet">
          {[coloured(mistake.situation), mistake.equities, ...rules, mistake.xg_sentence].join(" ")}
        </p>
        <p class="quiet">
          <bdi>{mistake.file}</bdi>, {turn}. {play && "The arrows are the play made."}
        </p>
        <a
          class="button"
          href={link(mistake.xgid, {
            place: `${mistake.player} in ${mistake.file}, ${turn}`,
            made,
          })}
        >
          Open in Position
        </a>
      </div>
    </li>
  );
}
