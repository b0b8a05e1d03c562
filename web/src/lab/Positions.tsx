// The choice of positions to fit or score on.

import { useRef, useState } from "preact/hooks";

import type { Upload } from "../engine/questions";
import { Select } from "../parts/controls";
import { upload } from "../parts/files";
import { useShared } from "../parts/shared";
import { reason } from "../parts/words";
import { matches } from "../review/library";
import { Fault, useFault } from "./Field";
import { filesOf, forgetSource, keepSource, sourceOf, sources } from "./sources";

// No file can have these names.
const [CHOOSE, REVIEWED] = ["/choose", "/reviewed"];

interface Props {
  /** The name of a list, or one of `choices`. */
  value: string;
  /** Those that are not the user's files. */
  choices: (readonly [string, string])[];
  onChange: (value: string) => void;
}

export function Positions({ value, choices, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [complaint, setComplaint] = useState<{ message?: string }>({});
  const [kept, fault] = [useShared(sources), useFault()("weights")];
  const take = (reading: Promise<Upload[]>) =>
    reading
      .then(sourceOf)
      .then((source) => keepSource(source).then(() => onChange(source.name)))
      .catch((cause: unknown) => setComplaint({ message: reason(cause) }));
  const isOwn = choices.every(([choice]) => choice !== value);
  const own = new Set([...(kept ?? []).map(({ name }) => name), ...(isOwn ? [value] : [])]);
  const missing =
    isOwn && kept && !filesOf(value) && `this study is on “${value}”: choose it under Positions`;
  return (
    <>
      <Select<string>
        label="Positions"
        options={[
          ...choices,
          ...[...own].map((name) => [name, name] as const),
          [CHOOSE, "My CSV, or matches…"],
          [REVIEWED, "My reviewed matches"],
        ]}
        value={value}
        onChange={(choice) => {
          // This also puts the list back, should no file be chosen.
          setComplaint({});
          if (choice === CHOOSE) input.current?.click();
          else if (choice === REVIEWED) void take(matches());
          else onChange(choice);
        }}
      />
      <input
        ref={input}
        type="file"
        aria-label="Files of positions"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const chosen = Array.from(currentTarget.files ?? []);
          setComplaint({});
          if (chosen.length > 0) void take(Promise.all(chosen.map(upload)));
          currentTarget.value = "";
        }}
      />
      {isOwn && filesOf(value) && (
        <button type="button" class="plain" onClick={() => void forgetSource(value)}>
          Forget this file
        </button>
      )}
      <Fault fault={complaint.message ?? (missing || fault)} />
    </>
  );
}
