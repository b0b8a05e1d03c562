// The match equity table: the device's own, or for one position that of the link that led to it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";

import { useShared } from "../parts/shared";
import { kept } from "../parts/storage";

/** A built-in table has no text. */
export interface MatchTable {
  name: string;
  text: string;
}

export const matchTable = kept<MatchTable>("table", { name: "kazaross", text: "" });

/** A link's table, with the way to give it up. It is never kept. */
export const LinkedTable = createContext<{ table: MatchTable; leave: () => void } | null>(null);

export function useTable(): MatchTable {
  const [own, linked] = [useShared(matchTable), useContext(LinkedTable)];
  return linked?.table ?? own;
}

export const tableSettings = ({ name, text }: MatchTable) => ({
  met: name,
  ...(text && { table: text }),
});

/** The table of a link, unless that is the device's own. */
export function tableIn(settings: URLSearchParams): MatchTable | undefined {
  const [name, text] = [settings.get("met"), settings.get("table") ?? ""];
  const isOwn = name === matchTable.value.name && text === matchTable.value.text;
  return name && !isOwn ? { name, text } : undefined;
}
