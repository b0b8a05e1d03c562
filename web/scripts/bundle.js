// Writes pipple.html: the sources, the styles and the engine named on the command line, in one file.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { BUILT, path, script, style } from "./sources.js";

const parts = {
  script,
  digest: createHash("sha256").update(script).digest("base64"),
  style,
  engine: gzipSync(readFileSync(process.argv[2]), { level: 9 }).toString("base64"),
  licence: readFileSync(path("../LICENSE"), "utf8"),
  shim: readFileSync(path("node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT"), "utf8"),
  preact: readFileSync(path("node_modules/preact/LICENSE"), "utf8"),
};
const page = readFileSync(path("src/index.html"), "utf8").replace(
  /@(\w+)@/g,
  (_, key) => parts[key],
);
writeFileSync(BUILT, page);
console.log(`Wrote ${BUILT}, ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
