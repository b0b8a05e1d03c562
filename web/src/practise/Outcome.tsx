// What is shown once a problem is answered.

import type { Grade } from "../engine/types";
import { Folded, Sections, withKeys } from "../parts/Sections";
import { lead, percent } from "../parts/words";
import { Chances } from "../position/Chances";
import { CountSteps } from "../position/CountSteps";
import { EffectivePips } from "../position/EffectivePips";

export interface Result {
  grade: Grade;
  /** The guess in words. */
  said: string;
  seconds: number;
}

function cost({ error, cost, is_right, answer }: Grade): string {
  if (cost === 0) return "";
  if (error === null) {
    return `That gives up ${cost.toFixed(3)} of a point in all${is_right ? ", which is too close to call" : ""}.`;
  }
  const pips = Math.abs(error).toFixed(answer.kind === "count" ? 0 : 1);
  return `That is off by ${pips}, which is worth about ${percent(cost)} of the games in an even race of this length.`;
}

export function Outcome({ result: { grade, said, seconds } }: { result: Result }) {
  const { answer } = grade;
  return (
    <>
      <h2 class={grade.is_right ? "right" : "wrong"}>
        {grade.is_right ? "✓ Right" : "✗ Not quite"}
      </h2>
      <p class="truth">
        {answer.kind === "count" ? `${lead(answer.count.lead)}.` : answer.race.verdict}
      </p>
      <p class="quiet">
        You said “{said}” in {seconds.toFixed(1)} s. {cost(grade)}
      </p>
    </>
  );
}

interface Props {
  answer: Grade["answer"];
  chosen: number | null;
  onChoose: (index: number | null) => void;
}

export function Working({ answer, chosen, onChoose }: Props) {
  if (answer.kind === "count") {
    return <CountSteps count={answer.count} chosen={chosen} onChoose={onChoose} />;
  }
  return (
    <>
      <Sections sections={withKeys(answer.sections, "formula", "rule")} />
      <Folded sections={withKeys(answer.sections, "rivals")} />
      <Chances race={answer.race} />
      <Sections sections={withKeys(answer.sections, "cube")} />
      <EffectivePips race={answer.race} />
    </>
  );
}
