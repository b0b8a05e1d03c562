import type { Analysis } from "../engine/types";
import { lead } from "../parts/words";

/** The answer in a line, and how far to trust it. */
export function Verdict({ answer, notes }: { answer: Analysis; notes: string[] }) {
  const line = (words: string, tag: string, remark: string) => (
    <>
      <h2>
        {words} <span class="tag">{tag}</span>
      </h2>
      <p class="quiet">{[remark, ...notes].join(" ")}</p>
    </>
  );
  if (answer.kind === "count") {
    const { count } = answer;
    const pips = `White has ${count.roller_pips} pips and Black ${count.opponent_pips}.`;
    return line(lead(count.lead), "contact", pips);
  }
  const { verdict, decision, dice } = answer.race;
  const [, words = verdict, method = ""] = /^(.*) \((\w+)\)\.$/.exec(verdict) ?? [];
  const turn = dice
    ? `White to play ${dice}.`
    : decision
      ? "White is on roll."
      : "White's men alone.";
  const margin = decision?.margin ? ` Equities are usually within ${decision.margin}.` : "";
  return line(words, method, turn + margin);
}
