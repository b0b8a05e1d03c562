import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { POSITION_FIELD as FIELD } from "./browser.js";
import { LAPTOP, PHONE, assertSame, onPage } from "./harness.js";
import { file, pipple, refusal } from "./native.js";

const RACE = "XGID=-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10";
const CONTACT = "mNvgATCMZ/ABMA";
const GAMMON = ["3:2 2:3 1:3", "12:1 9:1 8:1 6:5 5:4 4:3"];
const board = async (tab) => (await tab.all(".board", "aria-label"))[0];

onPage("a race has its verdict, chances, rule and plays", { hash: "#XGID=-A--E%" }, async (tab) => {
  await tab.shows("[role=alert]", "is not a position");
  await tab.enter(`What would you do?\n${RACE}\nX:Ann O:Bob`);
  await tab.shows(".verdict", "Double, take estimated");
  await tab.shows(".chances", "White wins 66.5%");
  await tab.shows(".effective", "White 27 9.57 36.57 exactly");
  await tab.shows("", "The pocket rule");
  await tab.fill("Dice", "62");
  await tab.press("6/off 4/2");
  assert.match(await board(tab), /White: 4 on 4, 1 on 2, 1 on 1, 9 off\./);
  await tab.press("Back to the position");
  assert.match(await board(tab), /White: 1 on 6, 5 on 4, 1 on 1, 8 off\./);
  await tab.fill("Dice", "");
  await tab.press("Swap sides");
  assert.equal(await tab.hash(), `#${pipple("eval", RACE, "--quick", "--swap").xgid}`);
  const saved = file("tests/fixtures/redouble.xgp");
  await tab.upload("Open a file", { "a.xgp": readFileSync(saved) });
  await tab.until(
    (hash) => location.hash === hash,
    `#${pipple("eval", saved, "--quick").xgid}&met=kazaross`,
  );
});

onPage("a bad paste or score is refused, and stays as typed", { hash: `#${RACE}` }, async (tab) => {
  for (const text of ["<b>hello</b> there you", RACE.replace("E", "P")]) {
    await tab.enter(text);
    assert.deepEqual(await tab.all(".paste [role=alert]", "textContent"), [refusal("eval", text)]);
    assert.equal(await tab.property(FIELD), text);
    await tab.shows(".verdict", "This is still the position before: Double, take");
  }
  await tab.fill(FIELD, "90 10");
  await (await tab.control(FIELD)).evaluate((field) => field.blur());
  await (await tab.control(FIELD)).click();
  await tab.page.keyboard.press("0");
  assert.equal(await tab.property(FIELD), "90 100");
  await tab.press("Match");
  await tab.fill("White needs", "99");
  await tab.shows("[role=alert]", "99");
  assert.equal(await tab.property("White needs"), "99");
});

onPage("the address holds the position and the game", { hash: `#${RACE}` }, async (tab) => {
  await tab.press("Match");
  await tab.fill("White needs", "1");
  await tab.press("Post-Crawford");
  await tab.fill("Cube", "Black owns 2");
  await tab.fill("Dice", "62");
  const flags = "--quick --away 1 7 --post-crawford --cube 2 --owner opponent --dice 62";
  const hash = `#${pipple("eval", RACE, ...flags.split(" ")).xgid}&met=kazaross`;
  await tab.reload();
  assert.equal(await tab.property("White needs"), "1");
  await tab.shows(".verdict", "Play 6/off 4/2");
  await tab.press("Practise", "Position");
  assert.equal(await tab.hash(), hash);
});

