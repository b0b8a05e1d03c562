import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { assertSame, onPage } from "./harness.js";
import { file, pipple } from "./native.js";

const HASH = { hash: "#review" };
const MATCH = file("tests/fixtures/matches/self-play.mat");

/** The first player wins with 19 rolls of 36, so the pass costs 1 - 2 × 2/36. */
const wrongPass = (doubler, passer) =>
  `0 point match\nGame 1\n${doubler} : 0  ${passer} : 0\n; Set Pos=--A--A------------------a-/0\n1) Doubles => 2  Drops`;

async function choose(tab, files) {
  await tab.upload("Choose match files", files);
  await tab.settled();
}

onPage("it finds what pipple review does, and saves the CSV", HASH, async (tab) => {
  await choose(tab, { "self-play.mat": readFileSync(MATCH) });
  const expected = pipple("review", MATCH);
  await tab.shows("", expected.scope);
  const found = await tab.answer("finish");
  assertSame(found.players, expected.players, "players");
  assert.deepEqual(
    found.mistakes.map(({ sentence }) => sentence),
    expected.mistakes.map((index) => expected.decisions[index].sentence),
  );
  const csv = await tab.download("Save every decision as CSV", "decisions.csv");
  assert.equal(csv.trim().split("\n").length, expected.decisions.length + 1);
});

onPage("names from files stay text, and a bad file costs no other", HASH, async (tab) => {
  await choose(tab, { "<i>a.mat": wrongPass("Mr X", "<img src=x>"), "notes.txt": "milk, eggs" });
  await tab.shows(".mistakes", "Mr X (White, 7 pips) against <img src=x> (Black, 1 pip");
  await tab.shows(".mistakes", "passed. Right was to take. That cost 0.889");
  await tab.shows(".mistakes", "<i>a.mat");
  await tab.shows("", "notes.txt");
  assert.deepEqual(await tab.all(":is(img, i)"), []);
  await tab.press("Open in Position");
  await tab.shows(".chances", "White wins 52.78%");
});
