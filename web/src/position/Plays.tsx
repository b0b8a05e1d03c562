import { useState } from "preact/hooks";

import type { PlayDocument, RaceDocument } from "../engine/types";
import { percent, signed } from "../parts/words";

const FIRST_SHOWN = 6;

interface Props {
  race: RaceDocument;
  /** The play that was made, which is always listed. */
  made: string | undefined;
  chosen: number | null;
  onChoose: (index: number | null) => void;
}

export function Plays({ race, made, chosen, onChoose }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const { plays } = race;
  if (plays.length === 0) return null;
  const places = race.decision?.method === "exact" ? 4 : 3;
  const columns: Record<string, (play: PlayDocument) => string> = race.decision
    ? {
        Equity: (play) => signed(play.value ?? 0, places),
        Costs: (play) => (play.cost ?? 0).toFixed(places),
        Wins: (play) => percent(play.chances?.win ?? play.win ?? 0, places - 2),
      }
    : { "Rolls left": (play) => (play.pipples / 100).toFixed(race.roller.exact ? 4 : 3) };
  for (const [heading, key] of [
    ["Gammons", "gammon"],
    ["Gammoned", "lose_gammon"],
  ] as const) {
    if (plays.some(({ chances }) => chances && chances[key] >= 0.0005)) {
      columns[heading] = ({ chances }) => (chances ? percent(chances[key], places - 2) : "–");
    }
  }
  return (
    <section class="plays">
      <h3>The plays of {race.dice}</h3>
      <p class="quiet">Best first. {race.tie} Choose one to see it on the board.</p>
      <div class="scroller">
        <table>
          <thead>
            <tr>
              <th scope="col" class="text">
                Play
              </th>
              {Object.keys(columns).map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {plays.map((play, index) => (
              <tr
                hidden={!showsAll && index >= FIRST_SHOWN && play.play !== made}
                onClick={() => onChoose(index === chosen ? null : index)}
              >
                <td class="text">
                  <button class="choice" aria-pressed={index === chosen}>
                    {play.play}
                  </button>
                  {play.play === made && <span class="tag">played</span>}
                </td>
                {Object.values(columns).map((cell) => (
                  <td>{cell(play)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {plays.length > FIRST_SHOWN && (
        <button class="plain" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${plays.length} plays`}
        </button>
      )}
    </section>
  );
}
