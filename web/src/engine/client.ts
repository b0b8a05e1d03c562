// The page's side of a worker that runs the engine.

import { type MatchTable, matchTable } from "./matchTable";
import { unpacked } from "./packed";
import type { Answer, Ask, FromWorker, Question, ToWorker, Upload } from "./questions";
import type { Reply, Stage } from "./types";

/** The worker's source, put in by the bundler. */
declare const WORKER: string;

async function compile(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await unpacked("engine").arrayBuffer());
  } catch (cause) {
    throw new Error("this browser cannot run the engine: it needs one from mid-2024 or later", {
      cause,
    });
  }
}

const compiled = compile();
const source = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

interface Extras {
  files?: Upload[];
  table?: MatchTable;
  onProgress?: (stage: Stage) => void;
}

interface Waiting extends Pick<Extras, "onProgress"> {
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

/** A worker, which keeps its tables between questions. */
export class Engine {
  private worker: Worker | undefined;
  /** A worker answers in the order asked. */
  private waiting: Waiting[] = [];

  async ask<K extends Ask>(
    ask: K,
    question: Question<K>,
    { files = [], table = matchTable.value, onProgress }: Extras = {},
  ): Promise<Answer<K>> {
    const module = await compiled;
    const worker = (this.worker ??= this.start(module));
    const own = table.text
      ? [{ name: table.name, bytes: new TextEncoder().encode(table.text) }]
      : [];
    const request = JSON.stringify({ ask, ...question, met: table.name });
    worker.postMessage({ request, files: [...files, ...own] } satisfies ToWorker);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, onProgress }));
  }

  /** Refuses every open question. The next one starts afresh. */
  stop(reason = "cancelled") {
    this.worker?.terminate();
    this.worker = undefined;
    for (const question of this.waiting.splice(0)) question.reject(new Error(reason));
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker(source);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = () => this.stop("the engine could not be started");
    worker.postMessage(module);
    return worker;
  }

  private receive(message: FromWorker): void {
    if ("failure" in message) {
      return this.stop(`the engine stopped, perhaps for lack of memory (${message.failure})`);
    }
    const reply = JSON.parse(message.reply) as Reply;
    if (reply.ask === "progress") this.waiting[0]?.onProgress?.(reply.answer);
    else if (reply.ask === "error") this.waiting.shift()?.reject(new Error(reply.answer));
    else this.waiting.shift()?.resolve(reply.answer);
  }
}

/** The one for quick questions. A long job has its own, which it can stop. */
export const engine = new Engine();
