import type { RaceDocument, SideDocument } from "../engine/types";
import { Table } from "../parts/Sections";
import { NAMES, percent } from "../parts/words";

/** A rarer number of rolls would have no visible bar. */
const VISIBLE = 0.002;

function Distribution({ sides }: { sides: SideDocument[] }) {
  const likely = sides.flatMap((side) =>
    side.distribution.flatMap((p, rolls) => (p >= VISIBLE ? [rolls] : [])),
  );
  const first = Math.min(...likely);
  const range = Array.from(
    { length: Math.max(...likely) - first + 1 },
    (_, index) => first + index,
  );
  const tallest = Math.max(...sides.flatMap((side) => side.distribution));
  return (
    <figure class="distribution">
      <ol>
        {range.map((rolls) => {
          const chances = sides.map((side) => side.distribution[rolls] ?? 0);
          const words = chances
            .map((chance, side) => `${NAMES[side] ?? ""} ${percent(chance)}`)
            .join(", ");
          return (
            <li title={words} aria-label={`${rolls} rolls: ${words}`}>
              <div>
                {chances.map((chance, side) => (
                  <span
                    class={side ? "black" : "white"}
                    style={{ height: percent(chance / tallest) }}
                  >
                    {chance >= 0.005 && <small>{Math.round(100 * chance)}</small>}
                  </span>
                ))}
              </div>
              {rolls}
            </li>
          );
        })}
      </ol>
      <figcaption class="quiet">
        The chance of needing this many rolls, in percent
        {sides.length > 1 && ": White on the left, Black on the right"}.
      </figcaption>
    </figure>
  );
}

export function EffectivePips({ race }: { race: RaceDocument }) {
  const sides = race.opponent ? [race.roller, race.opponent] : [race.roller];
  const rows = sides.map(({ pips, wastage, epc, exact }, side) => [
    NAMES[side] ?? "",
    String(pips),
    ...[wastage, epc].map((value) => value.toFixed(exact ? 2 : 1)),
    exact ? "exactly" : "estimated",
  ]);
  const columns = ["Side", "Pips", "Wastage", "Effective", "Found"].map((heading, index) => ({
    heading,
    is_text: index === 0,
  }));
  return (
    <section class="effective">
      <h3>The effective pips</h3>
      <Table table={{ caption: "", columns, rows }} />
      <Distribution sides={sides} />
    </section>
  );
}
