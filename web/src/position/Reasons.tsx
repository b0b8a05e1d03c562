// What is worked out only once the verdict stands: the why, the scores and the map of rolls.

import { useState } from "preact/hooks";

import { Engine } from "../engine/client";
import type { Pair } from "../engine/questions";
import type { Action, GameDraft, NextRoll, Part } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Complaint } from "../parts/controls";
import { heat } from "../parts/heat";
import { Parts, Sections, Table } from "../parts/Sections";
import { signed } from "../parts/words";

const DIE = [1, 2, 3, 4, 5, 6];
/** These can take seconds. The next verdict must not wait for them, nor the next of them. */
const ASIDE = { engine: new Engine(), isDroppable: true };
const ACTION_COLOURS: Partial<Record<Action, string>> = {
  "double-take": heat(0.45),
  "double-pass": heat(1),
  "too-good": heat(-0.8),
};

/** The best play beside the chosen one, or beside the second. */
export function Why({ id, play }: { id: string; play: string | null }) {
  const { answer, error, isBusy } = useAnswer("why", { id, play });
  return (
    <div class="why" aria-busy={isBusy}>
      {answer && <Sections sections={answer} />}
      <Complaint message={error} />
    </div>
  );
}

export function CubeWhy({ id }: { id: string }) {
  const [isOpen, setIsOpen] = useState(false);
  const { answer, error, isBusy } = useAnswer("why", isOpen ? { id, play: null } : null, ASIDE);
  return (
    <section>
      <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary>Why, and how near it is</summary>
        <div class="reasons" aria-busy={isBusy}>
          {answer ? (
            <Parts parts={answer.flatMap(({ parts }) => parts)} />
          ) : (
            isBusy && <p>Trying the races nearby…</p>
          )}
          <Complaint message={error} />
        </div>
      </details>
    </section>
  );
}

interface ScoresProps {
  id: string;
  game: GameDraft;
  /** With dice a table may be of the plays, and then the cube's colours would mislead. */
  isColoured: boolean;
  onChoose: (game: Partial<GameDraft>) => void;
}

export function Scores({ id, game, isColoured, onChoose }: ScoresProps) {
  const [isOpen, setIsOpen] = useState(false);
  const { answer, error, isBusy } = useAnswer("scores", isOpen ? { id } : null, ASIDE);
  const parts = answer?.sections[0]?.parts ?? [];
  const tables = parts.filter((part) => part.kind === "table");
  const grid = (table: Part & { kind: "table" }) => {
    const isOwned = table !== tables[0];
    const cell = (text: string, row: number, column: number) => {
      const action = answer?.actions[isOwned ? 1 : 0][row * table.rows.length + column - 1];
      const away: Pair<string> = [String(row + 2), String(column + 1)];
      const [cube, owner] = isOwned ? [2, 0 as const] : [1, null];
      const isSet = game.away?.join() === away.join() && game.cube === cube && game.owner === owner;
      return column === 0 ? (
        text
      ) : (
        <button
          style={{ background: isColoured && action ? ACTION_COLOURS[action] : undefined }}
          aria-label={`${away[0]}-away ${away[1]}-away${isOwned ? ", own cube" : ""}: ${text}`}
          aria-pressed={isSet}
          onClick={() => onChoose({ away, cube, owner })}
        >
          {text}
        </button>
      );
    };
    // Numbers alone along the top let the grid fit a phone.
    const columns = table.columns.map((it, at) => ({ ...it, heading: at ? String(at + 1) : "" }));
    return <Table table={{ ...table, columns }} cell={cell} />;
  };
  return (
    <section>
      <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary>At every score</summary>
        <div class="scores" aria-busy={isBusy}>
          {parts.map((part) => (part.kind === "table" ? grid(part) : <Parts parts={[part]} />))}
          {answer ? (
            <p class="quiet">Choose a score to set it.</p>
          ) : (
            isBusy && <p>Playing every score…</p>
          )}
          <Complaint message={error} />
        </div>
      </details>
    </section>
  );
}

function RollMap({ rolls }: { rolls: NextRoll[] }) {
  const worth = (roll: NextRoll) => roll.value ?? -roll.pipples;
  const mean = rolls.reduce((sum, roll) => sum + (roll.weight * worth(roll)) / 36, 0);
  const reach = Math.max(1e-6, ...rolls.map((roll) => Math.abs(worth(roll) - mean)));
  const cell = (roll: NextRoll | undefined) =>
    roll ? (
      <td style={{ background: heat((worth(roll) - mean) / reach) }} title={roll.play}>
        {roll.value === null ? roll.pipples.toFixed(0) : signed(roll.value, 2)}
        {roll.losing_replies ? <small>{roll.losing_replies} pass</small> : null}
      </td>
    ) : null;
  return (
    <>
      <div class="scroller">
        {" "}
        <table class="heat rolls" aria-label="The map of rolls">
          <tbody>
            <tr>
              <td />
              {DIE.map((die) => (
                <th scope="col">{die}</th>
              ))}
            </tr>
            {DIE.map((row) => (
              <tr>
                <th scope="row">{row}</th>
                {DIE.map((column) =>
                  cell(
                    rolls.find(
                      ({ dice }) => dice === `${Math.max(row, column)}${Math.min(row, column)}`,
                    ),
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="quiet">
        {rolls[0]?.value === null
          ? "The pipples that each roll leaves."
          : "White's equity after each roll, and after how many of his 36 replies Black would then pass. Those are White's market losers."}{" "}
        Orange is better than average, and blue worse.
      </p>
    </>
  );
}

export function Rolls({ id }: { id: string }) {
  const [isOpen, setIsOpen] = useState(false);
  const { answer, error, isBusy } = useAnswer("rolls", isOpen ? { id } : null, ASIDE);
  return (
    <section>
      <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary>The map of rolls</summary>
        <div aria-busy={isBusy}>
          {answer ? <RollMap rolls={answer.rolls} /> : isBusy && <p>Playing all 21 rolls…</p>}
          {answer?.sections.map(({ parts }) => (
            <Parts parts={parts} />
          ))}
          <Complaint message={error} />
        </div>
      </details>
    </section>
  );
}
