import { Engine } from "../engine/client";
import type { GameDraft } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Complaint, Segments, Select } from "../parts/controls";
import { download } from "../parts/download";
import { GameFields } from "../parts/GameFields";
import { Progress, Stopped } from "../parts/Progress";
import { MONEY } from "../parts/ScoreFields";
import { FileSuffix, Sections } from "../parts/Sections";
import { useShared } from "../parts/shared";
import { kept } from "../parts/storage";
import { named } from "../parts/words";

/** The rows are found a few at a time, since each takes a moment. */
const ROWS = 20;
const FIRST_ROWS = [1, 21, 41, 61, 81, 101, 121, 141];

const engine = new Engine();
const settings = kept<{ isTakes: boolean; from: number; game: GameDraft }>("tables", {
  isTakes: false,
  from: 61,
  game: MONEY,
});

export function TablesPage() {
  const set = (part: Partial<typeof settings.value>) => {
    settings.set({ ...settings.value, ...part });
  };
  const { isTakes, from, game } = useShared(settings);
  const question = {
    game,
    pips: isTakes ? ([from, from + ROWS - 1] satisfies [number, number]) : null,
  };
  const { answer, error, isBusy, isCancelled, stage, askAgain } = useAnswer("reference", question, {
    engine,
    isDroppable: true,
  });
  const suffix = `-${answer?.game.replace(/[, ]+/g, "-") ?? ""}`;
  return (
    <>
      <div class="intro">
        <h2>The cube in races, to look up</h2>
        <p class="quiet">
          White is on roll. Each table is worked out for the score and cube that you set.
        </p>
        <div class="fields">
          <Segments
            label="By"
            options={[
              [false, "Rolls"],
              [true, "Pips"],
            ]}
            value={isTakes}
            onChange={(isTakes) => set({ isTakes })}
          />
          {isTakes && (
            <Select
              label="White's pips"
              options={FIRST_ROWS.map((first) => [first, `${first} to ${first + ROWS - 1}`])}
              value={from}
              onChange={(from) => set({ from })}
            />
          )}
        </div>
        <GameFields game={game} onChange={(game) => set({ game })} />
      </div>
      <div class="details">
        {isBusy && <Progress stage={stage} onCancel={() => engine.stop()} />}
        {!isBusy && <Complaint message={error} />}
        {!isBusy && error && <button onClick={askAgain}>Try again</button>}
        {!isBusy && isCancelled && <Stopped onRestart={askAgain} />}
        {!isBusy && answer && (
          <FileSuffix value={suffix}>
            <h3>{named(answer.title)}</h3>
            <Sections sections={answer.sections} />
            <button
              onClick={() => download(`${isTakes ? "takes" : "rolls"}${suffix}.csv`, answer.csv)}
            >
              Save as CSV
            </button>
          </FileSuffix>
        )}
      </div>
    </>
  );
}
