import type { RaceDocument } from "../engine/types";
import { NAMES, percent } from "../parts/words";

export function Chances({ race: { chances, decision, dice } }: { race: RaceDocument }) {
  if (!chances) return null;
  const places = decision?.method === "exact" ? 2 : 1;
  const side = (name: string, win: number, gammon: number, backgammon: number) => {
    const extras = Object.entries({ gammons: gammon, backgammons: backgammon })
      .filter(([, chance]) => chance >= 0.5 * 10 ** -(places + 2))
      .map(([kind, chance]) => <small>{`${percent(chance, places)} ${kind}`}</small>);
    return (
      <p>
        {name} wins <strong>{percent(win, places)}</strong>
        {extras}
      </p>
    );
  };
  return (
    <section class="chances">
      <h3>The chances{dice && ", before the roll"}</h3>
      <div class="sides">
        {side(NAMES[0], chances.win, chances.gammon, chances.backgammon)}
        {side(NAMES[1], 1 - chances.win, chances.lose_gammon, chances.lose_backgammon)}
      </div>
      <div class="split" aria-hidden="true">
        <div style={{ width: percent(chances.win) }} />
      </div>
    </section>
  );
}
