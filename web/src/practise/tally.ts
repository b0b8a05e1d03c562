// A player's results in the drills, as the device keeps them.

import { load, save } from "../parts/storage";
import type { DrillName } from "./drills";

const VERSION = 1;
/** The problems that come between a miss and its return. */
const GAP = 3;
const MOST_MISSED = 100;
const RECENT = 20;

export interface Tally {
  asked: number;
  right: number;
  seconds: number;
  /** The latest answers, oldest first. */
  recent: { right: boolean; seconds: number }[];
  /** Each comes back once `asked` reaches `due`. */
  missed: { id: string; due: number }[];
}

export const FRESH: Tally = { asked: 0, right: 0, seconds: 0, recent: [], missed: [] };

const fields = (value: unknown) => Object(value) as Record<string, unknown>;

function isTally(value: unknown): value is Tally {
  const { asked, right, seconds, recent, missed } = fields(value);
  return (
    [asked, right, seconds].every(Number.isFinite) &&
    Array.isArray(recent) &&
    recent.map(fields).every((answer) => Number.isFinite(answer.seconds)) &&
    Array.isArray(missed) &&
    missed.map(fields).every((miss) => typeof miss.id === "string" && Number.isFinite(miss.due))
  );
}

/** The tallies that the device would not keep. They last until the page is closed. */
const unkept = new Map<DrillName, Tally>();

export const isKept = (drill: DrillName) => !unkept.has(drill);

/** It is read afresh each time, since another tab may have added to it. */
export function tallyOf(drill: DrillName): Tally {
  const { version, tally } = fields(load(`practise.${drill}`));
  return unkept.get(drill) ?? (version === VERSION && isTally(tally) ? tally : FRESH);
}

export function keep(drill: DrillName, tally: Tally) {
  const key = `practise.${drill}`;
  // A later pipple's record is not ours to replace.
  const isLater = Number(fields(load(key)).version) > VERSION;
  if (!isLater && save(key, { version: VERSION, tally })) unkept.delete(drill);
  else unkept.set(drill, tally);
}

export const without = (tally: Tally, id: string): Tally => ({
  ...tally,
  missed: tally.missed.filter((miss) => miss.id !== id),
});

export function withAnswer(tally: Tally, id: string, right: boolean, seconds: number): Tally {
  const [asked, { missed }] = [tally.asked + 1, without(tally, id)];
  return {
    asked,
    right: tally.right + Number(right),
    seconds: tally.seconds + seconds,
    recent: [...tally.recent, { right, seconds }].slice(-RECENT),
    missed: right ? missed : [...missed, { id, due: asked + GAP }].slice(-MOST_MISSED),
  };
}

/** The missed problem whose turn it is. */
export const due = (tally: Tally) =>
  tally.missed.find((miss) => miss.due <= tally.asked)?.id ?? null;
