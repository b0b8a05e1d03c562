// The Lab loses nothing.

import assert from "node:assert/strict";

import { onPage } from "./harness.js";
import { printed, races } from "./native.js";

const HASH = { hash: "#lab" };
/** All that the study's fields hold, and what it comes to. */
const state = async (tab) => [
  await tab.all(".tool:not([hidden]) .study :is(input:not([type]), select)", "value"),
  await tab.text(".headline"),
];

onPage(
  "a change there and back leaves the study as it was, as does Undo",
  { ...HASH, isLong: true },
  async (tab) => {
    const article = await state(tab);
    for (const [list, there, back] of [
      ["In", "pips", "pipples"],
      ["Estimate", "sd", "rolls"],
      ["Positions", "play", ""],
      ["Positions", "/family", ""],
    ]) {
      await tab.fill(list, there);
      assert.notDeepEqual(await state(tab), article, list);
      await tab.fill(list, back);
      assert.deepEqual(await state(tab), article, list);
    }
    await tab.press("Men outside too");
    const outside = await state(tab);
    assert.deepEqual(outside[0].slice(3), article[0].slice(3));
    await tab.press("Undo");
    await tab.reload();
    assert.deepEqual(await state(tab), article);
    await tab.press("Redo");
    assert.deepEqual(await state(tab), outside);
  },
);

onPage(
  "the device keeps the file, the filter, the words and a half-typed term",
  HASH,
  async (tab) => {
    const csv = { "mine.csv": `gnubg_id\n${races(900).join("\n")}` };
    await tab.upload("Files of positions", csv);
    await tab.shows(".details", "mine.csv");
    await tab.press("Words for the card", "More of term 8");
    await tab.fill("Title", "My count");
    await tab.fill("Words of term 8", "my holes");
    await tab.fill("Term 8", "z + 1");
    const fitted = await state(tab);
    assert.match(await tab.download("Save card.svg", "card.svg"), /My count[^]*my holes/);
    await tab.reload();
    await tab.upload("Files of positions", csv);
    await tab.until(() => window.talk.filter(({ ask }) => ask === "fit").length === 2);
    await tab.settled();
    assert.deepEqual(await state(tab), fitted);

    await tab.press("Add a term");
    for (const text of ["ma", "max(p1 -"]) await tab.fill("Term 10", text);
    await tab.reload();
    await tab.press("Gammons");
    await tab.reload();
    await tab.press("Lab");
    assert.equal(await tab.property("Term 10"), "max(p1 -");
    await tab.press("Undo", "Undo");
    assert.deepEqual(await state(tab), fitted);
  },
);

onPage("a link holds any name, and another tab's study is not written over", HASH, async (tab) => {
  await tab.press("Add a term");
  await tab.fill("Name of term 10", "pips squared");
  await tab.fill("Term 10", "pips * pips");
  await tab.press("Remove grouping 2", "Copy a code to share");
  const [[code], verdict] = [await tab.all(".shared code"), await tab.text(".judged")];

  // This link is as version 0.2.0 made them.
  const study = printed("fit", "--add", "a=p1 > 2", "--add", "b=p2 > 2", "--print-study");
  const other = await tab.another(`#lab&${new URLSearchParams({ study, new: "a b" })}`);
  await other.shows(".judged", "`b`");
  await other.press("Position");
  await other.paste(code);
  await other.shows(".judged", verdict);
  assert.deepEqual(await other.all(".groupings input", "value"), ["men % 2"]);
  await other.fill("Filter", "men == 3");

  await tab.page.bringToFront();
  await tab.fill("Filter", "men == 4");
  await tab.press("Undo");
  assert.equal(await tab.property("Filter"), "men == 3");
});
