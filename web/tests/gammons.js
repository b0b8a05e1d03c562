import assert from "node:assert/strict";

import { PHONE, onPage } from "./harness.js";
import { pipple, refusal } from "./native.js";

const HASH = { hash: "#gammons" };

onPage("the prices are gammon's, and a cell chooses its score", HASH, async (tab) => {
  await tab.press("Money");
  const live = (100 * pipple("gammon", "price", "--money").live_take_point).toFixed(1);
  assert.match(await tab.text(".sides"), /^Your gammon price 0.500 /);
  await tab.shows(".sides", `Take point about ${live}%, or 25.0% with a dead cube`);
  await tab.fill("Cube", "2");
  const { prices } = pipple("gammon", "table", "--cube", "2");
  assert.deepEqual(
    await tab.all(".heat button"),
    prices.map(({ price }) => price.toFixed(2)),
  );
  const expected = pipple("gammon", "price", "--away", "6", "3", "--cube", "2");
  await tab.press(`You need 6, he needs 3: ${expected.price.toFixed(2)}`);
  await tab.shows(".sides", `Your gammon price ${expected.price.toFixed(3)}`);
  await tab.shows(".sides", `His gammon price ${expected.opponent_price.toFixed(3)}`);
  await tab.fill("You need", "70");
  await tab.shows("[role=alert]", refusal("gammon", "price", "--away", "70", "3").slice(1, 30));
});

onPage(
  "the score outlives a reload, and all agree on Crawford",
  { ...HASH, size: PHONE },
  async (tab) => {
    const price = (...flags) => pipple("gammon", "price", "--away", "3", "1", ...flags).price;
    await tab.fill("You need", "3");
    await tab.fill("He needs", "1");
    await tab.fill("Match to", "15");
    await tab.press("Post-Crawford", "Money", "Match");
    await tab.reload();
    await tab.shows(".sides", price("--post-crawford").toFixed(3));
    await tab.shows(".map", "it is post-Crawford");
    assert.deepEqual(await tab.all(".heat [aria-pressed=true]"), [
      price("--post-crawford").toFixed(2),
    ]);
    const { live_price } = pipple("gammon", "price", "--away", "3", "1", "--post-crawford");
    await tab.shows(".sides", `With a live cube, about ${live_price.toFixed(2)}`);
    assert.ok(await tab.isInSight(".sides"));
    // The map has scores with a player 1-away, whatever score is set.
    await tab.fill("He needs", "2");
    await tab.press("Post-Crawford");
    await tab.shows(".map", "it is the Crawford game");
    await tab.fill("Cube", "2");
    assert.ok(await tab.property("Post-Crawford", "checked"));

    await tab.page.$eval(".heat tbody td:last-child", (cell) =>
      cell.scrollIntoView({ block: "center", inline: "end" }),
    );
    assert.ok(await tab.isInSight(".heat tbody tr:first-child > :is(:first-child, :last-child)"));
  },
);
