// The user's matches and their review, which the Review, Practise and Lab pages share.

import { engine } from "../engine/client";
import { matchTable } from "../engine/matchTable";
import type { Upload } from "../engine/questions";
import type { Findings, Stage } from "../engine/types";
import { freeName, upload } from "../parts/files";
import { Shared } from "../parts/shared";
import { kept } from "../parts/storage";
import { reason } from "../parts/words";
import { forgetMatch, keepMatch, keptMatches } from "./library";

interface Session {
  files: Upload[];
  /** Whether the device holds them all. */
  isKept: boolean;
  /** What the chosen player did, or everyone. */
  findings?: Findings;
  /** The games that the findings cover. */
  games: number;
  /** Whether a cancel left games of these files out of the findings. */
  isPartial: boolean;
  stage?: Stage;
  complaints: string[];
}

export const session = new Shared<Session>({
  files: [],
  isKept: true,
  games: 0,
  isPartial: false,
  complaints: [],
});
const update = (change: Partial<Session>) => session.set({ ...session.value, ...change });

/** One person's names. With none, everyone counts. */
export const player = kept<{ names: string[] }>("player", { names: [] });

let queue = Promise.resolve();
let job = new AbortController();
export const cancel = () => job.abort();

/** Jobs take turns, so that files chosen during a review are added after it. */
function enqueue(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
  return (queue = queue.then(async () => {
    job = new AbortController();
    await work(job.signal).catch((cause: unknown) =>
      update({ complaints: [...session.value.complaints, reason(cause)] }),
    );
    update({ stage: undefined });
  }));
}

const step = (what: string, done: number, all: number) =>
  update({ stage: { name: `${what} ${Math.min(done + 1, all)} of ${all}`, done, all } });

async function showFindings() {
  update({ findings: await engine.ask("findings", { players: player.value.names }) });
}

/** If it is cancelled, whichever covers more games is shown: this review or the one before. */
async function review(signal: AbortSignal) {
  const { files } = session.value;
  update({ isPartial: files.length > 0 });
  if (files.length === 0) return;
  await engine.ask("clear", {});
  for (const [done, file] of files.entries()) {
    if (signal.aborted) return;
    step("Reading file", done, files.length);
    await engine.ask("add", { name: file.name }, { files: [file] });
  }
  let { done, all } = await engine.ask("start", {});
  while (done < all && !signal.aborted) {
    step("Reviewing game", done, all);
    ({ done, all } = await engine.ask("advance", {}));
  }
  if (done < all && done <= session.value.games) return;
  await engine.ask("finish", {});
  await showFindings();
  update({ games: done, isPartial: done < all });
}

export const reviewAgain = () => enqueue(review);

function startAfresh(signal: AbortSignal) {
  update({ findings: undefined, games: 0 });
  return review(signal);
}

let loaded: Promise<Upload[]> | undefined;

/** The files kept from earlier visits, and any added since. */
export async function matches(): Promise<Upload[]> {
  await (loaded ??= keptMatches()
    .catch(() => [])
    .then((files) => (update({ files }), files)));
  return session.value.files;
}

let opened: Promise<void> | undefined;

/** Reviews the kept files, the first time that anything needs it. */
export function open(): Promise<void> {
  if (!opened) {
    update({ stage: { name: "Opening your matches", done: 0, all: 0 } });
    player.listen(() => void enqueue(async () => session.value.findings && showFindings()));
    matchTable.listen(() => void enqueue(startAfresh));
  }
  return (opened ??= enqueue((signal) => matches().then(() => review(signal))));
}

const isSame = ({ bytes: ours }: Upload, { bytes: theirs }: Upload) =>
  ours.length === theirs.length && ours.every((byte, index) => byte === theirs[index]);

async function addOne(chosen: File) {
  const { files } = session.value;
  const read = await upload(chosen);
  const twin = files.find((file) => isSame(file, read));
  if (twin)
    throw new Error(
      `${read.name}: this is already here${twin.name === read.name ? "" : `, as ${twin.name}`}`,
    );
  const file = { ...read, name: freeName(read.name, files) };
  await engine.ask("check", { name: file.name }, { files: [file] });
  update({ files: [...files, file] });
  await keepMatch(file).catch(() => update({ isKept: false }));
}

/** A file that is refused costs no other. */
export const add = (choice: Promise<File[]>) =>
  enqueue(async (signal) => {
    update({ complaints: [] });
    const [chosen, before] = [await choice, session.value.files.length];
    const complaints: string[] = [];
    for (const [done, file] of chosen.toSorted((a, b) => a.name.localeCompare(b.name)).entries()) {
      if (signal.aborted) break;
      step("Reading file", done, chosen.length);
      await addOne(file).catch((cause: unknown) => complaints.push(reason(cause)));
    }
    update({ complaints });
    if (session.value.files.length > before) await review(signal);
  });

export function remove(names: string[]) {
  cancel();
  return enqueue(async (signal) => {
    update({
      files: session.value.files.filter(({ name }) => !names.includes(name)),
      complaints: [],
    });
    await Promise.allSettled(names.map(forgetMatch));
    await startAfresh(signal);
  });
}
