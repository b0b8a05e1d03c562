// The Lab's text fields, each with its own mistake under it.

import { createContext } from "preact";
import { useContext, useId, useState } from "preact/hooks";

import type { Fault as Mistake, Section } from "../engine/types";

const MOST_HINTS = 5;

/** The mistakes of the study as it stands. */
export const Faults = createContext<Mistake[]>([]);
/** The tables of the language, from which an expression's field takes its hints. */
export const Reference = createContext<Section[]>([]);

export function useFault(): (field: string) => string | undefined {
  const faults = useContext(Faults);
  return (field) => faults.find((fault) => fault.field === field)?.message;
}

/** With a caret under its place, if it has one. */
export function Fault({ fault, id }: { fault: string | undefined; id?: string }) {
  const [reason, ...place] = fault?.split("\n") ?? [];
  return fault ? (
    <div class="complaint" role="alert" id={id}>
      {reason}
      {place.length > 0 && <pre>{place.join("\n")}</pre>}
    </div>
  ) : null;
}

function Hints({ word }: { word: string }) {
  const hints = useContext(Reference)
    .flatMap(({ parts }) => parts.flatMap((part) => (part.kind === "table" ? part.rows : [])))
    .filter(([name]) => name?.toLowerCase().startsWith(word.replace(/^p\d+$/, "p1")));
  return hints.length === 0 ? null : (
    <ul class="hints">
      {hints.slice(0, MOST_HINTS).map(([name, meaning]) => (
        <li>
          <code>{name}</code> {meaning}
        </li>
      ))}
    </ul>
  );
}

interface Props {
  label: string;
  /** Its name among the faults. */
  field: string;
  value: string;
  example?: string;
  /** An expression explains the word that is being typed, and prose is checked for spelling. */
  kind?: "expression" | "code" | "prose";
  onChange: (text: string, field: string) => void;
}

/** A field that its place explains, so that only a screen reader needs its label. */
export function BareField({ label, field, value, example, kind = "code", onChange }: Props) {
  const [id, fault] = [useId(), useFault()(field)];
  const [word, setWord] = useState("");
  return (
    <>
      <input
        class={kind}
        aria-label={label}
        aria-invalid={fault !== undefined}
        aria-describedby={id}
        placeholder={example}
        spellcheck={kind === "prose"}
        autocapitalize="off"
        autocomplete="off"
        value={value}
        onInput={({ currentTarget: { value, selectionStart } }) => {
          setWord(/[a-z]\w*$/i.exec(value.slice(0, selectionStart ?? 0))?.[0].toLowerCase() ?? "");
          onChange(value, field);
        }}
        onBlur={() => setWord("")}
      />
      {kind === "expression" && word && <Hints word={word} />}
      <Fault id={id} fault={fault} />
    </>
  );
}

/** `caption` is shown in place of a label that is too short or too long to show. */
export function Field({ caption, ...props }: Props & { caption?: string }) {
  return (
    <div class="field typed">
      <span>{caption ?? props.label}</span>
      <BareField {...props} />
    </div>
  );
}
