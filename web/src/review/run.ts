// Feeds match files to the engine, and has their games graded one by one.

import { engine } from "../engine/client";

/** Past the engine's own limit, so that it refuses a huge file without all of it being read. */
const MOST_BYTES = 50_000_001;

export interface Progress {
  stage: "Reading file" | "Reviewing game";
  done: number;
  all: number;
}

async function contents(file: File): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot read “${file.name}”. If it is a folder, choose the files in it`, {
      cause,
    });
  }
}

/** Once cancelled, it returns the games graded so far, or nothing if it was still reading. */
export async function run(
  files: File[],
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
) {
  await engine.ask("clear", {});
  for (const [done, file] of files.entries()) {
    onProgress({ stage: "Reading file", done, all: files.length });
    await engine.ask("add", { name: file.name }, [
      { name: file.name, bytes: await contents(file) },
    ]);
    if (signal.aborted) return null;
  }
  await engine.ask("start", {});
  for (;;) {
    const { done, all } = await engine.ask("advance", {});
    if (done === all || signal.aborted) {
      const review = await engine.ask("finish", {});
      return { review, skipped: all - done };
    }
    onProgress({ stage: "Reviewing game", done, all });
  }
}
