import { useState } from "preact/hooks";

import type { Upload } from "../engine/questions";
import type { StudyDraft } from "../engine/types";
import { Check, Select } from "../parts/controls";
import { Progress } from "../parts/Progress";
import { Sections } from "../parts/Sections";
import { Fault } from "./ExpressionField";
import { useJob } from "./useJob";

const LENGTHS = [3, 4, 5, 6, 7, 8, 9, 10, 12, 16].map((terms) => [terms, String(terms)] as const);

interface Props {
  study: StudyDraft;
  files: Upload[];
  onAdopt: (study: StudyDraft) => void;
}

/** `pipple discover`, on the study's target and positions. */
export function Search({ study, files, onAdopt }: Props) {
  const [terms, setTerms] = useState(6);
  const [plain, setPlain] = useState(false);
  const { answer, error, stage, start, cancel } = useJob("discover");
  return (
    <>
      <p class="quiet">
        This looks for the best formula of each length, for the study's target and positions. Your
        new terms are among its candidates.
      </p>
      <div class="fields">
        <Select label="Most terms" options={LENGTHS} value={terms} onChange={setTerms} />
        <Check label="Simple terms only" value={plain} onChange={setPlain} />
        <button
          class="primary"
          disabled={stage !== undefined}
          onClick={() => start({ study, terms, plain }, files)}
        >
          Start the search
        </button>
      </div>
      {stage && <Progress stage={stage} onCancel={cancel} />}
      <Fault fault={error} />
      {answer && (
        <div class="details">
          <button onClick={() => onAdopt(answer.study)}>Make this formula the study</button>
          <Sections sections={answer.sections} />
        </div>
      )}
    </>
  );
}