onPage(
  "the men are set by pointer and by keyboard",
  { size: PHONE, hash: `#${RACE}` },
  async (tab) => {
    const spot = (point) => tab.page.$(`[aria-label="Point ${point}"]`);
    const tap = async (point, level) => {
      const { height } = await (await spot(point)).boundingBox();
      const depth = ((level - 0.5) * height) / 5.7;
      await (
        await spot(point)
      ).click({ offset: { x: 10, y: point <= 12 ? height - depth : depth } });
    };
    await tab.press("Clear");
    await tap(6, 3);
    await tap(6, 3);
    await tab.press("Black");
    await tap(24, 1);
    // Only 33, 44, 55 and 66 take two men off the 6-point.
    await tab.shows(".chances", "White wins 11.11%");

    await tab.press("Clear", "White");
    await (await spot(6)).evaluate((point) => point.focus());
    for (const key of ["9", "ArrowRight", "5", "ArrowUp"]) await tab.page.keyboard.press(key);
    await tab.shows(".effective", "White 84");
    await tab.page.keyboard.press("ArrowUp");
    await tab.shows("[role=alert]", "15");
    assert.match(await board(tab), /White: 9 on 6, 7 on 5\./);
  },
);

onPage("contact is counted step by step", { size: PHONE, hash: `#${CONTACT}` }, async (tab) => {
  const expected = pipple("count", CONTACT);
  assertSame((await tab.analysis()).count, expected, "count");
  await tab.shows(".verdict", "Black leads by 3 pips");
  await (await tab.control("1. The position")).click();
  await tab.settled();
  assert.ok(await tab.isInSight(".board, .walk"));
  assert.equal((await tab.all(".board .groove")).length, 30);
  while (!(await tab.text(".walk")).includes("Count what is left")) await tab.press("Following");
  assert.equal((await tab.all(".board .groove")).length, expected.men_left);
  await tab.press("Following");
  assert.match(
    await tab.text(".walk"),
    new RegExp(`White has .* = ${expected.roller_pips}, .* = ${expected.opponent_pips}\\.`),
  );
});

onPage(
  "the score and the typical boards outlive what used to lose them",
  { hash: `#${RACE}` },
  async (tab) => {
    await tab.press("Match");
    await tab.fill("White needs", "3");
    await tab.fill("Black needs", "5");
    await tab.fill("Cube", "White owns 2");
    await tab.enter("90 100");
    await tab.shows(".verdict", "No redouble, take");
    await tab.press("Money", "Match");
    await tab.reload();
    await tab.shows(".verdict", "3-away 5-away, White owns a 2-cube.");
    await tab.shows(".verdict", "typical boards");
    for (const [width, height] of [LAPTOP, PHONE]) {
      await tab.page.setViewport({ width, height });
      assert.ok(await tab.isInSight(".verdict, .game"), `${width} wide`);
    }
    await tab.enter(RACE);
    await tab.shows(".verdict", "For money, cube centred.");
    assert.doesNotMatch(await tab.text(".verdict"), /typical/);
  },
);

onPage(
  "the rolls, the why, the gammon count and the table are eval's",
  { hash: `#${RACE}` },
  async (tab) => {
    await tab.press("The map of rolls");
    const { rolls } = pipple("eval", RACE, "--quick", "--rolls");
    assertSame((await tab.answer("rolls")).rolls, rolls, "rolls");
    assert.equal((await tab.all(".rolls td[title]")).length, 36);
    await tab.press("The map of rolls");
    await tab.fill("Dice", "21");
    const { plays } = pipple("eval", RACE, "--quick", "--dice", "21");
    await tab.press(plays[2].play);
    await tab.shows(".why thead", `${plays[0].play} ${plays[2].play}`);

    await tab.press("Match");
    await tab.upload("A match equity table", {
      "mine.xml": readFileSync(file("data/met/snowie.xml")),
    });
    await tab.settled();
    await tab.enter(GAMMON.join(" / "));
    const expected = pipple("eval", ...GAMMON, "--quick", "--away", "7", "7", "--met", "snowie");
    assertSame((await tab.analysis()).race.decision, expected.decision, "decision");
    await tab.shows("", "The gammon count");
  },
);

