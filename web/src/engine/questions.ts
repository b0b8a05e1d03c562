// Names for parts of the engine's types.

import type { Draft, Reply, Request } from "./types";

/** White, who is on roll, and Black. It indexes a pair. */
export type Colour = 0 | 1;
export type Pair<T> = [T, T];

/** A side's men on its own points. Entry 25 is the bar. */
export type Men = Draft["men"][0];

export type Ask = Request["ask"];
export type Question<K extends Ask> = Omit<Extract<Request, { ask: K }>, "ask">;
export type Answer<K extends Ask> = { [R in Reply as R["ask"]]: R["answer"] }[K];

/** A file that the engine sees while it answers. Its name may start with one folder. */
export interface Upload {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export type ToWorker = WebAssembly.Module | { request: string; files: Upload[] };
export type FromWorker = { reply: string } | { failure: string };
