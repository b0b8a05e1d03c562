import assert from "node:assert/strict";

import { PHONE, onPage } from "./harness.js";
import { pipple } from "./native.js";

const HASH = { hash: "#practise" };
const RACE = "XGID=-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10";
/** The gammon count is far from the truth here. */
const MISCOUNTED = "XGID=-BB---EAA-BA-A-------bca--:0:0:1:00:0:0:0:0:10";
const dealt = async (tab) => (await tab.answer("deal")).id;
const store = (tab, drill, text) =>
  tab.page.evaluate((...it) => localStorage.setItem(...it), `pipple.practise.${drill}`, text);

/** Answers the lead, too high by `error`. A right answer is given by Enter. */
async function giveLead(tab, error) {
  const lead = pipple("count", await dealt(tab)).lead + error;
  await tab.fill("Pips", String(error ? Math.abs(lead) : lead), error ? undefined : "Enter");
  if (error) await tab.press(lead < 0 ? "Black leads" : "White leads");
}

/** Starts a drill on one position, by storing it as missed in a record of version 1. */
async function startWith(tab, drill, id) {
  const tally = `{"asked":2,"right":1,"seconds":9,"recent":[{"right":true,"seconds":4},{"right":false,"seconds":5}],"missed":[{"id":"${id}","due":0}]}`;
  await store(tab, drill, `{"version":1,"tally":${tally}}`);
  await tab.fill("Drill", drill);
  await tab.press("Start");
}

/** Runs in the page: its date is as many days ahead as the test has stored. */
function timeTravel() {
  window.Date = class extends Date {
    constructor() {
      super(Date.now() + 86_400_000 * Number(localStorage.getItem("days")));
    }
  };
}

onPage(
  "a missed lead is worked, and comes back over days",
  { ...HASH, prepare: timeTravel },
  async (tab) => {
    await tab.press("Start");
    const missed = await dealt(tab);
    assert.doesNotMatch(await tab.text(), /[1-9]\d* pips/);
    await giveLead(tab, 2);
    for (const text of ["Not quite", "off by 2", "Count what is left"]) await tab.shows("", text);
    await tab.reload();
    for (const button of ["Start", "Next", "Next"]) {
      await tab.press(button);
      await giveLead(tab, 0);
      await tab.shows(".ask", "✓ Right");
    }
    await tab.press("Next");
    assert.equal(await dealt(tab), missed);
    await giveLead(tab, 0);
    await tab.shows(".record", "4 of 5 80%");
    await tab.shows(".record", "1 missed problem will come back tomorrow.");
    for (const [day, next] of [
      [1, "in 3 days"],
      [4, "in 7 days"],
      [11, "in 21 days"],
      [32, ""],
    ]) {
      assert.deepEqual(await tab.all(".due"), []);
      await tab.page.evaluate((day) => localStorage.setItem("days", day), day);
      await tab.press("Gammons", "Practise");
      await tab.shows(".due", "1 in The lead");
      await tab.press("Next");
      assert.equal(await dealt(tab), missed);
      await giveLead(tab, 0);
      assert.equal(/come back ([^.]*)/.exec(await tab.text(".record"))?.[1] ?? "", next);
    }
  },
);

onPage("effective pips are right within one, and an error is priced", HASH, async (tab) => {
  // One man on the 6-point is off at once with 3 rolls in 4, which makes 1.25 × 49/6 = 10.21 pips.
  // Two such sides tie with (3/4)² + (1/4)² = 62.5%, and an error of half a roll is worth half that.
  await startWith(tab, "epc", "6:1");
  await tab.fill("Effective pips", "many", "Enter");
  await tab.shows("[role=alert]", "a number of pips");
  await tab.fill("Effective pips", "14.29", "Enter");
  await tab.shows(
    ".ask",
    "off by 4.1. In an even race this long, that moves the winning chance by about 31.2%",
  );
  // Seret's formula is not meant for one man.
  assert.doesNotMatch(await tab.text(), /Seret/);
  assert.match(await tab.text(".details"), /are \d+\.\d effective pips, against the true 10\.2\./);
  await tab.press("Next");
  const { epc } = pipple("eval", await dealt(tab)).roller;
  await tab.fill("Effective pips", (epc + 0.9).toFixed(2).replace(".", ","), "Enter");
  await tab.shows(".ask", "✓ Right");
  await tab.shows(".record", "2 of 4");
});

onPage("a wrong pass costs what eval says", HASH, async (tab) => {
  await startWith(tab, "cube", RACE);
  // The clock stops while another page is shown.
  await tab.press("Gammons");
  const clock = () => tab.page.$eval("[role=timer]", (timer) => timer.textContent);
  const before = await clock();
  await new Promise((later) => setTimeout(later, 1200));
  assert.equal(await clock(), before);
  await tab.press("Practise", "Double, pass");
  const cost = 1 - pipple("eval", RACE).decision.double_take;
  await tab.shows(".ask", `gives up ${cost.toFixed(3)}`);
  await tab.shows("", "The pocket rule");
});

