// The command line, as cargo last built it or as `$PIPPLE` names it, to check the page against.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string} path From the top of the project. */
export const file = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

function built() {
  const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], {
    cwd: file(""),
  });
  return `${JSON.parse(metadata).target_directory}/debug/pipple`;
}

export const PIPPLE = process.env.PIPPLE ?? built();

/** @param {...string} words */
export const printed = (...words) =>
  execFileSync(PIPPLE, words, { encoding: "utf8", maxBuffer: 1e8 });

/** @param {...string} words */
export const pipple = (...words) => JSON.parse(printed(...words, "--json"));

/** The message with which a command is refused. @param {...string} words */
export const refusal = (...words) =>
  spawnSync(PIPPLE, words, { encoding: "utf8" })
    .stderr.replace(/^error: /, "")
    .replace(/\s+/g, " ")
    .trim();

/** Position IDs spread evenly through the self-play races. @param {number} count */
export function races(count) {
  const rows = readFileSync(file("data/self-play.csv"), "utf8").trim().split("\n").slice(1);
  return Array.from(
    { length: count },
    (_, index) => rows[Math.floor((index * rows.length) / count)].split(",")[1],
  );
}

/** Writes files, as contents by name, to a folder that lasts as long as this process. */
export function inFolder(files) {
  const folder = mkdtempSync(join(tmpdir(), "pipple-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}
