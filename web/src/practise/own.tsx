// The drill on the mistakes that the review found.

import { useEffect } from "preact/hooks";

import type { Drill } from "../engine/types";
import { Progress } from "../parts/Progress";
import { useShared } from "../parts/shared";
import { PlayerField } from "../review/PlayerField";
import { cancel, open, session } from "../review/session";

/** The positions asked since the page was opened. */
const asked = new Set<string>();

/** The missed position if there is one, and otherwise the worst mistake not yet asked. */
export function ownMistake(missed: string | null) {
  const { findings } = session.value;
  const mistakes = findings?.mistakes.filter(({ kind }) => kind !== "resign") ?? [];
  if (mistakes.every(({ xgid }) => asked.has(xgid))) asked.clear();
  const mistake = mistakes.find(({ xgid }) => (missed ? xgid === missed : !asked.has(xgid)));
  const id = missed ?? mistake?.xgid;
  if (!missed && !findings) throw new Error("add some of your matches on the Review page first");
  if (!missed && !findings?.chosen.length) throw new Error("choose which player you are");
  if (!id) throw new Error("the review found no mistake of yours");
  asked.add(id);
  // An XGID's fifth field is its dice.
  const form: Drill = /^[1-6]{2}$/.test(id.split(":")[4] ?? "") ? "play" : "cube";
  const history = mistake && `In ${mistake.file}, game ${mistake.game}: ${mistake.sentence}`;
  return { form, id, made: mistake?.play?.play ?? null, history };
}

export function OwnSource() {
  const { findings, stage } = useShared(session);
  useEffect(() => void open(), []);
  if (stage) return <Progress stage={stage} onCancel={cancel} />;
  return <div class="fields">{findings && <PlayerField review={findings} />}</div>;
}
