import { useEffect, useRef, useState } from "preact/hooks";

import type { Fitted, Term, TermVerdict } from "../engine/types";
import { Check } from "../parts/controls";
import { BareField, Field } from "./Field";
import { change, edit } from "./history";
import { withTerm } from "./work";

interface RowProps {
  term: Term;
  index: number;
  verdict: TermVerdict | undefined;
  onChange: (part: Partial<Term>, field?: string) => void;
  onRemove: () => void;
}

function Row({ term, index, verdict, onChange, onRemove }: RowProps) {
  // Words that were written for another expression must be seen, or the card would mislead.
  const isNeeded = Boolean(term.constraint || term.is_table || (term.words && term.is_new));
  const [isOpen, setIsOpen] = useState(isNeeded);
  useEffect(() => setIsOpen((was) => was || isNeeded), [isNeeded]);
  const typed = (key: "name" | "expression" | "step" | "words" | "constraint" | "entries") => ({
    field: `feature.${index}.${key}`,
    value: term[key],
    onChange: (text: string, field: string) =>
      onChange(
        { [key]: text, ...(key === "expression" && { is_optional: false, is_new: true }) },
        field,
      ),
  });
  const which = `term ${index + 1}`;
  return (
    <li>
      <BareField label={`Name of ${which}`} {...typed("name")} />
      <BareField
        label={`Term ${index + 1}`}
        kind="expression"
        example="max(p1 - 2, 0)"
        {...typed("expression")}
      />
      <BareField label={`Rounding step of ${which}`} example="usual" {...typed("step")} />
      <button
        aria-label={`More of ${which}`}
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        ⋯
      </button>
      <button aria-label={`Remove ${term.name}`} onClick={onRemove}>
        ×
      </button>
      {isOpen && (
        <div class="more">
          <Field
            label={`Words of ${which}`}
            caption="The card calls it"
            kind="prose"
            example="pipple finds the words"
            {...typed("words")}
          />
          <Field
            label={`Constraint of ${which}`}
            caption="Fix its number, or give bounds"
            example="1, or 0..5"
            {...typed("constraint")}
          />
          <Check
            label="A table, with a number for each value"
            value={term.is_table}
            onChange={(is_table) => onChange({ is_table, is_new: true })}
          />
          {term.is_table && (
            <Field
              label={`Entries of ${which}`}
              caption="Fix or bound single entries"
              example="0 = 0; 2 = 5.."
              {...typed("entries")}
            />
          )}
        </div>
      )}
      {verdict && <p class={verdict.helps ? "judged right" : "judged"}>{verdict.sentence}</p>}
    </li>
  );
}

/** The study's features, each with its mistake or its verdict. `fit` is of these very terms. */
export function Terms({ terms, fit }: { terms: Term[]; fit: Fitted | undefined }) {
  const list = useRef<HTMLOListElement>(null);
  const add = () => {
    change(withTerm);
    requestAnimationFrame(() =>
      list.current?.querySelector<HTMLElement>("li:last-child .expression")?.focus(),
    );
  };
  return (
    <>
      <ol class="terms" ref={list}>
        <li class="quiet" aria-hidden="true">
          <span>Name</span>
          <span>What to count</span>
          <span>Round to</span>
        </li>
        {terms.map((term, index) => (
          <Row
            key={`${index} of ${terms.length}`}
            term={term}
            index={index}
            verdict={fit?.verdicts[term.name.trim().replace(/\s+/g, " ")]}
            onChange={(part, field) =>
              edit({ feature: terms.with(index, { ...term, ...part }) }, field)
            }
            onRemove={() => edit({ feature: terms.toSpliced(index, 1) })}
          />
        ))}
      </ol>
      <button class="primary" onClick={add}>
        Add a term
      </button>
    </>
  );
}
