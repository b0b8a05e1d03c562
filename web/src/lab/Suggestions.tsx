import { useState } from "preact/hooks";

import { Engine } from "../engine/client";
import type { Upload } from "../engine/questions";
import type { StudyDraft } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Progress } from "../parts/Progress";
import { Fault } from "./Field";
import { change } from "./history";
import { withTerm } from "./work";

/** A refit must not wait for it. */
const engine = new Engine();

interface Props {
  /** There is none while the study has no fit. */
  study: StudyDraft | undefined;
  files: Upload[] | undefined;
}

/** The best terms to add, which follow the study for as long as they are shown. */
export function Suggestions({ study, files }: Props) {
  const [isOpen, setIsOpen] = useState(false);
  const question = isOpen && study ? { study } : null;
  const { answer, error, isBusy, stage } = useAnswer("suggest", question, {
    engine,
    files,
    isDroppable: true,
  });
  const [first] = answer?.sections[0]?.parts ?? [];
  const list = first?.kind === "table" && (
    <>
      <p class="quiet">{first.caption}</p>
      <ol>
        {answer?.terms.map(([expression, words], place) => {
          const [, said, ...figures] = first.rows[place] ?? [];
          return (
            <li>
              <p>
                {said} <code>{expression}</code>
                <small class="quiet">
                  {figures
                    .map((figure, at) => `${first.columns[at + 2]?.heading ?? ""} ${figure}`)
                    .join(" · ")}
                </small>
              </p>
              <button
                aria-label={`Add ${expression}`}
                onClick={() => change((work) => withTerm(work, { expression, words }))}
              >
                Add
              </button>
            </li>
          );
        })}
      </ol>
    </>
  );
  return (
    <>
      <button
        aria-expanded={isOpen}
        disabled={!isOpen && !study}
        onClick={() => setIsOpen(!isOpen)}
      >
        {isOpen ? "Hide the suggestions" : "Suggest terms"}
      </button>
      {question && (
        <div class="suggestions">
          {isBusy ? <Progress stage={stage} onCancel={() => setIsOpen(false)} /> : list}
          {!isBusy && first?.kind === "text" && <p>{first.text}</p>}
          {!isBusy && <Fault fault={error} />}
        </div>
      )}
    </>
  );
}
