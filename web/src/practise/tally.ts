// A player's results in the drills, as the device keeps them.

import { Shared } from "../parts/shared";
import { fields, isLike, load, saveRecord } from "../parts/storage";
import type { DrillName } from "./drills";
import { type Repeat, afterAnswer } from "./repeats";

const VERSION = 2;
const RECENT = 20;

export interface Tally {
  asked: number;
  right: number;
  seconds: number;
  /** The latest answers, oldest first. */
  recent: { right: boolean; seconds: number }[];
  repeats: Repeat[];
  /** The user's own mistakes that he has answered, the latest last. */
  seen: string[];
}

export const FRESH: Tally = { asked: 0, right: 0, seconds: 0, recent: [], repeats: [], seen: [] };

const TOTALS = { asked: 0, right: 0, seconds: 0, recent: [{ right: true, seconds: 0 }] };
const REPEAT: Repeat = { id: "", streak: 0, day: 0, answers: null };

export const asRecord = (tally: Tally) => ({ version: VERSION, tally });

/** The tally in a record of either version. What version 1 had as missed is due at once. */
export function tallyIn(record: unknown): Tally | undefined {
  const { version, tally } = fields(record);
  if (version === VERSION && isLike<Tally>(tally, { ...TOTALS, repeats: [REPEAT], seen: [""] }))
    return tally;
  if (version !== 1 || !isLike(tally, { ...TOTALS, missed: [{ id: "" }] })) return undefined;
  const { missed, ...totals } = tally;
  return { ...totals, repeats: missed.map(({ id }) => ({ ...REPEAT, id })), seen: [] };
}

/** The tallies that the device would not keep. They last until the page is closed. */
const unkept = new Map<DrillName, Tally>();

/** Counts the changes to any tally, for whatever shows one. */
export const changes = new Shared(0);

export const isKept = (drill: DrillName) => !unkept.has(drill);

/** It is read afresh each time, since another tab may have added to it. */
export const tallyOf = (drill: DrillName) =>
  unkept.get(drill) ?? tallyIn(load(`practise.${drill}`)) ?? FRESH;

export function keep(drill: DrillName, tally: Tally) {
  if (saveRecord(`practise.${drill}`, asRecord(tally))) unkept.delete(drill);
  else unkept.set(drill, tally);
  changes.set(changes.value + 1);
}

export function keepAnswer(drill: DrillName, id: string, right: boolean, seconds: number) {
  const tally = tallyOf(drill);
  keep(drill, {
    asked: tally.asked + 1,
    right: tally.right + Number(right),
    seconds: tally.seconds + seconds,
    recent: [...tally.recent, { right, seconds }].slice(-RECENT),
    repeats: afterAnswer(tally.repeats, id, right, tally.asked),
    seen: drill === "own" ? [...tally.seen.filter((other) => other !== id), id] : [],
  });
}

export function dropRepeat(drill: DrillName, id: string) {
  const tally = tallyOf(drill);
  keep(drill, { ...tally, repeats: tally.repeats.filter((repeat) => repeat.id !== id) });
}

/** Two records of one drill: the totals of the longer, and every problem that either has to repeat. */
export function merged(ours: Tally, theirs: Tally): Tally {
  const [longer, shorter] = theirs.asked > ours.asked ? [theirs, ours] : [ours, theirs];
  const more = shorter.repeats.filter(({ id }) => longer.repeats.every((it) => it.id !== id));
  return {
    ...longer,
    repeats: [...longer.repeats, ...more],
    seen: [...new Set([...shorter.seen, ...longer.seen])],
  };
}
