import assert from "node:assert/strict";

import { PHONE, assertSame, onPage } from "./harness.js";
import { inFolder, pipple, printed, races } from "./native.js";

const HASH = { hash: "#lab" };
const fitted = async (tab) => (await tab.answer("fit")).fit;

onPage("the Lab's figures, files and link are those of pipple fit", HASH, async (tab) => {
  await tab.shows(".headline", "Seret");
  assert.equal((await tab.all(".worst .board")).length, 4);
  await tab.press("Add a term");
  await tab.fill("Term 10", "max(p1 - 2, oops)");
  await tab.shows(".terms > :last-child [role=alert]", "^");
  await tab.fill("Term 10", "p1 + p2");
  await tab.shows(".terms > :last-child [role=alert]", "collinear");
  await tab.fill("Term 10", "max(p1 - 2, 0)");

  const words = ["fit", "--add", "idea=max(p1 - 2, 0)"];
  const [found, expected] = [await fitted(tab), pipple(...words)];
  assert.equal(Object.keys(found.coefficients).length, 10);
  assertSame(found.coefficients, expected.coefficients, "coefficients");
  for (const figure of [expected.card.scores.rmse, expected.scores.seret.rmse])
    await tab.shows(".headline", figure.toFixed(2));
  await tab.shows(".details", expected.expressions.card);
  const bands = pipple(...words, "--by", "floor(pips / 10)").by.groups;
  const rows = await tab.all("tbody tr");
  for (const { value, rounded } of bands) {
    const row = rows.find((text) => text.startsWith(`${10 * value}–`));
    assert.ok(row?.includes(rounded.rmse.toFixed(2)), `${value}: ${row}`);
  }
  const tables = await tab.all("table");
  for (const grouping of ["men % 2", "gaps"]) {
    const { groups } = pipple(...words, "--by", grouping).by;
    const lines = groups.map(
      ({ value, rounded }) => `${value}\t.*\t${rounded.rmse.toFixed(2)}\t.*`,
    );
    assert.ok(
      tables.some((table) => new RegExp(lines.join("\n")).test(table)),
      grouping,
    );
  }
  assert.equal(
    await tab.download("Save study.toml", "study.toml"),
    printed(...words, "--print-study"),
  );
  assert.match(await tab.download("Save card.png", "card.png"), /^.PNG/);
  await tab.reload();
  await tab.shows(".judged", expected.idea.each.idea.sentence);
});

onPage("a changed study is set against the one loaded, and saves its card", HASH, async (tab) => {
  await tab.shows(".headline", "Seret");
  await tab.fill("Term 8", "empties");
  await tab.shows(".headline", "The whole study is worse than the one loaded");
  await tab.reload();
  await tab.shows(".headline", "The whole study is worse than the one loaded");
  await tab.shows(".judged", "does not make up for what was dropped");

  await tab.fill("Start from", "Seret's article");
  await tab.press("Add a term");
  await tab.fill("Term 10", "pips*pips");
  await tab.shows(".headline", "off by 5.91");
  const saved = await tab.download("Save study.toml", "study.toml");
  await tab.fill("Start from", "Seret's article");
  await tab.shows(".headline", "off by 6.39");
  await tab.upload("Open a study", { "study.toml": saved });
  await tab.shows(".headline", "off by 5.91");
});

onPage("a refusal names a control, and no flag", HASH, async (tab) => {
  await tab.press("Add a term");
  await tab.fill("Term 10", "p7");
  await tab.shows("[role=alert]", "all home. Tick “Men outside too”");
});

onPage("it fits a chance on the user's file, and searches until cancelled", HASH, async (tab) => {
  const csv = `gnubg_id,game\n${races(200)
    .map((id, row) => `${id},${row}`)
    .join("\n")}`;
  const study = `version = 3\ntarget = "win"\nweights = "mine.csv"\n[[feature]]\nname = "lead"\nexpression = "opponent_pips - pips"\n[[feature]]\nname = "constant"\nexpression = "1"`;
  await tab.upload("Open a study", { "study.toml": study });
  await tab.shows("[role=alert]", "this study is on “mine.csv”".slice(1));
  await tab.upload("Files of positions", { "mine.csv": csv });
  await tab.shows(".details", "mine.csv");
  const folder = inFolder({ "study.toml": study, "mine.csv": csv });
  const expected = pipple("fit", `${folder}/study.toml`, "--no-cache");
  assertSame((await fitted(tab)).coefficients, expected.coefficients, "coefficients");
  assert.match(
    await tab.download("Save rows.csv", "rows.csv"),
    /^game,fold,gnubg_id,.*residual.*\n(.+\n){100}/,
  );

  await tab.press("Search");
  await (await tab.control("Start the search")).click();
  await tab.press("Cancel");
  assert.deepEqual(await tab.all("[role=alert]"), []);
  await tab.fill("Most terms", "3");
  await tab.fill("Name of term 1", "gaps");
  await tab.fill("Term 1", "opponent_pips - pips + 1");
  await tab.press("Start the search");
  assert.deepEqual(await tab.all("[role=alert], .search .stale"), []);
  await tab.fill("Filter", "pips > 20");
  await tab.shows(".search .stale", "found before your last change");
  await tab.press("Make this formula the study");
  assert.equal(Object.keys((await fitted(tab)).coefficients).length, 3);

  await tab.press("Order of plays");
  await tab.upload("Files of positions", { "mine.csv": csv });
  await tab.fill("Order", "men; highest");
  await tab.press("Score it");
  const league = pipple(
    "play-rules",
    "--positions",
    `${folder}/mine.csv`,
    "--phase",
    "bear_off",
    "--order",
    "yours=men; highest",
  );
  const row = (await tab.all("tbody tr")).find((text) => text.includes("yours"));
  assert.ok(row.includes(league.phases.bear_off.rules.yours.loss.toFixed(2)), row);
  await tab.fill("Order", "men; oops");
  await tab.shows(".stale", "scored before your last change");
  await tab.press("Score it");
  await tab.shows(".typed [role=alert]", "oops");
});

