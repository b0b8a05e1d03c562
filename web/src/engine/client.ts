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

/** Names this build of the engine, whose results another build need not share. */
export const BUILD = document.getElementById("engine")?.dataset.build ?? "";

/** Showing progress costs more than a quick answer does, so it is shown only this often. */
const PROGRESS_MS = 100;
/** A new worker must build its tables again, so an unwanted answer may take this long to come. */
const GRACE_MS = 250;

/** The end of a question that was stopped, which is nobody's mistake. */
export class Cancelled extends Error {}

export interface Extras {
  files?: Upload[];
  table?: MatchTable;
  onProgress?: (stage: Stage) => void;
  /** Says that the answer is no longer wanted. */
  signal?: AbortSignal;
}

interface Waiting extends Pick<Extras, "onProgress"> {
  message: ToWorker;
  /** The latest progress, until it has been shown. */
  stage?: Stage;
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
    { files = [], table = matchTable.value, onProgress, signal }: Extras = {},
  ): Promise<Answer<K>> {
    const module = await compiled;
    if (signal?.aborted) throw new Cancelled();
    const own = table.text
      ? [{ name: table.name, bytes: new TextEncoder().encode(table.text) }]
      : [];
    const request = JSON.stringify({ ask, ...question, met: table.name, is_watched: !!onProgress });
    return new Promise((resolve, reject) => {
      const waiting = {
        message: { request, files: [...files, ...own] },
        resolve,
        reject,
        onProgress,
      };
      signal?.addEventListener("abort", () =>
        setTimeout(() => this.drop(waiting, module), GRACE_MS),
      );
      this.post(waiting, module);
    });
  }

  /** Refuses every open question. The next one starts afresh. */
  stop(error: Error = new Cancelled()) {
    this.worker?.terminate();
    this.worker = undefined;
    for (const question of this.waiting.splice(0)) question.reject(error);
  }

  private post(question: Waiting, module: WebAssembly.Module) {
    (this.worker ??= this.start(module)).postMessage(question.message);
    this.waiting.push(question);
  }

  /** A worker cannot be interrupted, so a new one takes over the other questions. */
  private drop(question: Waiting, module: WebAssembly.Module): void {
    if (!this.waiting.includes(question)) return;
    const others = this.waiting.filter((other) => other !== question);
    this.waiting = [question];
    this.stop();
    for (const other of others) this.post(other, module);
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker(source);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = () => this.stop(new Error("the engine could not be started"));
    worker.postMessage(module);
    return worker;
  }

  private report(stage: Stage): void {
    const [question] = this.waiting;
    if (!question?.onProgress) return;
    const show = () => {
      if (question.stage && this.waiting[0] === question) question.onProgress?.(question.stage);
      question.stage = undefined;
    };
    if (!question.stage) setTimeout(show, PROGRESS_MS);
    question.stage = stage;
  }

  private receive(message: FromWorker): void {
    if ("failure" in message) {
      const reason = `the engine stopped, perhaps for lack of memory (${message.failure})`;
      return this.stop(new Error(reason));
    }
    const reply = JSON.parse(message.reply) as Reply;
    if (reply.ask === "progress") this.report(reply.answer);
    else if (reply.ask === "error") this.waiting.shift()?.reject(new Error(reply.answer));
    else this.waiting.shift()?.resolve(reply.answer);
  }
}

/** The one for quick questions. A long job has its own, which it can stop. */
export const engine = new Engine();
