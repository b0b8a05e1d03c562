// The built file as a whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { BUILT, script, style } from "../scripts/sources.js";
import { assertSame, onPage } from "./harness.js";
import { pipple, races } from "./native.js";

const html = readFileSync(BUILT, "utf8");

test("it is under 4 MB, and names none of its builder's folders", () => {
  assert.ok(Buffer.byteLength(html) < 4e6);
  const engine = gunzipSync(Buffer.from(/id="engine"[^>]*>([^<]+)/.exec(html)[1], "base64"));
  assert.doesNotMatch(engine.toString("latin1"), /\/(root|home|Users|tmp)\/[\w./-]+/);
});

test("it holds today's script and styles: if not, run web/build.sh", () => {
  assert.ok(html.includes(script) && html.includes(style));
});

onPage("its answers are those of eval --quick: if not, run web/build.sh", {}, async (tab) => {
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
    assertSame((await tab.answer("position")).race, expected, id);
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
