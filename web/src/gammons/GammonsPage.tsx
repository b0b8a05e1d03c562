import { useState } from "preact/hooks";

import type { GameDraft, Gammons } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Complaint, Select } from "../parts/controls";
import { MONEY, ScoreFields } from "../parts/ScoreFields";
import { Sections } from "../parts/Sections";
import { percent } from "../parts/words";
import { FIGURES, type Figure, HeatMap } from "./HeatMap";

const numbers = (values: number[]) => values.map((value) => [value, String(value)] as const);

function Headline({ prices }: { prices: Gammons["prices"] }) {
  const side = (whose: string, price: number | null, takePoint: number | null) => (
    <p>
      {whose} gammon price <strong>{price?.toFixed(3)}</strong>
      <small>{takePoint === null ? "No double to take" : `Take point ${percent(takePoint)}`}</small>
    </p>
  );
  return (
    <div class="sides" role="status">
      {side("Your", prices.price, prices.take_point)}
      {side("His", prices.opponent_price, prices.opponent_take_point)}
    </div>
  );
}

export function GammonsPage({ isShown }: { isShown: boolean }) {
  const [game, setGame] = useState<GameDraft>({ ...MONEY, away: ["4", "3"] });
  const [length, setLength] = useState(7);
  const [figure, setFigure] = useState<Figure>("price");
  const { answer, error, isBusy } = useAnswer("gammons", isShown ? { game, length } : null);
  const change = (part: Partial<GameDraft>) => setGame({ ...game, ...part });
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
            onChange={setFigure}
          />
          <Select
            label="Match to"
            options={numbers([5, 7, 9, 11, 13, 15])}
            value={length}
            onChange={setLength}
          />
        </div>
        {answer && (
          <HeatMap
            table={answer.table}
            figure={figure}
            game={game}
            onChoose={(away) => change({ away, post_crawford: false })}
          />
        )}
      </section>
      <div class="details" aria-busy={isBusy}>
        {answer && <Sections sections={answer.sections} />}
      </div>
    </>
  );
}
