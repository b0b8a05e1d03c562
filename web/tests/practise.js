import assert from "node:assert/strict";

import { onPage } from "./harness.js";
import { pipple } from "./native.js";

const HASH = { hash: "#practise" };
const RACE = "XGID=-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10";
const dealt = async (tab) => (await tab.answer("deal")).id;
const store = (tab, drill, text) =>
  tab.page.evaluate((...it) => localStorage.setItem(...it), `pipple.practise.${drill}`, text);

/** Answers the lead, too high by `error`. */
async function giveLead(tab, error) {
  const lead = pipple("count", await dealt(tab)).lead + error;
  await tab.fill("Pips", String(Math.abs(lead)));
  await tab.press(lead < 0 ? "Black leads" : "White leads");
}

/** Starts a drill on one position, by storing it as missed in a record of version 1. */
async function startWith(tab, drill, id) {
  const tally = `{"asked":2,"right":1,"seconds":9,"recent":[{"right":true,"seconds":4},{"right":false,"seconds":5}],"missed":[{"id":"${id}","due":0}]}`;
  await store(tab, drill, `{"version":1,"tally":${tally}}`);
  await tab.fill("Drill", drill);
  await tab.press("Start");
}

onPage("a missed lead is worked, outlives a reload and comes back", HASH, async (tab) => {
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
  assert.doesNotMatch(await tab.text(".record"), /come back/);
});

onPage("effective pips are right within one, and an error is priced", HASH, async (tab) => {
  // One man on the 6-point is off at once with 3 rolls in 4, which makes 1.25 × 49/6 = 10.21 pips.
  // Two such sides tie with (3/4)² + (1/4)² = 62.5%, and an error of half a roll is worth half that.
  await startWith(tab, "epc", "6:1");
  await tab.fill("Effective pips", "many", "Enter");
  await tab.shows("[role=alert]", "a number of pips");
  await tab.fill("Effective pips", "14.29", "Enter");
  await tab.shows(".ask", "off by 4.1, which is worth about 31.2%");
  await tab.press("Next");
  const { epc } = pipple("eval", await dealt(tab)).roller;
  await tab.fill("Effective pips", (epc + 0.9).toFixed(2).replace(".", ","), "Enter");
  await tab.shows(".ask", "✓ Right");
  await tab.shows(".record", "2 of 4");
});

onPage("a wrong pass costs what eval says", HASH, async (tab) => {
  await startWith(tab, "cube", RACE);
  await tab.press("Double, pass");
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
    ['{"version":2}', true, "Next"],
  ]) {
    await store(tab, "lead", stored);
    await tab.press(button);
    await giveLead(tab, 0);
    await tab.shows(".record", "1 of 1");
    const kept = await tab.page.evaluate(() => localStorage.getItem("pipple.practise.lead"));
    assert.equal(kept === stored, isLeft);
  }
});
