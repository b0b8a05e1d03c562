import type { GameDraft, Gammons, Prices } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Complaint, Select } from "../parts/controls";
import { CrawfordField, MONEY, ScoreFields } from "../parts/ScoreFields";
import { Sections } from "../parts/Sections";
import { useShared } from "../parts/shared";
import { kept } from "../parts/storage";
import { TableField } from "../parts/TableField";
import { percent } from "../parts/words";
import { FIGURES, type Figure, HeatMap } from "./HeatMap";

const numbers = (values: number[]) => values.map((value) => [value, String(value)] as const);

function takeWords({ take_point: dead, live_take_point: live }: Prices): string {
  if (dead === null || live === null) return "No double to take";
  return `Take point about ${percent(live)}, or ${percent(dead)} with a dead cube`;
}

function Headline({ prices: [mine, his] }: Pick<Gammons, "prices">) {
  const side = (whose: string, prices: Prices) => (
    <p>
      {whose} gammon price <strong>{prices.price.toFixed(3)}</strong>
      <small>With a live cube, about {prices.live_price.toFixed(2)}</small>
      <small>{takeWords(prices)}</small>
    </p>
  );
  return (
    <div class="sides" role="status">
      {side("Your", mine)}
      {side("His", his)}
    </div>
  );
}

const FOR_MONEY = { game: MONEY, length: 7, figure: "price" };
const settings = kept("gammons", { ...FOR_MONEY, game: { ...MONEY, away: ["4", "3"] } }, FOR_MONEY);

export function GammonsPage() {
  const set = (part: Partial<typeof settings.value>) =>
    settings.set({ ...settings.value, ...part });
  const { game, length, figure: wanted } = useShared(settings);
  const figure = Object.hasOwn(FIGURES, wanted) ? (wanted as Figure) : "price";
  const { answer, error, isBusy } = useAnswer("gammons", { game, length });
  const change = (part: Partial<GameDraft>) => set({ game: { ...game, ...part } });
  return (
    <>
      <div class="intro">
        <h2>What is a gammon worth?</h2>
        <p class="quiet">
          Its price is the wins that you can give up for each win that becomes a gammon. For money
          that is 0.5, and at a match score it can be anything from nothing to over 1.
        </p>
        <div class="fields">
          <ScoreFields game={game} labels={["You need", "He needs"]} onChange={change} />
          <Select
            label="Cube"
            options={numbers([1, 2, 4, 8, 16])}
            value={game.cube}
            onChange={(cube) => change({ cube })}
          />
          <CrawfordField game={game} onChange={change} />
          <TableField />
        </div>
        <Complaint message={error} />
        {answer && <Headline prices={answer.prices} />}
      </div>
      <section class="map card">
        <div class="fields">
          <Select
            label="The table shows"
            options={Object.entries(FIGURES).map(([key, { title }]) => [key as Figure, title])}
            value={figure}
            onChange={(figure) => set({ figure })}
          />
          <Select
            label="Match to"
            options={numbers([5, 7, 9, 11, 13, 15])}
            value={length}
            onChange={(length) => set({ length })}
          />
        </div>
        {answer && (
          <HeatMap
            table={answer.table}
            figure={figure}
            game={game}
            onChoose={(away) => change({ away })}
          />
        )}
      </section>
      <div class="details" aria-busy={isBusy}>
        {answer && <Sections sections={answer.sections} />}
      </div>
    </>
  );
}
