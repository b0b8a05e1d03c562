// Writes the page: the sources, the styles, the handbook and the engine named on the command line.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { BUILT, handbook, packing, path, script, style } from "./sources.js";

/** @param {Buffer} bytes */
const packed = (bytes) => packing.encode(gzipSync(bytes, { level: 9, memLevel: 9 }));

const MEASURING_TABLES = ["OS/2", "cmap", "head", "hhea", "hmtx", "kern", "maxp"];

/**
 * Blanks all of the engine's fonts but the letters' widths, which saves a quarter of the page.
 * The engine only measures text, for SVG, and the browser draws it.
 * @param {Buffer} engine
 */
function withoutOutlines(engine) {
  // A TrueType file opens with a list of its tables, and DejaVu's first is FFTM.
  const [HEADER, ENTRY] = [12, 16];
  for (let at = engine.indexOf("FFTM"); at >= 0; at = engine.indexOf("FFTM", at + 1)) {
    const font = at - HEADER;
    if (engine.readUInt32BE(font) !== 0x10000) continue;
    for (let entry = at; entry < at + ENTRY * engine.readUInt16BE(font + 4); entry += ENTRY) {
      if (MEASURING_TABLES.includes(engine.toString("latin1", entry, entry + 4))) continue;
      const start = font + engine.readUInt32BE(entry + 8);
      engine.fill(0, start, start + engine.readUInt32BE(entry + 12));
    }
  }
  return engine;
}

/** @param {string | Buffer} contents */
const digest = (contents) => createHash("sha256").update(contents).digest("base64");

const engine = withoutOutlines(readFileSync(process.argv[2]));
const parts = {
  script,
  digest: digest(script),
  build: digest(engine),
  style,
  engine: packed(engine),
  handbook: packed(handbook()),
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
