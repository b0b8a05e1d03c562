// The drill on the mistakes that the review found.

import { useEffect } from "preact/hooks";

import type { Drill, Mistake } from "../engine/types";
import { useShared } from "../parts/shared";
import { library } from "../review/library";
import { PlayerField } from "../review/PlayerField";
import { Reviewing } from "../review/Reviewing";
import { open, session, stage } from "../review/session";

/** The chosen player's, in the matches that are here now. The worst is first. */
export function ownMistakes(): Mistake[] {
  const { findings, isOutdated } = session.value;
  if (isOutdated || !findings?.chosen.length) return [];
  return findings.mistakes.filter(({ kind }) => kind !== "resign");
}

function whyNone(): string {
  const { findings, isOutdated, stopped } = session.value;
  if (findings && !isOutdated && findings.chosen.length === 0) return "choose which player you are";
  if (stage.value || isOutdated) return "your matches are still being reviewed";
  if (stopped) return "go on with the review first";
  return library.value.length > 0
    ? "the review found no mistake of yours"
    : "add some of your matches on the Review page first";
}

/** The one that is due, or the worst that he has not `seen`, or else the one seen longest ago. */
export function ownMistake(due: string | null, seen: string[]) {
  const mistakes = ownMistakes();
  const lateness = ({ xgid }: Mistake) => (xgid === due ? -2 : seen.indexOf(xgid));
  const [mistake] = mistakes.toSorted((a, b) => lateness(a) - lateness(b));
  if (!mistake) throw new Error(whyNone());
  const form: Drill = mistake.kind === "play" ? "play" : "cube";
  const history = `In ${mistake.file}, game ${mistake.game}: ${mistake.sentence}`;
  return { form, id: mistake.xgid, made: mistake.play?.play ?? null, history };
}

export function OwnSource() {
  const { findings } = useShared(session);
  useEffect(() => void open(), []);
  return (
    <>
      <Reviewing />
      <div class="fields">{findings && <PlayerField review={findings} />}</div>
    </>
  );
}
