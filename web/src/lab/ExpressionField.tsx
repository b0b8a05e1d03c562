import { useId, useState } from "preact/hooks";

import type { Language, Section } from "../engine/types";
import { Sections } from "../parts/Sections";

const MOST_HINTS = 5;

interface Props {
  label: string;
  value: string;
  example: string;
  /** With a caret under its place, if it has one. */
  fault: string | undefined;
  language: Section[];
  onChange: (text: string) => void;
}

export const Help = ({ language }: { language: Language }) => (
  <details class="help">
    <summary>The language: what you can count</summary>
    <Sections sections={language.reference} />
  </details>
);

export function Fault({ fault, id }: { fault: string | undefined; id?: string }) {
  const [reason, ...place] = fault?.split("\n") ?? [];
  return fault ? (
    <div class="complaint" role="alert" id={id}>
      {reason}
      {place.length > 0 && <pre>{place.join("\n")}</pre>}
    </div>
  ) : null;
}

/** A field that explains the word being typed. */
export function ExpressionField({ label, value, example, fault, language, onChange }: Props) {
  const id = useId();
  const [word, setWord] = useState("");
  const follow = ({ currentTarget: field }: { currentTarget: HTMLInputElement }) =>
    setWord(
      /[a-z]\w*$/i.exec(field.value.slice(0, field.selectionStart ?? 0))?.[0].toLowerCase() ?? "",
    );
  const hints = language
    .flatMap(({ parts }) => parts.flatMap((part) => (part.kind === "table" ? part.rows : [])))
    .filter(([name]) => word && name?.toLowerCase().startsWith(word.replace(/^p\d+$/, "p1")));
  return (
    <>
      <input
        class="expression"
        aria-label={label}
        aria-invalid={fault !== undefined}
        aria-describedby={id}
        placeholder={example}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        value={value}
        onInput={(event) => {
          follow(event);
          onChange(event.currentTarget.value);
        }}
        onBlur={() => setWord("")}
      />
      {hints.length > 0 && (
        <ul class="hints">
          {hints.slice(0, MOST_HINTS).map(([name, meaning]) => (
            <li>
              <code>{name}</code> {meaning}
            </li>
          ))}
        </ul>
      )}
      <Fault id={id} fault={fault} />
    </>
  );
}
