// Tests in a fresh browser tab, which fail on any error in the page or attempt at a request.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Tab, launch } from "./browser.js";

export const PHONE = [390, 720];
export const LAPTOP = [1366, 650];

const SUITES = [
  "file",
  "position",
  "review",
  "practise",
  "gammons",
  "tables",
  "lab",
  "keeping",
  "backup",
];
const tests = [];

/** Runs the tests in one browser. @param {string} name */
export async function testIn(name) {
  for (const suite of SUITES) await import(`./${suite}.js`);
  let browser;
  after(async () => (await browser)?.close());
  for (const [title, check, isLong] of tests)
    if (!isLong || name === "chromium")
      test(`${name}: ${title}`, () => check(() => (browser ??= launch(name))));
}

/** A test that opens no page. */
export const offPage = (title, check, isLong = false) => tests.push([title, check, isLong]);

/** Runs in the page. The security policy stops every request, so an attempt is a violation. */
function watch() {
  const note = (fault) => (window.name += `${fault}\n`);
  addEventListener("error", (event) => note(event.message));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.blockedURI));
}

/**
 * `prepare` runs in the page before its own script. `isLong` is for a slow test of nothing that
 * differs between browsers, which then runs in Chromium alone.
 */
export function onPage(title, { hash, size, prepare = () => {}, isLong = false }, check) {
  const inFreshTab = async (browser) => {
    const context = await (await browser()).createBrowserContext();
    try {
      const tab = await Tab.open(context, hash, size, watch, prepare);
      await check(tab);
      assert.equal(await tab.page.evaluate(() => window.name), "");
    } finally {
      await context.close();
    }
  };
  offPage(title, inFreshTab, isLong);
}

/** Ours is a part of theirs, but for last digits, which depend on the processor's instructions. */
export function assertSame(ours, theirs, path) {
  if (typeof ours === "number" && typeof theirs === "number") {
    assert.ok(
      Math.abs(ours - theirs) <= 1e-6 * Math.max(1, Math.abs(theirs)),
      `${path}: ${ours} is not ${theirs}`,
    );
  } else if (ours && theirs && typeof ours === "object") {
    assert.equal(ours.length, theirs.length, path);
    for (const key of Object.keys(ours)) assertSame(ours[key], theirs[key], `${path}.${key}`);
  } else {
    assert.equal(ours, theirs, `${path}: ${ours} is not ${theirs}`);
  }
}
