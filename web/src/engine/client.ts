// The page's side of a worker that runs the engine.

import type { Answer, Ask, FromWorker, Question, Upload } from "./questions";
import type { Reply } from "./types";

/** The worker's source, put in by the bundler. */
declare const WORKER: string;

async function compile(): Promise<WebAssembly.Module> {
  try {
    const text = atob(document.getElementById("engine")?.textContent ?? "");
    const packed = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  } catch (cause) {
    throw new Error("this browser cannot run the engine: it needs one from mid-2024 or later", {
      cause,
    });
  }
}

const compiled = compile();
const source = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

interface Waiting {
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

class Engine {
  private worker: Worker | undefined;
  /** A worker answers in the order asked. */
  private waiting: Waiting[] = [];

  async ask<K extends Ask>(
    ask: K,
    question: Question<K>,
    files: Upload[] = [],
  ): Promise<Answer<K>> {
    const module = await compiled;
    const worker = (this.worker ??= this.start(module));
    worker.postMessage({ request: JSON.stringify({ ask, ...question }), files });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** After a crash, the next question starts afresh. */
  private stop(reason: string) {
    this.worker?.terminate();
    this.worker = undefined;
    for (const question of this.waiting.splice(0)) question.reject(new Error(reason));
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker(source);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    worker.onerror = () => this.stop("the engine could not be started");
    worker.postMessage(module);
    return worker;
  }

  private receive(message: FromWorker) {
    if ("failure" in message) {
      this.stop(`the engine stopped, perhaps for lack of memory (${message.failure})`);
    } else {
      const reply = JSON.parse(message.reply) as Reply;
      const question = this.waiting.shift();
      if (reply.ask === "error") question?.reject(new Error(reply.answer));
      else question?.resolve(reply.answer);
    }
  }
}

/** One worker answers every page, and keeps its tables between questions. */
export const engine = new Engine();
