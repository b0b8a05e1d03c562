// The user's own files of positions, which the device keeps so that his studies open again.

import type { Upload } from "../engine/questions";
import { freeName } from "../parts/files";
import { Shared } from "../parts/shared";
import { Shelf } from "../parts/shelf";

/** One file, or several matches in a folder. A study's `weights` has its name. */
export interface Source {
  name: string;
  files: Upload[];
}

const FOLDER = "matches";
const shelf = new Shelf<Source>("pipple.lab", "sources");

/** It is unset until they have been read. */
export const sources = new Shared<Source[] | undefined>(undefined);

let reading: Promise<void> | undefined;

export async function readSources(): Promise<Source[]> {
  await (reading ??= shelf
    .all()
    .catch(() => [])
    .then((all) => sources.set(all)));
  return sources.value ?? [];
}

const without = async (name: string) =>
  (await readSources()).filter((source) => source.name !== name);

/** It takes the place of one with its name, as a file that he has corrected should. */
export async function keepSource(source: Source) {
  sources.set([...(await without(source.name)), source]);
  await shelf.put(source).catch(() => undefined);
}

export async function forgetSource(name: string) {
  sources.set(await without(name));
  await shelf.delete(name).catch(() => undefined);
}

export function sourceOf([first, ...others]: Upload[]): Source {
  if (!first) throw new Error("there are no matches on the Review page yet");
  if (others.length === 0) return { name: first.name, files: [first] };
  const files: Upload[] = [];
  for (const file of [first, ...others])
    files.push({ ...file, name: freeName(`${FOLDER}/${file.name}`, files) });
  return { name: FOLDER, files };
}

export const filesOf = (weights: string) =>
  sources.value?.find(({ name }) => name === weights)?.files;
