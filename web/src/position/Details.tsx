// Everything after the verdict.

import { type View, viewAfter } from "../board/Board";
import type { Analysis, Draft } from "../engine/types";
import { Folded, Sections, withKeys } from "../parts/Sections";
import { Chances } from "./Chances";
import { CountSteps, stepView } from "./CountSteps";
import { EffectivePips } from "./EffectivePips";
import { Plays } from "./Plays";
import { Rolls, Why } from "./Reasons";

/** The board of the chosen play or step, if there is one. */
export function shownView(draft: Draft, answer: Analysis, chosen: number | null): View | null {
  if (chosen === null) return null;
  if (answer.kind === "count") return stepView(answer.count, chosen);
  const move = answer.moves[chosen];
  return move ? viewAfter(draft, move) : null;
}

interface Props {
  answer: Analysis;
  /** The play that was made in a match. */
  made: string | undefined;
  chosen: number | null;
  onChoose: (index: number | null) => void;
}

export function Details({ answer, made, chosen, onChoose }: Props) {
  if (answer.kind === "count") {
    return <CountSteps count={answer.count} chosen={chosen} onChoose={onChoose} />;
  }
  const { race } = answer;
  return (
    <>
      <Chances race={race} />
      <Plays race={race} made={made} chosen={chosen} onChoose={onChoose} />
      {race.plays.length > 1 && (
        <Why id={answer.id} play={race.plays[chosen ?? -1]?.play ?? made ?? null} />
      )}
      <Sections sections={withKeys(answer.sections, "cube")} />
      <Rolls id={answer.id.replace(`:${race.dice ?? "00"}:`, ":00:")} />
      <Sections sections={withKeys(answer.sections, "gammon_count")} />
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
