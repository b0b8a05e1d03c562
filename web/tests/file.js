// The built file as a whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

import { BUILT, handbook, packing, script, style } from "../scripts/sources.js";
import { PHONE, assertSame, onPage, offPage } from "./harness.js";
import { pipple, races } from "./native.js";

const html = readFileSync(BUILT, "utf8");
const inside = (id) =>
  gunzipSync(packing.decode(new RegExp(`id="${id}"[^>]*>([^<]+)`).exec(html)[1]));

offPage("it is under 4.5 MB, and names none of its builder's folders", () => {
  assert.ok(Buffer.byteLength(html) < 4.5e6);
  const engine = inside("engine");
  assert.equal(/\/(root|home|Users|tmp)\/[\w./-]+/.exec(engine.toString("latin1"))?.[0], undefined);
});

offPage("it holds today's script, styles and handbook", () => {
  assert.ok(
    html.includes(script) && html.includes(style) && inside("handbook-file").equals(handbook()),
  );
});

onPage("its answers are those of eval --quick", {}, async (tab) => {
  const games = [
    ["--money"],
    ["--money", "--dice", "62"],
    ["--away", "3", "5", "--cube", "2"],
    ["--away", "1", "4", "--dice", "33"],
    ["--jacoby", "--beavers"],
  ];
  const actions = new Set();
  for (const [index, id] of races(10).entries()) {
    const expected = pipple("eval", id, "--quick", ...games[index % games.length]);
    await tab.enter(expected.xgid);
    assertSame((await tab.analysis()).race, expected, id);
    await tab.shows(".verdict", expected.verdict.replace(/\((\w+)\)\.$/, "$1"));
    actions.add(expected.decision.action);
  }
  assert.ok(actions.size >= 3);
});

onPage("a chosen theme outlives a reload", { hash: "#practise" }, async (tab) => {
  const isDark = () =>
    tab.page.evaluate(
      () => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128,
    );
  assert.ok(!(await isDark()));
  await tab.fill("Theme", "dark");
  await tab.reload();
  assert.ok(await isDark());
});

onPage("every page fits a phone, with a name for each control", { size: PHONE }, async (tab) => {
  const overflowAt = (size) => {
    document.documentElement.style.fontSize = size;
    return document.documentElement.scrollWidth - innerWidth;
  };
  await tab.press("Match", "At every score", "The map of rolls");
  await tab.fill("Dice", "62");
  for (const name of ["Position", "Review", "Practise", "Gammons", "Tables", "Lab", "Handbook"]) {
    await tab.press(name);
    if (name === "Lab")
      await tab.press("More of term 1", "Shape the formula", "Words for the card");
    if (name === "Practise") await tab.press("Start");
    for (const size of ["200%", ""])
      assert.ok((await tab.page.evaluate(overflowAt, size)) <= 0, `${name}, with text at ${size}`);
    const nameless = (controls) =>
      controls
        .filter((it) => !(it.ariaLabel || it.labels?.length || it.textContent))
        .map((it) => it.outerHTML);
    assert.deepEqual(await tab.page.$$eval("a, button, input, select, textarea", nameless), []);
  }
  const book = await tab.page.$eval(
    ".book",
    ({ shadowRoot }) => shadowRoot.querySelector("h1").innerText,
  );
  assert.match(book, /handbook/);
  // The handbook is measured for its own fonts, and a wider one would overflow.
  await tab.page.evaluate(() => document.fonts.ready);
  assert.equal(await tab.page.$eval(".paper", (it) => it.scrollWidth - it.clientWidth), 0);
});
