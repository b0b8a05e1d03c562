import type { Analysis, Draft } from "../engine/types";
import { gameWords } from "../parts/GameFields";
import { NAMES, counted, lead } from "../parts/words";

const NO_VERDICT = "With contact, this page does not judge the cube.";

interface Props {
  answer: Analysis;
  draft: Draft;
  /** Whether a later position was refused. */
  isStale: boolean;
}

/** The answer in a line, the game that it is for, and how far to trust it. */
export function Verdict({ answer, draft, isStale }: Props) {
  const typical = draft.typical
    ? "These are typical boards for the pips: move the men to match yours."
    : "";
  const line = (words: string, tag: string, ...remarks: string[]) => (
    <>
      {isStale && <b>This is still the position before:</b>}
      <h2>
        {words} <span class="tag">{tag}</span>
      </h2>
      <p class="quiet">{[...remarks, typical, ...draft.notes].join(" ")}</p>
    </>
  );
  if (answer.kind === "count") {
    const { count, shots } = answer;
    const pips = `White has ${count.roller_pips} pips and Black ${count.opponent_pips}.`;
    const hits = (shots ?? []).flatMap((rolls, side) =>
      rolls > 0 ? [`${NAMES[side] ?? ""} can hit with ${counted(rolls, "roll")} of 36.`] : [],
    );
    return line(lead(count.lead), "contact", pips, ...hits, NO_VERDICT);
  }
  const { verdict, decision, dice } = answer.race;
  const [, words = verdict, method = ""] = /^(.*) \((\w+)\)\.$/.exec(verdict) ?? [];
  const turn = dice
    ? `White to play ${dice}.`
    : decision
      ? "White is on roll."
      : "White's men alone.";
  const margin = decision?.margin
    ? `Equities are usually within ${decision.margin.toFixed(3)}.`
    : "";
  return line(words, method, decision ? gameWords(answer.game) : "", turn, margin);
}
