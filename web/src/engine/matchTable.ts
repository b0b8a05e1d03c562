// The match equity table that every page uses.

import { kept } from "../parts/storage";

/** A built-in table has no text. */
export interface MatchTable {
  name: string;
  text: string;
}

export const matchTable = kept<MatchTable>("table", { name: "kazaross", text: "" });
