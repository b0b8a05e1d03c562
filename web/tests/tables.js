import assert from "node:assert/strict";

import { onPage } from "./harness.js";
import { printed } from "./native.js";

onPage("the reference tables are the command line's", { hash: "#tables" }, async (tab) => {
  await tab.press("Pips");
  await tab.fill("White's pips", "1");
  assert.equal(
    await tab.download("Save as CSV", "takes.csv"),
    printed("table", "takes", "--pips", "1-20", "--csv"),
  );
});
