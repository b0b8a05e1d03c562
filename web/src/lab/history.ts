// The Lab's work with its earlier and undone states, as the device keeps them.

import type { StudyDraft } from "../engine/types";
import { Shared } from "../parts/shared";
import { fields, isLike, load, saveRecord } from "../parts/storage";
import { BLANK_TERM, type Work, edited } from "./work";

const KEY = "lab";
const VERSION = 1;
const MOST_STEPS = 50;

export interface History {
  /** The latest is last in the past, and first in the future. */
  past: Work[];
  present: Work;
  future: Work[];
  /** The settings of the present's link, if it has been fitted. */
  link: string;
}

const STUDY: StudyDraft = {
  title: "",
  target: "",
  link: "",
  unit: "",
  where: "",
  words: "",
  weights: "",
  is_family: false,
  family: "",
  sample: "",
  races: false,
  contact: false,
  gnubg: null,
  points: "",
  loss: "",
  split: "",
  has_threshold: false,
  example: "",
  feature: [BLANK_TERM],
  loaded: null,
};
const WORK: Work = {
  study: STUDY,
  by: [""],
  otherTargets: [STUDY],
  otherScales: [{ scale: "", terms: [{ name: "", step: "", constraint: "", entries: "" }] }],
};
const HISTORY: History = { past: [WORK], present: WORK, future: [WORK], link: "" };

export const asRecord = (history: History) => ({ version: VERSION, history });

function historyIn(record: unknown): History | undefined {
  const { version, history } = fields(record);
  return version === VERSION && isLike(history, HISTORY) ? history : undefined;
}

export const history = new Shared(historyIn(load(KEY)));
/** Whether the device took the last change. */
export let isKept = true;

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
let lastSaved = history.value?.present;
/** The field that is being typed in. All that is typed there is one step. */
export let typingIn: string | undefined;

function set(next: History) {
  // Another tab's work is not written over: it becomes the step before.
  const theirs = historyIn(load(KEY))?.present;
  const past = theirs && !isSame(theirs, lastSaved) ? [...next.past, theirs] : next.past;
  const whole = { ...next, past: past.slice(-MOST_STEPS) };
  isKept = saveRecord(KEY, asRecord(whole));
  lastSaved = isKept ? whole.present : theirs;
  history.set(whole);
}

/** Makes some work the present. What it replaces can be had back by Undo. */
export function commit(work: Work, field?: string): void {
  const old = history.value;
  if (isSame(work, old?.present)) return;
  const past = !old ? [] : field && field === typingIn ? old.past : [...old.past, old.present];
  typingIn = field;
  set({ past, present: work, future: [], link: "" });
}

export function change(how: (work: Work) => Work, field?: string) {
  if (history.value) commit(how(history.value.present), field);
}

export const edit = (part: Partial<StudyDraft>, field?: string) =>
  change((work) => edited(work, part), field);

let queue: Promise<unknown> = Promise.resolve();

/** A change that takes a moment. These take turns, so each starts from what the one before made. */
export function changeLater(
  how: (work: Work | undefined) => Promise<Work | undefined>,
): Promise<void> {
  const done = queue.then(async () => {
    const work = await how(history.value?.present);
    if (work) commit(work);
  });
  queue = done.catch(() => undefined);
  return done;
}

/** Goes a step back for Undo, or on for Redo. */
export function travel(steps: -1 | 1): void {
  if (!history.value) return;
  const { past, present, future } = history.value;
  const [all, place] = [[...past, present, ...future], past.length + steps];
  const next = all[place];
  typingIn = undefined;
  if (next)
    set({ past: all.slice(0, place), present: next, future: all.slice(place + 1), link: "" });
}

export function noteLink(link: string) {
  if (history.value && history.value.link !== link) set({ ...history.value, link });
}

/** Makes a backup's work the present, and says whether it had any. */
export function takeIn(record: unknown): boolean {
  const saved = historyIn(record);
  if (saved && !history.value) set(saved);
  else if (saved) commit(saved.present);
  return saved !== undefined;
}
