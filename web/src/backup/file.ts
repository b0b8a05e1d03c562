// The backup file: all that the page keeps on a device, as JSON.

import type { Upload } from "../engine/questions";
import { asRecord as labRecord, history, takeIn } from "../lab/history";
import { keepSource, readSources } from "../lab/sources";
import { isSame } from "../parts/files";
import { fields, isLike, settings } from "../parts/storage";
import { counted } from "../parts/words";
import { DRILL_NAMES } from "../practise/drills";
import { asRecord, keep, merged, tallyIn, tallyOf } from "../practise/tally";
import { matches } from "../review/library";
import { add, asFile } from "../review/session";

const VERSION = 1;
/** A browser cannot hold much more text than this in one piece. */
const MOST_MB = 400;

interface Packed {
  name: string;
  base64: string;
}

const PACKED: Packed = { name: "", base64: "" };
const MODEL = { matches: [PACKED], sources: [{ name: "", files: [PACKED] }] };

const pack = ({ name, bytes }: Upload): Packed => ({
  name,
  base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
});

const unpack = ({ name, base64 }: Packed): Upload => ({
  name,
  bytes: Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
});

export async function everything(): Promise<string> {
  const [files, sources] = await Promise.all([matches(), readSources()]);
  const bytes = [...files, ...sources.flatMap(({ files }) => files)].map(
    ({ bytes }) => bytes.length,
  );
  // Base 64 adds a third, and the rest is small.
  if (1.4 * bytes.reduce((sum, size) => sum + size, 0) > MOST_MB * 1e6)
    throw new Error(`your files would pass a backup's limit of ${MOST_MB} MB; remove some first`);
  return JSON.stringify({
    pipple_backup: VERSION,
    settings: Object.fromEntries([...settings].map(([key, setting]) => [key, setting.read()])),
    practise: Object.fromEntries(DRILL_NAMES.map((drill) => [drill, asRecord(tallyOf(drill))])),
    lab: history.value && labRecord(history.value),
    matches: files.map(pack),
    sources: sources.map(({ name, files }) => ({ name, files: files.map(pack) })),
  });
}

/** All of it is checked before any of it is used. */
async function read(file: File) {
  const refusal = (why: string, cause?: unknown) => new Error(`${file.name}: ${why}`, { cause });
  if (file.size > MOST_MB * 1e6) throw refusal(`a backup is at most ${MOST_MB} MB`);
  const damaged = "this is not a file from “Save everything”, or it is damaged";
  const found: unknown = await new Response(file).json().catch((cause: unknown) => {
    throw refusal(damaged, cause);
  });
  const { pipple_backup: version, settings, practise, lab } = fields(found);
  if (Number(version) > VERSION) throw refusal("a later pipple saved this, so load it there");
  const tallies = DRILL_NAMES.flatMap((drill) => {
    const tally = tallyIn(fields(practise)[drill]);
    return tally ? [[drill, tally] as const] : [];
  });
  const isWhole = tallies.length === Object.keys(fields(practise)).length;
  if (version !== VERSION || !isWhole || !isLike(found, MODEL)) throw refusal(damaged);
  try {
    const sources = found.sources.map(({ name, files }) => ({ name, files: files.map(unpack) }));
    return { settings, tallies, lab, sources, files: found.matches.map(unpack) };
  } catch (cause) {
    throw refusal(damaged, cause);
  }
}

/** Adds a backup to what is here, and says what it held. It replaces the settings and the open study. */
export async function restore(file: File): Promise<string> {
  const saved = await read(file);
  for (const [key, setting] of settings) setting.write(fields(saved.settings)[key]);
  for (const [drill, tally] of saved.tallies) keep(drill, merged(tallyOf(drill), tally));
  const known = await readSources();
  for (const source of saved.sources)
    if (known.every(({ name }) => name !== source.name)) await keepSource(source);
  const former = history.value?.present;
  const hasStudy = takeIn(saved.lab);
  const isReplaced = former !== undefined && former !== history.value?.present;
  const undo = isReplaced ? " Undo, in the Lab, brings back the study that you had open." : "";
  const here = await matches();
  await add(saved.files.filter((one) => !here.some((other) => isSame(one, other))).map(asFile));
  const answers = saved.tallies.reduce((sum, [, { asked }]) => sum + asked, 0);
  return `Loaded ${counted(saved.files.length, "match file")}, ${counted(answers, "answer")} in the drills${hasStudy ? ", the Lab's study" : ""} and your settings.${undo}`;
}
