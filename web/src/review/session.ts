// The review of the user's matches, which the Review and Practise pages share.
//
// The user only changes what is wanted: the files, the player and the table. One loop then does
// whatever is missing, in small steps, so a change never has to wait for a review or to spoil one.

import { Engine } from "../engine/client";
import { matchTable } from "../engine/matchTable";
import type { Upload } from "../engine/questions";
import type { Findings, Stage } from "../engine/types";
import { upload } from "../parts/files";
import { Shared } from "../parts/shared";
import { kept } from "../parts/storage";
import { reason } from "../parts/words";
import { admitted, forget, keep, library, matches } from "./library";
import {
  forgetResults,
  keepFindings,
  keepGrades,
  keptFindings,
  keptGrades,
  readGrades,
  stampOf,
} from "./results";

interface Session {
  /** What the chosen player did, or everyone. */
  findings?: Findings;
  /** Whether they are of another player than the chosen one, or of a file that has been removed. */
  isOutdated: boolean;
  /** After a cancel: the chosen files that are not yet added, and those not yet reviewed. */
  stopped?: { unread: number; ungraded: number };
  /** The files that the last Remove took. */
  removed: Upload[];
  complaints: string[];
}

export const session = new Shared<Session>({ isOutdated: false, removed: [], complaints: [] });
export const stage = new Shared<Stage | undefined>(undefined);
/** One person's names. With none, everyone counts. */
export const player = kept<{ names: string[] }>("player", { names: [] }, { names: [""] });

const update = (change: Partial<Session>) => session.set({ ...session.value, ...change });
export const complain = (cause: unknown) =>
  update({ complaints: [...session.value.complaints, reason(cause)] });

const reviewer = new Engine();
/** What the reviewer holds, which is good for one table only. */
let held = { table: matchTable.value, files: new Map<Upload, "ungraded" | "graded" | "refused">() };
/** The files that were chosen and are still to be added, and how many of that choice are done. */
const unread: File[] = [];
let readSoFar = 0;
/** The stamp of the findings on show. */
let shown = "";
let isCancelled = false;
let working: Promise<void> | undefined;

const filesThatAre = (state?: string) =>
  library.value.filter((file) => held.files.get(file) === state);
const stampNow = (files: Upload[]) => stampOf(held.table, files, player.value.names);
const scope = (files: Upload[]) => ({
  files: files.map(({ name }) => name),
  players: player.value.names,
});
const step = (what: string, done: number, all: number) =>
  stage.set({ name: `${what} ${Math.min(done + 1, all)} of ${all}`, done, all });

async function load(file: Upload) {
  const { table, files } = held;
  const question = { name: file.name, kept: await keptGrades(file, table) };
  files.set(file, "refused");
  const isDone = await reviewer.ask("add", question, { files: [file], table });
  files.set(file, isDone ? "graded" : "ungraded");
}

/** A file that is refused costs no other. */
async function admit(chosen: File) {
  const file = admitted(await upload(chosen));
  await load(file);
  if (await keep(file)) return;
  // The reviewer now has this file under the name of the other tab's.
  for (const other of library.value) if (other.name === file.name) held.files.delete(other);
  unread.unshift(chosen);
}

async function gradeAGame(file: Upload) {
  const { table, files } = held;
  const grades = await reviewer.ask("advance", { name: file.name }, { table });
  if (grades === null || !library.value.includes(file)) return;
  files.set(file, "graded");
  await keepGrades(file, table, grades);
}

async function showFindings(files: Upload[]) {
  const [stamp, { table }] = [stampNow(files), held];
  const findings =
    files.length > 0
      ? await reviewer.ask("findings", { scope: scope(files) }, { table })
      : undefined;
  if (stamp !== stampNow(filesThatAre("graded"))) return;
  shown = stamp;
  update({ findings, isOutdated: false });
  if (findings && files.length === library.value.length) await keepFindings(stamp, findings);
}

