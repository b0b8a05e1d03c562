// Runs the engine off the page's thread. The first message is its module, and the rest are requests.

import {
  ConsoleStdout,
  Directory,
  File,
  OpenFile,
  PreopenDirectory,
  WASI,
} from "@bjorn3/browser_wasi_shim";

import type { FromWorker, ToWorker, Upload } from "./questions";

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

function contents(files: Upload[]) {
  const top = new Map<string, File | Directory>();
  for (const { name, bytes } of files) {
    const [first = "", second] = name.split("/");
    if (!top.has(first)) top.set(first, second ? new Directory([]) : new File(bytes));
    if (second) (top.get(first) as Directory).contents.set(second, new File(bytes));
  }
  return top;
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data instanceof WebAssembly.Module) {
      const imports = { wasi_snapshot_preview1: wasi.wasiImport };
      exports = new WebAssembly.Instance(data, imports).exports as typeof exports;
      wasi.initialize({ exports });
    } else {
      folder.dir.contents = contents(data.files);
      wasi.fds[0] = input(data.request);
      exports.answer();
    }
  } catch (error) {
    send({ failure: panic.trim() || String(error) });
  }
};
