// The page's script and style sheet, bundled from web/src.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

/** @param {string} name A path within web/. */
export const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/** The page to write and to test. */
export const BUILT = process.env.PIPPLE_PAGE ?? path("pipple.html");

/** @param {string} entry @param {Record<string, string>} define */
function bundle(entry, define = {}, format = "iife") {
  const options = { bundle: true, minify: true, write: false, target: "es2022", define, format };
  return buildSync({ ...options, entryPoints: [path(entry)] }).outputFiles[0].text;
}

const worker = bundle("src/engine/worker.ts");
export const script = bundle("src/main.tsx", { WORKER: JSON.stringify(worker) });

const source = bundle("src/engine/packed.ts", {}, "esm");
export const packing = await import(`data:text/javascript,${encodeURIComponent(source)}`);
export const handbook = () => readFileSync(path("../reports/handbook/index.html"));
export const style = bundle("src/styles/index.css");