/** Does the most urgent thing that is left, and says whether there was one. */
async function takeStep(): Promise<boolean> {
  const [all, [unloaded], [ungraded]] = [
    library.value.length,
    filesThatAre(),
    filesThatAre("ungraded"),
  ];
  const graded = filesThatAre("graded");
  const isIdle = isCancelled || (!ungraded && unread.length === 0);
  const chosen = isCancelled || unloaded || session.value.isOutdated ? undefined : unread.shift();
  if (unloaded) {
    // The last visit's findings may be on show meanwhile.
    if (!session.value.findings || session.value.isOutdated || unread.length > 0)
      step("Opening file", all - filesThatAre().length, all);
    await load(unloaded).catch(complain);
  } else if (chosen) {
    step("Reading file", readSoFar, ++readSoFar + unread.length);
    await admit(chosen).catch(complain);
  } else if (session.value.isOutdated || (isIdle && shown !== stampNow(graded))) {
    await showFindings(graded);
  } else if (ungraded && !isCancelled) {
    step("Reviewing file", graded.length, all);
    await gradeAGame(ungraded);
  } else {
    return false;
  }
  return true;
}

async function takeSteps() {
  try {
    while (await takeStep());
  } catch (cause) {
    complain(cause);
    isCancelled = true;
    held = { table: held.table, files: new Map() };
  }
  working = undefined;
  const ungraded = filesThatAre().length + filesThatAre("ungraded").length;
  if (unread.length === 0) readSoFar = 0;
  update({
    stopped: unread.length + ungraded > 0 ? { unread: unread.length, ungraded } : undefined,
  });
  stage.set(undefined);
}

/** The steps begin a moment later, so that one which calls this finds the work under way. */
const work = () => (working ??= Promise.resolve().then(takeSteps));

function outdate() {
  update({ isOutdated: true });
  void work();
}

async function start() {
  stage.set({ name: "Opening your matches", done: 0, all: 0 });
  const files = await matches();
  held = { table: matchTable.value, files: new Map() };
  const stamp = stampNow(files);
  const findings = await keptFindings(stamp);
  if (findings) {
    shown = stamp;
    update({ findings });
    stage.set(undefined);
  }
  await readGrades(files);
  let before = files;
  library.listen((now) => {
    const gone = before.filter((file) => !now.includes(file));
    before = now;
    for (const file of gone) held.files.delete(file);
    if (gone.length > 0) outdate();
    else void work();
  });
  player.listen(outdate);
  matchTable.listen((table) => {
    held = { table, files: new Map() };
    outdate();
  });
  // Another tab may have added or removed some.
  addEventListener("focus", () => void matches());
  if (stamp !== stampOf(matchTable.value, library.value, player.value.names)) {
    held.table = matchTable.value;
    update({ isOutdated: true });
  }
  void work();
}

let opened: Promise<void> | undefined;

/** Starts on the kept files, the first time that anything needs them. */
export const open = () => (opened ??= start());

export function cancel() {
  isCancelled = true;
}

export function goOn() {
  isCancelled = false;
  update({ stopped: undefined });
  void work();
}

export async function add(choice: File[] | Promise<File[]>) {
  update({ complaints: [] });
  try {
    const [chosen] = await Promise.all([choice, open().then(matches)]);
    unread.push(...chosen.toSorted((a, b) => a.name.localeCompare(b.name)));
    goOn();
  } catch (cause) {
    complain(cause);
  }
}

export async function remove(files: Upload[]) {
  update({ removed: files, complaints: [] });
  await Promise.all([forget(files), forgetResults(files)]);
}

export const asFile = ({ name, bytes }: Upload) => new File([bytes], name);

export function putBack() {
  void add(session.value.removed.map(asFile));
  update({ removed: [] });
}

/** Every decision in the findings, as CSV. */
export async function decisions(): Promise<string> {
  // The findings on show may be the last visit's, while their files are still being opened.
  await working;
  return reviewer.ask("decisions", { scope: scope(filesThatAre("graded")) }, { table: held.table });
}
