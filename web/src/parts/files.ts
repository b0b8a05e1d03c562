// Reads the files that the user chooses or drops.

import type { Upload } from "../engine/questions";

/** Past the engine's own limits, so that it refuses a huge file without all of it being read. */
const MOST_BYTES = 100_000_001;
const MOST_FILES = 20_000;

export async function upload(file: File): Promise<Upload> {
  try {
    return {
      name: file.name,
      bytes: new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()),
    };
  } catch (cause) {
    throw new Error(`${file.name}: this cannot be read`, { cause });
  }
}

async function addFilesIn(folder: FileSystemDirectoryEntry, files: File[]) {
  const reader = folder.createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((done) =>
      reader.readEntries(done, () => done([])),
    );
    if (entries.length === 0) return;
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      if (files.length >= MOST_FILES)
        throw new Error(`a folder may hold at most ${MOST_FILES} files`);
      if (entry.isDirectory) await addFilesIn(entry as FileSystemDirectoryEntry, files);
      else
        files.push(
          await new Promise((done) =>
            (entry as FileSystemFileEntry).file(done, () => done(new File([], entry.name))),
          ),
        );
    }
  }
}

/** The files of a drop, with those in and below its folders. */
export async function dropped(transfer: DataTransfer): Promise<File[]> {
  // A drop's items are gone after the first wait.
  const items = Array.from(
    transfer.items,
    (item) => [item.webkitGetAsEntry(), item.getAsFile()] as const,
  );
  const files: File[] = [];
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await addFilesIn(entry as FileSystemDirectoryEntry, files);
    else if (file) files.push(file);
  }
  return files;
}

export const isSame = ({ bytes: ours }: Upload, { bytes: theirs }: Upload) =>
  ours.length === theirs.length && ours.every((byte, index) => byte === theirs[index]);

/** A name that none of `taken` has, such as `match (2).mat`. */
export function freeName(name: string, taken: Upload[]): string {
  const names = new Set(taken.map((file) => file.name));
  let free = name;
  for (let copy = 2; names.has(free); copy++) free = name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  return free;
}
