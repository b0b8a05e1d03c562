// The missed problems that are waiting in each drill.

import { counted } from "../parts/words";
import type { DrillName } from "./drills";
import { ownMistakes } from "./own";
import { type Repeat, isDue, today } from "./repeats";
import { tallyOf } from "./tally";

/** Another player's mistakes stay in the record, but wait until he is chosen again. */
function repeatsOf(drill: DrillName): Repeat[] {
  const { repeats } = tallyOf(drill);
  if (drill !== "own") return repeats;
  const own = new Set(ownMistakes().map(({ xgid }) => xgid));
  return repeats.filter(({ id }) => own.has(id));
}

/** The longest overdue is first. */
export function dueIn(drill: DrillName): Repeat[] {
  const { asked } = tallyOf(drill);
  return repeatsOf(drill)
    .filter((repeat) => isDue(repeat, asked))
    .sort((a, b) => a.day - b.day);
}

/** What is due in a drill, and when the next will be. */
export function dueWords(drill: DrillName): string {
  const [due, { asked }] = [dueIn(drill).length, tallyOf(drill)];
  const later = repeatsOf(drill).filter((repeat) => !isDue(repeat, asked));
  const days = Math.min(...later.map(({ day, answers }) => (answers === null ? day - today() : 0)));
  const when = ["after a few more answers", "tomorrow"][days] ?? `in ${days} days`;
  return [
    due > 0 && `${counted(due, "missed problem is", "missed problems are")} due now.`,
    later.length === 1 && `1 ${due ? "more" : "missed problem"} will come back ${when}.`,
    later.length > 1 &&
      `${later.length} ${due ? "more" : "missed problems"} will come back, the first ${when}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
