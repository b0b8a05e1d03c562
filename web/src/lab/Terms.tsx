import { useRef } from "preact/hooks";

import type { Fitting, Section, StudyDraft, Term } from "../engine/types";
import { ExpressionField } from "./ExpressionField";
import { newTerm } from "./study";

interface Props {
  study: StudyDraft;
  /** Of this very study, or nothing while it is being fitted. */
  fitting: Fitting | undefined;
  language: Section[];
  onChange: (feature: Term[]) => void;
}

/** The study's features, each with its mistake or its verdict. */
export function Terms({ study, fitting, language, onChange }: Props) {
  const terms = study.feature;
  const list = useRef<HTMLOListElement>(null);
  const add = () => {
    onChange([...terms, newTerm(study)]);
    requestAnimationFrame(() =>
      list.current?.querySelector<HTMLElement>("li:last-child .expression")?.focus(),
    );
  };
  const row = (term: Term, index: number) => {
    const change = (part: Partial<Term>) => onChange(terms.with(index, { ...term, ...part }));
    const verdict = fitting?.fit?.verdicts[term.name.trim()];
    return (
      <li key={`${index} of ${terms.length}`}>
        <input
          aria-label={`Name of term ${index + 1}`}
          spellcheck={false}
          autocapitalize="off"
          value={term.name}
          onInput={(event) => change({ name: event.currentTarget.value })}
        />
        <ExpressionField
          label={`Term ${index + 1}`}
          value={term.expression}
          example="max(p1 - 2, 0)"
          fault={fitting?.faults.find((fault) => fault.term === index)?.message}
          language={language}
          onChange={(expression) =>
            change({ expression, words: null, optional: null, is_new: true })
          }
        />
        <input
          class="step"
          type="number"
          step="any"
          min={0}
          aria-label={`Rounding step of term ${index + 1}`}
          placeholder="usual"
          value={term.step ?? ""}
          onChange={({ currentTarget }) =>
            change({ step: currentTarget.value ? currentTarget.valueAsNumber : null })
          }
        />
        <button
          class="remove"
          aria-label={`Remove ${term.name}`}
          onClick={() => onChange(terms.toSpliced(index, 1))}
        >
          ×
        </button>
        {verdict && <p class={verdict.helps ? "judged right" : "judged"}>{verdict.sentence}</p>}
      </li>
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
        {terms.map(row)}
      </ol>
      <button class="primary" onClick={add}>
        Add a term
      </button>
    </>
  );
}
