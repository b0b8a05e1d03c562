import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PHONE, assertSame, onPage } from "./harness.js";
import { add, wrongPass, wrongPlay } from "./matches.js";
import { file, pipple } from "./native.js";

const HASH = { hash: "#review" };
const MATCH = file("tests/fixtures/matches/self-play.mat");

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

  // A later visit grades nothing again, and has the same decisions to the last digit.
  const first = await tab.download("Save the decisions as CSV", "decisions.csv");
  assert.equal(first.trim().split("\n").length, expected.decisions.length + 1);
  await tab.reload();
  await tab.shows("", expected.scope);
  assert.equal(await tab.download("Save the decisions as CSV", "decisions.csv"), first);
  assert.deepEqual([await tab.asked("advance"), await tab.asked("findings")], [0, 0]);
  await add(tab, { "more.mat": wrongPass("Ann", "Bob") });
  await tab.shows(".mistakes", "Bob passed");
  await tab.press("Remove more.mat");
  await tab.shows("", expected.scope);
  assert.equal(await tab.asked("advance"), 1);
  assertSame(await tab.answer("findings"), found, "findings");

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
  await tab.press("Remove <i>a.mat", "Undo");
  await tab.shows("", "2 games in 2 files");

  await add(tab, { "b.mat": wrongPass("Ann", "Bob") });
  await tab.shows("", "3 games in 3 files");
  await tab.fill("Player", "<img src=x>");
  await tab.fill("Also known as", "Bob");
  await tab.press("Not also known as Bob");
  assert.deepEqual((await tab.answer("findings")).chosen, ["<img src=x>"]);
  await tab.press("Practise the cube");
  assert.equal(await tab.property("Drill"), "cube");
  await tab.press("Review", "The handbook on the cube");
  await tab.until(
    () =>
      Math.abs(
        document.querySelector(".book").shadowRoot.getElementById("cube").getBoundingClientRect()
          .top,
      ) < 2,
  );

  await tab.press("Review", "Remove <i>a.mat", "Remove b.mat");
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

/** Presses a button as soon as the progress bar says something. */
const pressAt = (tab, progress, button) =>
  tab.page.evaluate(
    (progress, button) => {
      const watcher = new MutationObserver(() => {
        if (!document.querySelector(".progress")?.textContent.includes(progress)) return;
        watcher.disconnect();
        document.querySelector(button).click();
      });
      watcher.observe(document.body, { childList: true, characterData: true, subtree: true });
    },
    progress,
    button,
  );

const many = (name) =>
  Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((number) => [`${name}${number}.mat`, wrongPass(name + number, "Bob")]),
  );

onPage("a Remove or a Cancel while files are read loses none of them", HASH, async (tab) => {
  await add(tab, { "first.mat": wrongPlay("Ann", "Bob") });
  await pressAt(tab, "Reading file 2", '[aria-label="Remove first.mat"]');
  await add(tab, many("a"));
  await tab.shows("", "6 games in 6 files");
  await pressAt(tab, "Reading file 2", ".progress button");
  await add(tab, many("b"));
  await tab.shows(".partial", "4 files are not yet added. 2 files are not yet reviewed.");
  await tab.shows("", "6 games in 6 files");
  await tab.press("Go on");
  await tab.shows("", "12 games in 12 files");
});

onPage("two tabs share their files, with no false warning", HASH, async (tab) => {
  const other = await tab.another("#review");
  await add(other, { "a.mat": wrongPass("Ann", "Bob") });
  await other.shows(".mistakes", "Bob passed");
  await tab.page.bringToFront();
  await add(tab, { "a.mat": wrongPlay("Ann", "Bob") });
  await tab.shows("", "2 games in 2 files");
  await tab.shows(".kept", "2 files, kept on this device");
});

onPage("my own mistakes are mine, and go on where they left off", HASH, async (tab) => {
  const dealt = async () => (await tab.answer("deal")).id;
  await add(tab, { "pass.mat": wrongPass("Ann", "Bob"), "play.mat": wrongPlay("Ann", "Bob") });
  await tab.shows("", "2 games in 2 files");
  await tab.fill("Player", "Bob");
  await tab.press("Practise");
  await tab.fill("Drill", "own");
  await tab.press("Start", "Double, pass");
  const bobs = await dealt();
  await tab.page.evaluate(() => {
    const record = JSON.parse(localStorage["pipple.practise.own"]);
    record.tally.repeats[0].day = 0;
    localStorage["pipple.practise.own"] = JSON.stringify(record);
  });
  await tab.fill("Player", "Ann");
  const anns = (await tab.answer("findings")).mistakes.map(({ xgid }) => xgid);
  assert.ok(anns.length === 2 && !anns.includes(bobs));
  assert.deepEqual(await tab.all(".due"), []);
  await tab.press("Next");
  assert.equal(await dealt(), anns[0]);
  await tab.press((await tab.all(".ask .fields button"))[0]);
  if (!(await tab.text(".truth"))) await tab.press("Answer");
  await tab.reload();
  await tab.press("Start");
  assert.equal(await dealt(), anns[1]);

  await tab.press("Review", "Remove play.mat", "Practise", "Start");
  await tab.shows("[role=alert]", "found no mistake of yours");
  await tab.fill("Player", "Bob");
  await tab.shows(".due", "1 in My own mistakes");
});

/** Runs in the page: no game is graded while `isHeldUp` is set. */
function holdUpGrading() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = async function (message) {
    while (window.isHeldUp && message.request?.includes('"ask":"advance"'))
      await new Promise(requestAnimationFrame);
    postMessage.call(this, message);
  };
}

onPage(
  "a review under way is waited for, and keeps a chosen player",
  { ...HASH, prepare: holdUpGrading },
  async (tab) => {
    const click = async (name) => (await tab.control(name)).evaluate((it) => it.click());
    await add(tab, { "pass.mat": wrongPass("Ann", "Bob") });
    await tab.shows(".mistakes", "Bob passed");
    await tab.press("Practise");
    await tab.fill("Drill", "own");
    await tab.press("Review");
    await tab.page.evaluate(() => (window.isHeldUp = true));
    await tab.upload("Add match files", { "play.mat": wrongPlay("Ann", "Bob") });
    await tab.shows(".progress", "Reviewing file 2 of 2");
    await (await tab.control("Player")).select("Ann");
    await click("Practise");
    await click("Start");
    await tab.shows("[role=alert]", "still being reviewed");
    assert.equal(await tab.property("Player"), "Ann");
    await tab.page.evaluate(() => (window.isHeldUp = false));
    await tab.settled();
    await tab.press("Start");
    assert.equal(await tab.asked("deal"), 1);
  },
);
