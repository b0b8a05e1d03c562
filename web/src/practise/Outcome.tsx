// What is shown once a problem is answered.

import type { Grade, Guess } from "../engine/types";
import { Folded, Sections, withKeys } from "../parts/Sections";
import { lead, percent } from "../parts/words";
import { Chances } from "../position/Chances";
import { CountSteps } from "../position/CountSteps";
import { EffectivePips } from "../position/EffectivePips";
import { Plays } from "../position/Plays";

export interface Result {
  grade: Grade;
  guess: Guess;
  /** The guess in words. */
  said: string;
  seconds: number;
}

function cost({ grade: { error, cost, is_right, by_count }, guess: { drill } }: Result): string {
  if (by_count !== null) {
    return drill === "gammon"
      ? `The count says ${by_count.toFixed(0)}%, so you worked it well. It is the count that is off here.`
      : `The formula says ${by_count.toFixed(1)}, so you worked it well. It is the formula that is off here.`;
  }
  if (cost === 0 && drill !== "gammon") return "";
  if (error === null) {
    return `That gives up ${cost.toFixed(3)} of a point in all${is_right ? ", which is too close to call" : ""}.`;
  }
  const off = `That is off by ${Math.abs(error).toFixed(drill === "epc" ? 1 : 0)}`;
  return drill === "gammon"
    ? `${off} points.`
    : `${off}. In an even race this long, that moves the winning chance by about ${percent(cost)}.`;
}

function truth({ grade: { answer }, guess }: Result): string {
  if (answer.kind === "count") return `${lead(answer.count.lead)}.`;
  const { chances, verdict } = answer.race;
  if (guess.drill !== "gammon" || !chances) return verdict;
  const loser = chances.gammon > chances.lose_gammon ? "Black" : "White";
  return `${loser} is gammoned about ${percent(Math.max(chances.gammon, chances.lose_gammon), 0)} of the time.`;
}

export function Outcome({ result, history }: { result: Result; history: string | undefined }) {
  const { grade, said, seconds } = result;
  return (
    <>
      <h2 class={grade.is_right ? "right" : "wrong"}>
        {grade.is_right ? "✓ Right" : "✗ Not quite"}
      </h2>
      <p class="truth">{truth(result)}</p>
      <p class="quiet">
        You said “{said}” in {seconds.toFixed(1)} s. {cost(result)} {history}
      </p>
    </>
  );
}

interface Props {
  result: Result;
  chosen: number | null;
  onChoose: (index: number | null) => void;
}

export function Working({ result: { grade, guess }, chosen, onChoose }: Props) {
  const { answer } = grade;
  if (answer.kind === "count") {
    return <CountSteps count={answer.count} chosen={chosen} onChoose={onChoose} />;
  }
  const { race, sections } = answer;
  return (
    <>
      {guess.drill === "play" && (
        <Plays race={race} made={guess.play} chosen={chosen} onChoose={onChoose} />
      )}
      <Sections sections={grade.working} />
      {guess.drill === "gammon" && <Sections sections={withKeys(sections, "gammon_count")} />}
      {guess.drill === "epc" ? <EffectivePips race={race} /> : <Chances race={race} />}
      {guess.drill === "cube" && (
        <>
          <Sections sections={withKeys(sections, "cube", "rule")} />
          <Folded sections={withKeys(sections, "rivals")} />
        </>
      )}
    </>
  );
}
