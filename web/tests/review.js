import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PHONE, assertSame, onPage } from "./harness.js";
import { file, pipple } from "./native.js";

const HASH = { hash: "#review" };
const MATCH = file("tests/fixtures/matches/self-play.mat");

const game = (left, right, position, turn) =>
  `0 point match\nGame 1\n${left} : 0  ${right} : 0\n; Set Pos=${position}/0\n1) ${turn}`;
/** The first player wins with 19 rolls of 36, so the pass costs 1 - 2 × 2/36. */
const wrongPass = (doubler, passer) =>
  game(doubler, passer, "--A--A------------------a-", "Doubles => 2  Drops");
/** He could have taken a man off. */
const wrongPlay = (player, other) =>
  game(player, other, "-A---AA-----------------c-", "61: 6/5 5/0");

async function add(tab, files) {
  await tab.upload("Add match files", files);
  await tab.settled();
}

onPage("it finds what pipple review does, for everyone and for one", HASH, async (tab) => {
  await add(tab, { "self-play.mat": readFileSync(MATCH) });
  const expected = pipple("review", MATCH);
  await tab.shows("", expected.scope);
  const found = await tab.answer("findings");
  assertSame(found.players, expected.players, "players");
  assertSame(found.themes, expected.themes, "themes");
  assert.deepEqual(
    found.mistakes.map(({ sentence }) => sentence),
    expected.mistakes.map((index) => expected.decisions[index].sentence),
  );
  const [name, { decisions }] = Object.entries(expected.players)[1];
  await tab.fill("Player", name);
  const csv = await tab.download("Save the decisions as CSV", "decisions.csv");
  assert.equal(csv.trim().split("\n").length, decisions + 1);
});

onPage("matches are added, kept and removed, and a bad file costs nothing", HASH, async (tab) => {
  await add(tab, { "<i>a.mat": wrongPass("Mr X", "<img src=x>") });
  await tab.shows(".mistakes", "Mr X (White, 7 pips) against <img src=x> (Black, 1 pip");
  await tab.shows(".mistakes", "passed, but should have taken. That cost 0.889");
  assert.deepEqual(await tab.all(":is(img, i)"), []);
  await tab.fill("Player", "Mr X");
  await add(tab, { "notes.txt": "milk, eggs" });
  await tab.shows("[role=alert]", "notes.txt");
  await add(tab, { "<i>a.mat": wrongPlay("Mr X", "Bob") });
  await tab.reload();
  await tab.shows("", "2 games in 2 files");
  assert.deepEqual(await tab.all(".kept bdi"), ["<i>a (2).mat", "<i>a.mat"]);
  assert.equal(await tab.property("Player"), "Mr X");
  await tab.press("Remove <i>a.mat");
  await tab.reload();
  await tab.shows("", "1 game in 1 file");
});

onPage(
  "a mistake opens with its play, leads back, and becomes a drill",
  { ...HASH, size: PHONE },
  async (tab) => {
    await tab.page.$eval(
      ".drop",
      (drop, text) => {
        // A script cannot drop a real folder, so this is one as the browser would describe it.
        const entries = [[{ name: "a.mat", file: (give) => give(new File([text], "a.mat")) }], []];
        const folder = {
          isDirectory: true,
          createReader: () => ({ readEntries: (give) => give(entries.shift()) }),
        };
        const dataTransfer = {
          items: [{ webkitGetAsEntry: () => folder, getAsFile: () => new File([], "folder") }],
        };
        drop.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
      },
      wrongPlay("Ann", "Bob"),
    );
    await tab.shows(".mistakes", "a.mat, game 1");
    const [{ made }] = (await tab.answer("findings")).mistakes;
    await tab.page.$eval(".mistakes li", (mistake) => mistake.scrollIntoView({ block: "center" }));
    await tab.settled();
    await tab.press("Open in Position");
    await tab.shows(".origin", `Ann in a.mat, game 1, move 1. The choice made: ${made}.`);
    await tab.shows(".plays", `${made}played`);
    await tab.press("Back to the review");
    assert.ok(await tab.isInSight(".mistakes li:first-child"));

    await tab.press("Practise");
    await tab.fill("Drill", "own");
    await tab.fill("Player", "Ann");
    await tab.press("Start", made, "Answer");
    await tab.shows(".ask", "Not quite");
    await tab.shows(".ask", "In a.mat, game 1");
  },
);

onPage("a cancel loses nothing", HASH, async (tab) => {
  await add(tab, { "first.mat": wrongPass("Ann", "Bob") });
  await tab.page.evaluate(() => {
    const watcher = new MutationObserver(() => document.querySelector(".progress button")?.click());
    watcher.observe(document.body, { childList: true, subtree: true });
    window.watcher = watcher;
  });
  await add(tab, { "second.mat": wrongPlay("Ann", "Bob"), "third.mat": readFileSync(MATCH) });
  await tab.shows(".partial", "leaves some games out");
  await tab.shows(".mistakes", "Bob passed");
  await tab.page.evaluate(() => window.watcher.disconnect());
  await tab.press("Review them all");
  await tab.shows("", "2 games in 2 files");
});
