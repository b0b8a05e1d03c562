import assert from "node:assert/strict";

import { onPage } from "./harness.js";
import { wrongPass } from "./matches.js";

const RACE = "XGID=-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10";
const footer = (tab, text) =>
  tab.until((text) => document.querySelector("footer").innerText.includes(text), text);

/** Stores what version 0.2.0 did, as it did. */
async function storeAsReleased(match, race) {
  const tally = { asked: 2, right: 1, seconds: 9, recent: [], missed: [{ id: race, due: 5 }] };
  const game = {
    id: null,
    away: ["6", "2"],
    post_crawford: false,
    cube: 1,
    owner: null,
    jacoby: false,
    beavers: false,
  };
  const stored = {
    "practise.cube": { version: 1, tally },
    player: { names: ["Bob"] },
    table: { name: "snowie", text: "" },
    gammons: { game, length: 9, figure: "price" },
    theme: "dark",
  };
  for (const [key, value] of Object.entries(stored))
    localStorage.setItem(`pipple.${key}`, JSON.stringify(value));
  const opening = indexedDB.open("pipple", 1);
  opening.onupgradeneeded = () =>
    opening.result
      .createObjectStore("matches", { keyPath: "name" })
      .add({ name: "é.mat", bytes: new TextEncoder().encode(match) });
  await new Promise((done) => (opening.onsuccess = done));
  opening.result.close();
}

async function forgetEverything() {
  localStorage.clear();
  for (const name of ["pipple", "pipple.lab"])
    await new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done));
}

async function checkStored(tab) {
  await tab.press("Review");
  await tab.shows(".mistakes", "é.mat");
  await tab.press("Practise");
  await tab.fill("Drill", "cube");
  await tab.shows(".record", "1 of 2");
  await tab.shows(".due", "1 in The cube");
  await tab.press("Gammons");
  const settings = [
    tab.property("You need"),
    tab.property("Match equities"),
    tab.property("Theme"),
  ];
  assert.deepEqual(await Promise.all(settings), ["6", "snowie", "dark"]);
  await tab.press("Review");
  assert.equal(await tab.property("Player"), "Bob");
}

onPage(
  "what a release stored opens, and all of it goes through a backup",
  { hash: "#practise" },
  async (tab) => {
    await tab.page.evaluate(storeAsReleased, wrongPass("Zoë", "Bob"), RACE);
    await tab.reload();
    await checkStored(tab);
    await tab.press("Lab");
    await tab.upload("Files of positions", { "mine.csv": "position\n6:1\n" });
    await tab.control("Forget this file");
    await tab.fill("Filter", "men > ");
    await footer(tab, "not yet saved");
    const backup = await tab.download("Save everything", "pipple-backup-2");
    await footer(tab, "last saved them to a file today");

    await tab.press("Practise");
    await tab.page.evaluate(forgetEverything);
    await tab.reload();
    for (const [text, refusal] of [
      [backup.slice(0, -9), "or it is damaged"],
      [backup.replace('"base64":"', '"base64":"*'), "or it is damaged"],
      ['{"pipple_backup":2}', "a later pipple saved this"],
    ]) {
      await tab.upload("Load a saved file", { [`${text.length}.json`]: text });
      await footer(tab, `${text.length}.json: `);
      await footer(tab, refusal);
    }
    assert.equal(await tab.page.evaluate(() => localStorage.length), 0);
    await tab.upload("Load a saved file", { "backup.json": backup });
    await footer(
      tab,
      "Loaded 1 match file, 2 answers in the drills, the Lab's study and your settings.",
    );
    await checkStored(tab);
    await tab.press("Lab");
    await tab.control("Forget this file");
    assert.equal(await tab.property("Filter"), "men > ");
  },
);
