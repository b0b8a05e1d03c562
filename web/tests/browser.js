// Drives the built page, from disk, in a headless browser.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { BUILT } from "../scripts/sources.js";

export const PAGE = pathToFileURL(BUILT).href;
export const POSITION_FIELD = "Paste a position, or type two pip counts";
const MAIN = "main:not([hidden])";
const PATIENCE = { timeout: 90_000, polling: 20 };

/** The browser is `$CHROMIUM` or `$FIREFOX`, or Debian's on the path. @param {string} name */
export function launch(name = "chromium") {
  const [browser, program] = name === "firefox" ? [name, "firefox-esr"] : ["chrome", name];
  return puppeteer.launch({
    browser,
    executablePath:
      process.env[name.toUpperCase()] ?? execSync(`command -v ${program}`).toString().trim(),
    args: name === "firefox" ? [] : ["--no-sandbox", "--disable-gpu", "--disable-quic"],
  });
}

/** Runs in the page: keeps each request to the engine with its reply, and each download. */
function listen() {
  Object.assign(window, { talk: [], downloads: {} });
  window.Worker = class extends Worker {
    waiting = [];
    constructor(source) {
      super(source);
      this.addEventListener("message", ({ data }) => {
        if (data.reply?.startsWith('{"ask":"progress"')) return;
        Object.assign(this.waiting.shift(), data, { end: performance.now() });
      });
    }
    postMessage(message) {
      if (message.request) {
        this.waiting.push({ ...JSON.parse(message.request), start: performance.now() });
        window.talk.push(this.waiting.at(-1));
      }
      super.postMessage(message);
    }
    terminate() {
      for (const entry of this.waiting) entry.end = performance.now();
      super.terminate();
    }
  };
  const [blobs, create] = [new Map(), URL.createObjectURL];
  URL.createObjectURL = (blob) => [...blobs.set(create(blob), blob).keys()].at(-1);
  HTMLAnchorElement.prototype.click = function () {
    if (this.download) window.downloads[this.download] = blobs.get(this.href);
    else HTMLElement.prototype.click.call(this);
  };
}

/** Runs in the page: the control in sight that has this name. */
function control(name) {
  const names = (element) => [
    element.ariaLabel,
    ...(element.labels?.length ? [...element.labels] : [element]).map((it) =>
      it.textContent.trim(),
    ),
  ];
  // A file field may be hidden behind another control.
  const isShown = (element) =>
    (element.hidden ? element.previousElementSibling : element).checkVisibility();
  return [...document.querySelectorAll("a, button, input, select, summary, textarea")].find(
    (element) => names(element).includes(name) && isShown(element),
  );
}

/** A tab, used as a person would: by the names of its controls. Selectors look in the page on show. */
export class Tab {
  constructor(page) {
    this.page = page;
  }

  /** Each of `scripts` runs in the page before its own. */
  static async open(context, hash = "", [width, height] = [1366, 650], ...scripts) {
    const tab = new Tab(await context.newPage());
    await tab.page.setViewport({ width, height });
    for (const script of [listen, ...scripts]) await tab.page.evaluateOnNewDocument(script);
    await tab.page.goto(PAGE + hash);
    await tab.settled();
    return tab;
  }

  until(check, ...values) {
    return this.page.waitForFunction(check, PATIENCE, ...values);
  }

  /** Waits until the page has answered what it was last asked. */
  async settled() {
    await this.until(async (main) => {
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      const isBusy = document.querySelector(main)?.querySelector("[aria-busy=true]") !== null;
      return !isBusy && window.talk.every(({ end }) => end);
    }, MAIN);
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  control(name) {
    return this.until(control, name).catch(() => assert.fail(`nothing is called “${name}”`));
  }

  async property(name, key = "value") {
    return (await this.control(name)).evaluate((element, key) => element[key], key);
  }

  async press(...names) {
    for (const name of names) {
      await (await this.control(name)).evaluate((element) => element.click());
      await this.settled();
    }
  }

  /** Sets a field or a list, and then presses a key in it if one is given. */
  async fill(name, value, key) {
    const field = await this.control(name);
    await field.evaluate((element, value) => {
      element.value = value;
      for (const type of ["input", "change"])
        element.dispatchEvent(new Event(type, { bubbles: true }));
    }, value);
    if (key) await field.press(key);
    await this.settled();
  }

  enter(position) {
    return this.fill(POSITION_FIELD, position, "Enter");
  }

  /** Pastes at the end of the position's field, or over whatever the page selects there. */
  async paste(text) {
    await (
      await this.control(POSITION_FIELD)
    ).evaluate((field, text) => {
      field.setSelectionRange(field.value.length, field.value.length);
      const clipboardData = { getData: () => text };
      field.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
      field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
      field.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste", bubbles: true }));
    }, text);
    await this.settled();
  }

  /** Another tab of the same browser, which shares what the device keeps. */
  another(hash) {
    return Tab.open(this.page.browserContext(), hash);
  }

  /** How many requests of a kind the page has made since it was loaded. */
  asked(ask) {
    return this.page.evaluate((ask) => window.talk.filter((it) => it.ask === ask).length, ask);
  }

  /** Gives a file field some files, as contents by name. */
  async upload(name, files) {
    const encoded = Object.entries(files).map(([name, it]) => [
      name,
      Buffer.from(it).toString("base64"),
    ]);
    await (
      await this.control(name)
    ).evaluate((input, files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files)
        transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    }, encoded);
  }

  all(selector, key = "innerText") {
    const read = (found, key) => found.map((it) => it[key] ?? it.getAttribute(key));
    return this.page.$$eval(`${MAIN} ${selector}`, read, key);
  }

  async text(selector = "") {
    return (await this.all(selector)).join(" ").replace(/\s+/g, " ");
  }

  async shows(selector, text) {
    const has = (selector, text) =>
      [...document.querySelectorAll(selector)].some((element) =>
        element.innerText.replace(/\s+/g, " ").includes(text),
      );
    await this.until(has, `${MAIN} ${selector}`, text).catch(async () =>
      assert.fail(`“${text}” is not in “${await this.text(selector)}”`),
    );
  }

  /** The engine's latest answer to this kind of question. */
  answer(ask) {
    const last = (ask) =>
      JSON.parse(window.talk.findLast((entry) => entry.ask === ask).reply).answer;
    return this.page.evaluate(last, ask);
  }

  /** The answer about the position that was last entered. */
  async analysis() {
    return (await this.answer("read")).answer;
  }

  /** The text of the file that a button saves, whose name starts with `name`. */
  async download(button, name) {
    await this.press(button);
    const take = (start) => {
      const name = Object.keys(window.downloads).find((name) => name.startsWith(start));
      const file = window.downloads[name];
      delete window.downloads[name];
      return file?.text();
    };
    return (await this.until(take, name)).jsonValue();
  }

  hash() {
    return this.page.evaluate(() => location.hash);
  }

  /** Whether there are such things, and all of them are wholly on the screen. */
  isInSight(selector) {
    const isInside = (found) =>
      found.length > 0 &&
      found
        .map((element) => element.getBoundingClientRect())
        .every(
          (box) =>
            box.top > -1 &&
            box.left > -1 &&
            box.bottom < innerHeight + 1 &&
            box.right < innerWidth + 1,
        );
    return this.page.$$eval(`${MAIN} :is(${selector})`, isInside);
  }
}
