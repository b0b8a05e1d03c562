// Measures the built page against the command line on one thread, and prints JSON. Linux only.
// With match files, it also times the Review page once it keeps them all.
// Usage: PIPPLE=target/release/pipple node web/scripts/benchmark.js [MATCH FILE...]

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { Tab, launch } from "../tests/browser.js";
import { PIPPLE, file, races } from "../tests/native.js";

const RUNS = 5;
const IDS = races(200);
const MATCH = file("tests/fixtures/matches/self-play.mat");
const MANY = process.argv.slice(2);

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
  page.evaluate(() => window.talk.splice(0).map(({ start, end }) => end - start));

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
  await (await tab.control("Add match files")).uploadFile(MATCH);
  await page.waitForSelector(".mistakes", { timeout: 0 });
  await tab.settled();
  const figures = {
    ready_with_an_answer_ms: await page.evaluate(() => window.ready),
    first_answer_ms: firstAnswer,
    native_first_answer_ms: native(["eval", example, "--quick"]),
    answer_ms: answers / IDS.length,
    native_answer_ms: native(["eval", "--quick", "--batch", "-"], IDS.join("\n")) / IDS.length,
    review_ms: sum(await spent(page)),
    native_review_ms: native(["review", MATCH]),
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

/** The milliseconds from an action until the findings cover so many files. */
async function untilFindings(tab, files, action) {
  const start = performance.now();
  await action();
  await tab.shows(".details [role=status]", `in ${files} files`);
  const spent = performance.now() - start;
  await tab.settled();
  return spent;
}

/** A later visit to the Review page, then one file removed, and then put back. */
async function revisit(tab) {
  const click = (selector) => tab.page.$eval(selector, (it) => it.click());
  const reload_ms = await untilFindings(tab, MANY.length, () => tab.page.reload());
  // The findings come first, and the files are opened behind them.
  await tab.until((all) => window.talk.filter(({ end }) => end).length >= all, MANY.length);
  await click(".kept summary");
  const remove_ms = await untilFindings(tab, MANY.length - 1, () => click(".kept li button"));
  const undo = await tab.control("Undo");
  return {
    reload_ms,
    remove_ms,
    add_ms: await untilFindings(tab, MANY.length, () => undo.click()),
  };
}

/** @param {() => Promise<Record<string, number>>} measure */
async function medians(measure) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await measure());
  const of = (key) => [key, Number(median(runs.map((run) => run[key])).toFixed(1))];
  return Object.fromEntries(Object.keys(runs[0]).map(of));
}

async function keepingMany() {
  const browser = await launch();
  const tab = await Tab.open(browser, "#review");
  const field = await tab.control("Add match files");
  const first_review_ms = Math.round(
    await untilFindings(tab, MANY.length, () => field.uploadFile(...MANY)),
  );
  const figures = { files: MANY.length, first_review_ms, ...(await medians(() => revisit(tab))) };
  await browser.close();
  return figures;
}

const figures = { ...(await medians(run)), ...(MANY.length > 0 && { kept: await keepingMany() }) };
console.log(JSON.stringify(figures, null, 2));