function blockStorage() {
  for (const name of ["localStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  }
}

onPage("it works where storage is blocked", { ...HASH, prepare: blockStorage }, async (tab) => {
  for (const button of ["Start", "Next"]) {
    await tab.press(button);
    await giveLead(tab, 0);
  }
  await tab.shows(".record", "2 of 2");
  await tab.shows(".record", "will not keep it");
});

onPage("a damaged record is replaced, and a later version's is left alone", HASH, async (tab) => {
  for (const [stored, isLeft, button] of [
    ["{", false, "Start"],
    ['{"version":1,"tally":{"asked":"x"}}', false, "Next"],
    ['{"version":3}', true, "Next"],
  ]) {
    await store(tab, "lead", stored);
    await tab.press(button);
    await giveLead(tab, 0);
    await tab.shows(".record", "1 of 1");
    const kept = await tab.page.evaluate(() => localStorage.getItem("pipple.practise.lead"));
    assert.equal(kept === stored, isLeft);
  }
});

onPage("a play is graded as eval ranks it, and a gammon by its chance", HASH, async (tab) => {
  await tab.fill("Drill", "play");
  await tab.press("Start");
  const { id, plays } = await tab.answer("deal");
  const ranked = pipple("eval", id, "--quick").plays.map(({ play }) => play);
  assert.ok(plays.length > 1);
  await tab.press(plays.find(({ play }) => play === ranked[0]).play, "Answer");
  await tab.shows(".ask", "✓ Right");

  await tab.fill("Drill", "gammon");
  await tab.press("Start");
  const { chances, gammon_count } = pipple("eval", await dealt(tab), "--quick");
  const percent = 100 * Math.max(chances.gammon, chances.lose_gammon);
  const isCountHigh = 100 * gammon_count.chance > percent;
  await tab.fill(
    "Percent",
    (percent + ((percent < 20 || !isCountHigh) && percent <= 80 ? 20 : -20)).toFixed(1),
    "Enter",
  );
  await tab.shows(".ask", "off by 20 points");
  await tab.shows(".details", "The gammon count");
});

onPage(
  "the gammon count's own answer is right, and a second Enter skips nothing",
  HASH,
  async (tab) => {
    const { chances, gammon_count } = pipple("eval", MISCOUNTED, "--quick");
    const count = Math.round(100 * gammon_count.chance);
    assert.ok(Math.abs(count - 100 * Math.max(chances.gammon, chances.lose_gammon)) > 11);
    await startWith(tab, "gammon", MISCOUNTED);
    await tab.fill("Percent", String(count));
    await (
      await tab.control("Percent")
    ).evaluate(async (field) => {
      field.focus();
      field.form.requestSubmit();
      while (!document.querySelector(".truth")) await new Promise(requestAnimationFrame);
      await new Promise((later) => setTimeout(later, 150));
      // This is what Enter does to a button that has the keyboard.
      document.activeElement.click();
    });
    await tab.settled();
    await tab.shows(".ask", "✓ Right");
    await tab.shows(".ask", `The count says ${count}%`);
    await tab.until(() => document.activeElement.textContent === "Next");
  },
);

onPage(
  "a double press answers nothing unseen, and forgets nothing",
  { ...HASH, size: PHONE },
  async (tab) => {
    await startWith(tab, "cube", RACE);
    await tab.press("Double, take");
    // The second press lands on whatever has taken the first control's place.
    const pressTwice = (name, second) =>
      tab.control(name).then((first) =>
        first.evaluate(async (first, second) => {
          first.scrollIntoView({ block: "center" });
          const { x, y } = first.getBoundingClientRect();
          const [one, two] = [1, 2].map(
            (detail) =>
              new MouseEvent("click", {
                detail,
                clientX: x + 9,
                clientY: y + 9,
                bubbles: true,
                cancelable: true,
              }),
          );
          first.dispatchEvent(one);
          const find = () =>
            [...document.querySelectorAll("button")].find((it) => it.textContent === second);
          while (!find() || document.querySelector(".ask[aria-busy=true]"))
            await new Promise(requestAnimationFrame);
          find().dispatchEvent(two);
        }, second),
      );
    await pressTwice("Next", "No double, take");
    await tab.settled();
    await tab.shows(".ask", "Double? Take?");
    await tab.shows(".record", "2 of 3");

    const problem = await tab.all(".board", "aria-label");
    await tab.fill("Drill", "lead");
    await tab.fill("Drill", "cube");
    assert.deepEqual(await tab.all(".board", "aria-label"), problem);

    await tab.page.waitForFunction(
      (then) => performance.now() > then + 600,
      {},
      await tab.page.evaluate(() => performance.now()),
    );
    await (await tab.control("Forget this record")).click({ count: 2 });
    await tab.shows(".record", "2 of 3");
    await tab.press("Yes, forget this record");
    assert.deepEqual(await tab.all(".record"), []);
  },
);
