// Runs the engine off the page's thread. The first message is its module, and the rest are requests.

import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";

import type { FromWorker, ToWorker } from "./questions";

const send = (message: FromWorker) => self.postMessage(message);
const input = (text: string) => new OpenFile(new File(new TextEncoder().encode(text)));

let panic = "";
const folder = new PreopenDirectory("/", new Map());
const streams = [
  input(""),
  ConsoleStdout.lineBuffered((reply) => send({ reply })),
  ConsoleStdout.lineBuffered((line) => (panic += `${line} `)),
];
const wasi = new WASI([], [], [...streams, folder], { debug: false });
let exports: { memory: WebAssembly.Memory; answer(): void };

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data instanceof WebAssembly.Module) {
      const imports = { wasi_snapshot_preview1: wasi.wasiImport };
      exports = new WebAssembly.Instance(data, imports).exports as typeof exports;
      wasi.initialize({ exports });
    } else {
      folder.dir.contents = new Map(data.files.map(({ name, bytes }) => [name, new File(bytes)]));
      wasi.fds[0] = input(data.request);
      exports.answer();
    }
  } catch (error) {
    send({ failure: panic.trim() || String(error) });
  }
};
