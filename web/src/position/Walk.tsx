// Goes through the plays, or the steps of a count, right under the board that shows them.

import type { Analysis } from "../engine/types";
import { countSteps } from "./CountSteps";

interface Props {
  answer: Analysis;
  chosen: number;
  onChoose: (index: number | null) => void;
}

export function Walk({ answer, chosen, onChoose }: Props) {
  const stops =
    answer.kind === "count"
      ? countSteps(answer.count)
      : answer.race.plays.map(({ play }) => ({ title: `After ${play}`, lines: [] }));
  return (
    <div class="walk">
      <div class="fields">
        <button aria-label="Previous" disabled={chosen === 0} onClick={() => onChoose(chosen - 1)}>
          ←
        </button>
        <button
          aria-label="Following"
          disabled={chosen === stops.length - 1}
          onClick={() => onChoose(chosen + 1)}
        >
          →
        </button>
        <button class="primary" onClick={() => onChoose(null)}>
          Back to the position
        </button>
      </div>
      <div role="status">
        <b>{stops[chosen]?.title}</b>
        {stops[chosen]?.lines.map((line) => (
          <p class="quiet">{line}</p>
        ))}
      </div>
    </div>
  );
}
