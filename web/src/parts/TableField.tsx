import { useContext, useRef, useState } from "preact/hooks";

import { engine } from "../engine/client";
import { LinkedTable, type MatchTable, matchTable, useTable } from "../engine/matchTable";
import { Complaint, Select } from "./controls";
import { reason } from "./words";

const MOST_BYTES = 1_000_001;
const OPEN = "";
const BUILT_IN = [
  ["kazaross", "Kazaross"],
  ["snowie", "Snowie"],
] as const;

/** The choice of match equity table, which holds on every page. */
export function TableField() {
  const [table, linked] = [useTable(), useContext(LinkedTable)];
  const choose = (chosen: MatchTable) => {
    linked?.leave();
    matchTable.set(chosen);
  };
  const [complaint, setComplaint] = useState<{ message?: string }>({});
  const input = useRef<HTMLInputElement>(null);
  const open = async (file: File) => {
    const own = { name: file.name, text: await file.slice(0, MOST_BYTES).text() };
    await engine.ask("table", {}, { table: own });
    choose(own);
  };
  return (
    <div class="equities">
      <Select<string>
        label="Match equities"
        options={[
          ...BUILT_IN,
          ...(table.text ? [[table.name, table.name] as const] : []),
          [OPEN, "A file…"],
        ]}
        value={table.name}
        onChange={(name) => {
          // This also puts the list back, should no file be chosen.
          setComplaint({});
          if (name === OPEN) input.current?.click();
          else choose({ name, text: "" });
        }}
      />
      <input
        ref={input}
        type="file"
        aria-label="A match equity table"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) open(file).catch((cause: unknown) => setComplaint({ message: reason(cause) }));
          currentTarget.value = "";
        }}
      />
      {linked && (
        <p class="quiet">
          The link chose this table.{" "}
          <button class="plain" onClick={linked.leave}>
            Use my own
          </button>
        </p>
      )}
      <Complaint message={complaint.message} />
    </div>
  );
}
