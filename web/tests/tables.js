import assert from "node:assert/strict";

import { PHONE, onPage } from "./harness.js";
import { printed } from "./native.js";

onPage("the reference tables are the command line's", { hash: "#tables" }, async (tab) => {
  await tab.press("Pips");
  await tab.fill("White's pips", "1");
  assert.equal(
    await tab.download("Save as CSV", "takes-money.csv"),
    printed("table", "takes", "--pips", "1-20", "--csv"),
  );
});

onPage(
  "a table keeps its headings in sight, and names its score",
  { hash: "#tables", size: [PHONE[0], 500] },
  async (tab) => {
    await tab.press("Match");
    await tab.fill("White needs", "3");
    assert.match(
      await tab.download("Save as CSV", "rolls-3-away-7-away.csv"),
      /,game\n.*,3-away 7-away\n/,
    );
    await tab.control("Save rolls-3-away-7-away.png");
    await tab.press("Money", "Pips");
    await tab.page.$eval(".tables .headed", (box) => {
      box.scrollIntoView({ block: "center" });
      box.scrollTo(box.scrollWidth, box.scrollHeight);
      box.classList.add("scrolled");
      if (box.scrollTop === 0) throw new Error("the table is too short for this test");
    });
    assert.ok(
      await tab.isInSight(
        ".scrolled :is(thead, tr:last-child) :is(th, td):is(:first-child, :last-child)",
      ),
    );
  },
);
