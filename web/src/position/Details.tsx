// Everything after the verdict.

import { type View, viewOf, withMenOff } from "../board/Board";
import { MEN, total } from "../board/geometry";
import type { Analysis, Draft } from "../engine/types";
import { Folded, Sections, withKeys } from "../parts/Sections";
import { Chances } from "./Chances";
import { CountSteps, stepView } from "./CountSteps";
import { EffectivePips } from "./EffectivePips";
import { Plays } from "./Plays";

/** The board of the chosen play or step, if there is one. */
export function shownView(draft: Draft, answer: Analysis, chosen: number | null): View | null {
  if (chosen === null) return null;
  if (answer.kind === "count") return stepView(answer.count, chosen);
  const [play, after, view] = [answer.race.plays[chosen], answer.afters[chosen], viewOf(draft)];
  if (!play || !after) return null;
  const left = draft.men[0].map((count, point) => Math.max(0, count - (after[point] ?? 0)));
  return {
    ...view,
    men: [after.with(0, MEN - total(after)), withMenOff(draft.men[1])],
    gone: [left, []],
    play: { before: draft.men[0], moves: play.steps },
  };
}

interface Props {
  answer: Analysis;
  chosen: number | null;
  onChoose: (index: number | null) => void;
}

export function Details({ answer, chosen, onChoose }: Props) {
  if (answer.kind === "count") {
    return <CountSteps count={answer.count} chosen={chosen} onChoose={onChoose} />;
  }
  const { race } = answer;
  return (
    <>
      <Chances race={race} />
      <Plays race={race} chosen={chosen} onChoose={onChoose} />
      <Sections sections={withKeys(answer.sections, "cube")} />
      <EffectivePips race={race} />
      <Sections sections={withKeys(answer.sections, "formula", "rule")} />
      <Folded sections={withKeys(answer.sections, "rivals")} />
      <section>
        <h3>To share it</h3>
        <p class="quiet">This page's address holds the position. Other programs read these:</p>
        <p class="ids">
          <code>{race.xgid}</code>
          <code>{race.gnubg_id}</code>
        </p>
      </section>
    </>
  );
}
