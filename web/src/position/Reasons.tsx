// What is worked out only once the verdict stands: why a play is best, and the map of rolls.

import { useState } from "preact/hooks";

import { Engine } from "../engine/client";
import type { NextRoll } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Complaint } from "../parts/controls";
import { heat } from "../parts/heat";
import { Parts, Sections } from "../parts/Sections";
import { signed } from "../parts/words";

const DIE = [1, 2, 3, 4, 5, 6];
/** The rolls can take seconds, and the next verdict must not wait for them. */
const roller = new Engine();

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

function RollMap({ rolls }: { rolls: NextRoll[] }) {
  const worth = (roll: NextRoll) => roll.value ?? -roll.pipples;
  const mean = rolls.reduce((sum, roll) => sum + (roll.weight * worth(roll)) / 36, 0);
  const reach = Math.max(1e-6, ...rolls.map((roll) => Math.abs(worth(roll) - mean)));
  const cell = (roll: NextRoll | undefined) =>
    roll ? (
      <td style={{ background: heat((worth(roll) - mean) / reach) }} title={roll.play}>
        {roll.value === null ? roll.pipples.toFixed(0) : signed(roll.value, 2)}
        {roll.losing_replies ? <small>{roll.losing_replies} lose</small> : null}
      </td>
    ) : null;
  return (
    <>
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
      <p class="quiet">
        {rolls[0]?.value === null
          ? "The pipples that each roll leaves."
          : "White's equity after each roll, and how many of Black's 36 replies then lose his market."}{" "}
        Orange is better than average, and blue worse.
      </p>
    </>
  );
}

export function Rolls({ id }: { id: string }) {
  const [isOpen, setIsOpen] = useState(false);
  const { answer, error, isBusy } = useAnswer("rolls", isOpen ? { id } : null, roller);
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
