// Measures the built page against the command line on one thread, and prints JSON. Linux only.
// Usage: PIPPLE=target/release/pipple node web/scripts/benchmark.js [MATCH FILE...]

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { Tab, launch } from "../tests/browser.js";
import { PIPPLE, file, races } from "../tests/native.js";

const RUNS = 5;
const IDS = races(200);
const MATCHES =
  process.argv.length > 2 ? process.argv.slice(2) : [file("tests/fixtures/matches/self-play.mat")];

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The milliseconds that a command takes. @param {string[]} words @param {string} [input] */
function native(words, input) {
  const start = performance.now();
  execFileSync(PIPPLE, [...words, "--threads", "1", "--quiet"], {
    input,
    stdio: ["pipe", "ignore", "inherit"],
  });
  return performance.now() - start;
}

/** Runs in the page: notes when the first verdict is shown, and the longest pause after that. */
function watch() {
  window.longestPause = 0;
  new MutationObserver(() => {
    if (!document.querySelector(".verdict .tag")) return;
    window.ready ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
  let last = Infinity;
  setInterval(() => {
    if (!window.ready) return;
    window.longestPause = Math.max(window.longestPause, performance.now() - last);
    last = performance.now();
  }, 4);
}

/** The milliseconds that the engine took over each request since the last call. */
const spent = (page) =>
  page.evaluate(() =>
    // The cube's why follows the answer, on a worker of its own.
    window.talk.splice(0).map(({ ask, start, end }) => (ask === "why" ? 0 : end - start)),
  );

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The most memory that the page's process has held, with its worker. */
async function peakMegabytes(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peak = ({ id }) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]);
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak)) / 1e3;
}

async function run() {
  const browser = await launch();
  const tab = await Tab.open(browser, "", undefined, watch);
  const { page } = tab;
  const [example] = await tab.all(".ids code");
  const firstAnswer = sum(await spent(page));
  for (const id of IDS) await tab.enter(id);
  const answers = sum(await spent(page));
  await tab.press("Review");
  await (await tab.control("Add match files")).uploadFile(...MATCHES);
  await page.waitForSelector(".mistakes", { timeout: 0 });
  const figures = {
    ready_with_an_answer_ms: await page.evaluate(() => window.ready),
    first_answer_ms: firstAnswer,
    native_first_answer_ms: native(["eval", example, "--quick"]),
    answer_ms: answers / IDS.length,
    native_answer_ms: native(["eval", "--quick", "--batch", "-"], IDS.join("\n")) / IDS.length,
    review_ms: sum(await spent(page)),
    native_review_ms: native(["review", ...MATCHES]),
    longest_pause_ms: await page.evaluate(() => window.longestPause),
    peak_mb: await peakMegabytes(browser),
  };
  await tab.press("Lab");
  figures.first_fit_ms = sum(await spent(page));
  await tab.fill("Name of term 1", "ace");
  figures.refit_ms = sum(await spent(page));
  figures.longest_pause_with_lab_ms = await page.evaluate(() => window.longestPause);
  await browser.close();
  return figures;
}

const runs = [];
while (runs.length < RUNS) runs.push(await run());
const medians = Object.keys(runs[0]).map((key) => [
  key,
  Number(median(runs.map((run) => run[key])).toFixed(1)),
]);
console.log(JSON.stringify(Object.fromEntries(medians), null, 2));