onPage(
  "it fits a column on positions with contact, and opens the closeout study",
  HASH,
  async (tab) => {
    const ids = printed("eval", "--family", "6:2 5:0-2 4:1 / bar:1-2 1-3:2", "--quiet")
      .split("\n")
      .slice(1, -1)
      .map((row) => row.split(",")[1]);
    const csv = `position,value\n${ids.map((id, row) => `${id},${(row * row) % 7}`).join("\n")}`;
    const study = `version = 3\ntarget = "column:value"\nweights = "mine.csv"\n[[feature]]\nname = "shots"\n[[feature]]\nname = "opponent_bar"`;
    await tab.upload("Open a study", { "study.toml": study });
    await tab.shows("[role=alert]", "study is on “mine.csv”");
    await tab.upload("Files of positions", { "mine.csv": csv });
    await tab.shows("[role=alert]", "tick “Contact too”");
    await (await tab.control("Contact too")).click();
    await tab.shows(".details", `${ids.length} with contact`);
    const folder = inFolder({ "study.toml": study, "mine.csv": csv });
    const expected = pipple("fit", `${folder}/study.toml`, "--contact");
    assertSame((await fitted(tab)).coefficients, expected.coefficients, "coefficients");

    const words = ["fit", "--target", "win", "--weights", "pipple-closeouts"];
    await tab.fill("Start from", "Closeouts: the win");
    await tab.shows(".details", "GNU Backgammon 1.07.001 at 2 plies");
    assertSame((await fitted(tab)).coefficients, pipple(...words).coefficients, "coefficients");
  },
);

onPage(
  "it shapes a formula as fit does, with each mistake at its field",
  { ...HASH, isLong: true },
  async (tab) => {
    const isAt = async (label, text, right) => {
      await tab.fill(label, text);
      assert.equal(await tab.property(label, "ariaInvalid"), "true", label);
      assert.equal((await tab.all("[aria-invalid=true]")).length, 1, label);
      await tab.fill(label, right);
    };
    await tab.fill("Positions", "/family");
    await tab.shows(".family", "a family, such as");
    await tab.fill("Family", "1:2-14 7-24:1");
    await tab.shows(".headline", "The filter keeps only 3 of the 234 rows.");
    await tab.fill("Filter", "");
    await isAt("Family", "1-12:15", "1-6:9-15");
    await isAt("Sample", "some", "300");
    await tab.press("Shape the formula", "Add a term", "More of term 10");
    await tab.press("A table, with a number for each value", "More of term 8");
    await tab.fill("Term 10", "min(p2, 2)");
    await isAt("Constraint of term 8", "5..1", "49/12");
    await isAt("Cases", "pips", "men % 2");
    await tab.press("Words for the card");
    await tab.fill("The position to work as an example", "2 2 2 2 2 2");
    await isAt("Term 10", "1 / gaps", "min(p2, 2)");
    await tab.fill("The position to work as an example", "");
    await tab.fill("Make as small as possible", "absolute");
    const flags = [
      "--family",
      "1-6:9-15",
      "--sample",
      "300",
      "--fix",
      "z=49/12",
      "--loss",
      "absolute",
    ];
    const expected = pipple("fit", ...flags, "--table", "idea=min(p2, 2)", "--split", "men % 2");
    await tab.shows(".headline", `off by ${expected.card.scores.rmse.toFixed(2)}`);
    await tab.shows(".judged", expected.idea.each.idea.sentence);

    await tab.press("Add a grouping");
    await tab.fill("Grouping 3", "opponent_pips");
    await tab.shows(".groupings [role=alert]", "one side");
    await tab.shows(".headline", "off by");
    await tab.fill("Grouping 3", "highest");
    assert.equal((await tab.all('img[alt^="Residuals by"]')).length, 3);
  },
);

onPage(
  "a suggestion is added with one tap, and the card fits a phone",
  { ...HASH, size: PHONE },
  async (tab) => {
    await tab.fill("Filter", "men == 6");
    await tab.press("Suggest terms");
    const [best] = pipple("fit", "--where", "men == 6", "--suggest", "5").suggestions;
    await tab.shows(".suggestions li:first-child", best.words);
    await tab.press(`Add ${best.expression}`);
    await tab.shows(".judged", best.rmse.toFixed(3));

    const card = await tab.page.$eval('img[alt^="Estimate"]', (image) => [
      image.alt,
      image.naturalWidth,
      image.width,
    ]);
    assert.deepEqual(card.slice(0, 2), ["Estimate the pipples", 808]);
    assert.ok(card[2] <= PHONE[0]);
  },
);

onPage("a column is chosen from a list, and an exact fit shows zeros", HASH, async (tab) => {
  const csv = `gnubg_id,note,same\n${races(60)
    .map((id) => `${id},x,1`)
    .join("\n")}`;
  await tab.fill("Estimate", "column:");
  await tab.upload("Files of positions", { "mine.csv": csv });
  await tab.until(() =>
    [...document.querySelectorAll("option")].some(({ value }) => value === "same"),
  );
  await tab.fill("Column", "same");
  await tab.shows(".headline", "off by 0.00");
  assert.doesNotMatch(await tab.text(), /\de-\d/);
});
