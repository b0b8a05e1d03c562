// The match files that the device keeps, which every tab of the page shares.

import type { Upload } from "../engine/questions";
import { freeName, isSame } from "../parts/files";
import { Shared } from "../parts/shared";
import { Shelf } from "../parts/shelf";

const shelf = new Shelf<Upload>("pipple", "matches");
/** Those that the device would not keep. They last until the page is closed. */
const unkept = new WeakSet<Upload>();

/** In order of name. */
export const library = new Shared<Upload[]>([]);
export const isKept = (file: Upload) => !unkept.has(file);

const show = (files: Upload[]) => library.set(files.toSorted((a, b) => (a.name < b.name ? -1 : 1)));

let queue: Promise<unknown> = Promise.resolve();

/** Changes take turns, so that none is made to a list that another is reading. */
function inTurn<T>(change: () => Promise<T>): Promise<T> {
  const done = queue.then(change);
  queue = done.catch(() => undefined);
  return done;
}

async function readAgain(): Promise<Upload[]> {
  const [names, known] = [await shelf.names().catch((): string[] => []), library.value];
  if (
    names.join("/") !==
    known
      .filter(isKept)
      .map(({ name }) => name)
      .join("/")
  ) {
    const stored = await shelf.all().catch(() => known.filter(isKept));
    const byName = new Map(known.map((file) => [file.name, file]));
    const asKnown = (file: Upload) => {
      const old = byName.get(file.name);
      return old && isSame(old, file) ? old : file;
    };
    const own = known.filter((file) => !isKept(file) && !names.includes(file.name));
    show([...stored.map(asKnown), ...own]);
  }
  return library.value;
}

/** The files, with whatever an earlier visit or another tab has added or removed. */
export const matches = () => inTurn(readAgain);

/** A file under a name that is free. It is refused if its contents are here already. */
export function admitted(file: Upload): Upload {
  const twin = library.value.find((other) => isSame(other, file));
  if (!twin) return { ...file, name: freeName(file.name, library.value) };
  throw new Error(
    `${file.name}: this is already here${twin.name === file.name ? "" : `, as ${twin.name}`}`,
  );
}

/** Returns false if another tab has just taken its name. */
export const keep = (file: Upload) =>
  inTurn(async () => {
    if (!(await shelf.add(file).catch(() => undefined))) {
      if ((await readAgain()).some(({ name }) => name === file.name)) return false;
      unkept.add(file);
    }
    show([...library.value, file]);
    return true;
  });

export const forget = (files: Upload[]) =>
  inTurn(async () => {
    show(library.value.filter((file) => !files.includes(file)));
    await Promise.allSettled(files.map(({ name }) => shelf.delete(name)));
  });
