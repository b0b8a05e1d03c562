import type { Pair } from "../engine/questions";
import type { GameDraft, Gammons } from "../engine/types";
import { heat } from "../parts/heat";
import { isPostCrawford } from "../parts/ScoreFields";
import { percent } from "../parts/words";

export type Figure = keyof typeof FIGURES;

/** A cell is blank at `centre`, and has its full colour `reach` away. */
const PRICE = { centre: 0.5, reach: 0.5, show: (value: number) => value.toFixed(2) };
const TAKE_POINT = { centre: 0.25, reach: 0.2, show: (value: number) => percent(value, 0) };

export const FIGURES = {
  price: { title: "Your gammon price", ...PRICE },
  live_price: { title: "Your live price (model)", ...PRICE },
  take_point: { title: "Your take point", ...TAKE_POINT },
  live_take_point: { title: "Your live take point (model)", ...TAKE_POINT },
};

interface Props {
  table: Gammons["table"];
  figure: Figure;
  game: GameDraft;
  onChoose: (away: Pair<string>) => void;
}

export function HeatMap({ table, figure, game, onChoose }: Props) {
  const { title, centre, reach, show } = FIGURES[figure];
  const cell = (value: number | null | undefined, mine: number, his: number) => {
    const colour = heat(((value ?? centre) - centre) / reach);
    const words = typeof value === "number" ? show(value) : "–";
    return (
      <td>
        <button
          style={{ background: colour }}
          aria-label={`You need ${mine}, he needs ${his}: ${words}`}
          aria-pressed={game.away?.map(Number).join() === `${mine},${his}`}
          onClick={() => onChoose([String(mine), String(his)])}
        >
          {words}
        </button>
      </td>
    );
  };
  return (
    <>
      <div class="scroller">
        <table class="heat" aria-label={title}>
          <thead>
            <tr>
              <td />
              <th scope="colgroup" colSpan={table.length}>
                <span>He needs</span>
              </th>
            </tr>
            <tr>
              <th scope="col">You</th>
              {table.map((_, his) => (
                <th scope="col">{his + 1}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.map((row, mine) => (
              <tr>
                <th scope="row">{mine + 1}</th>
                {row.map((figures, his) => cell(figures?.[figure], mine + 1, his + 1))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="quiet">
        On a {game.cube}-cube. Blue is under {show(centre)} and orange over. With a player 1-away it
        is {isPostCrawford(game) ? "post-Crawford" : "the Crawford game"}. Choose a score to see it
        worked.
      </p>
    </>
  );
}