onPage(
  "the grid of scores, the cube's why and the shots are eval's",
  { hash: `#${RACE}` },
  async (tab) => {
    const { why, scores } = pipple("eval", RACE, "--quick", "--why", "--scores");
    await tab.press("Why, and how near it is");
    await tab.shows(".reasons", why.sentence.replace(/\bX\b/g, "White").replace(/\bO\b/g, "Black"));
    await tab.press("At every score");
    const letters = {
      "no-double": /^N/,
      "double-take": /\/T/,
      "double-pass": /\/P/,
      "cannot-double": /–/,
    };
    const cells = await tab.all(".scores button");
    assert.equal(cells.length, 72);
    scores
      .filter(({ away }) => away)
      .forEach(({ action }, at) => assert.match(cells[at], letters[action]));
    await tab.press(`5-away 3-away, own cube: ${cells[36 + 3 * 6 + 1]}`);
    await tab.shows(".verdict", "5-away 3-away, White owns a 2-cube.");
    assert.match(
      (await tab.all(".scores [aria-pressed=true]", "ariaLabel")).join(),
      /^5-away 3-away, own[^,]*$/,
    );

    // One man faces a blot six pips away, which 17 rolls hit.
    await tab.enter("XGID=-a-----A------------------:0:0:1:21:0:0:0:0:10");
    await tab.shows(".verdict", "White can hit with 17 rolls of 36.");
    await tab.shows(".details", "Black's shots");
  },
);

onPage(
  "a link carries its table, and leaves the receiver's alone",
  { hash: "#ag0AAPEJAAAAAA" },
  async (tab) => {
    await tab.press("Match");
    await tab.fill("White needs", "3");
    await tab.fill("Black needs", "5");
    const verdict = () => tab.text(".verdict h2");
    const receivers = await verdict();
    const own = { "mine.xml": readFileSync(file("data/met/snowie.xml")) };
    for (const choose of [
      () => tab.fill("Match equities", "snowie"),
      () => tab.upload("A match equity table", own),
    ]) {
      await choose();
      await tab.until(
        (before) => !document.querySelector(".verdict h2").innerText.startsWith(before),
        receivers.slice(0, 9),
      );
      await tab.settled();
      const senders = await verdict();
      await tab.press("Copy a code to share");
      const [code] = await tab.all(".shared code");
      assert.match(code, /^pipple#XGID=/);
      await tab.fill("Match equities", "kazaross");
      await tab.paste(code);
      await tab.shows(".game", "The link chose this table");
      await tab.reload();
      assert.equal(await verdict(), senders);
      await tab.press("Use my own");
      assert.equal(await verdict(), receivers);
    }
  },
);

onPage(
  "a refused ID can be finished, and nothing stale is kept",
  { hash: `#${RACE}` },
  async (tab) => {
    const limited = RACE.replace(/10$/, "1");
    await tab.paste(limited.slice(0, 20));
    await tab.press("Match");
    await tab.shows(".paste [role=alert]", "is not a position");
    await tab.paste(limited.slice(20));
    await tab.shows(".verdict", "For money, cube centred, with no cube above 2.");
    await tab.press("Jacoby");
    assert.match(await tab.hash(), /:1$/);
    await tab.press("No cube above 2");
    assert.match(await tab.hash(), /:10$/);

    await tab.paste("no position");
    await tab.paste("90 100");
    await tab.shows(".verdict", "typical boards");
    assert.equal(await tab.property(FIELD), "90 100");
    await tab.press("Clear");
    assert.deepEqual([await tab.hash(), await tab.property(FIELD)], ["#position", ""]);
  },
);

/** Runs in the page: the first map of rolls never comes. */
function holdUpRolls() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (!window.isHeldUp && message.request?.includes('"ask":"rolls"'))
      window.isHeldUp = this.isStuck = true;
    if (!this.isStuck) postMessage.call(this, message);
  };
}

onPage(
  "the map of rolls is dropped with its position",
  { hash: `#${RACE}`, prepare: holdUpRolls },
  async (tab) => {
    await (await tab.control("The map of rolls")).click();
    await tab.until(() => window.isHeldUp);
    await tab.enter("6:1 / 1:1");
    await tab.shows(".rolls", "+1.00");
  },
);
