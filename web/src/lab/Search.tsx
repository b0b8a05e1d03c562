import type { Upload } from "../engine/questions";
import type { Searching, StudyDraft } from "../engine/types";
import { Check, Select } from "../parts/controls";
import { Progress } from "../parts/Progress";
import { Sections } from "../parts/Sections";
import { useShared } from "../parts/shared";
import { kept } from "../parts/storage";
import { Fault } from "./Field";
import { useJob } from "./useJob";

const LENGTHS = [3, 4, 5, 6, 7, 8, 9, 10, 12, 16].map((terms) => [terms, String(terms)] as const);
const settings = kept<Searching>("search", { terms: 6, plain: false, keeps_study: false });

interface Props {
  study: StudyDraft;
  files: Upload[] | undefined;
  /** Whether a field of the study has a mistake, which is shown there. */
  isFaulty: boolean;
  onAdopt: (study: StudyDraft) => void;
}

/** `pipple discover`, on the study's target and positions. */
export function Search({ study, files, isFaulty, onAdopt }: Props) {
  const options = useShared(settings);
  const set = (part: Partial<Searching>) => settings.set({ ...options, ...part });
  const { answer, isOutdated, error, stage, start, cancel } = useJob(
    "discover",
    { study, options },
    files,
  );
  return (
    <>
      <p class="quiet">
        This looks for the best formula of each length, for the study's target and positions. Your
        new terms are among its candidates.
      </p>
      <div class="fields">
        <Select
          label="Most terms"
          options={LENGTHS}
          value={options.terms}
          onChange={(terms) => set({ terms })}
        />
        <Check
          label="Simple terms only"
          value={options.plain}
          onChange={(plain) => set({ plain })}
        />
        <Check
          label="Keep the study's terms"
          value={options.keeps_study}
          onChange={(keeps_study) => set({ keeps_study })}
        />
        <button class="primary" disabled={stage !== undefined || isFaulty} onClick={start}>
          Start the search
        </button>
      </div>
      {isFaulty && <p class="quiet">The study has a mistake to mend first.</p>}
      {stage && <Progress stage={stage} onCancel={cancel} />}
      <Fault fault={error} />
      {answer && (
        <div class={isOutdated ? "details stale" : "details"}>
          {isOutdated && (
            <b>This was found before your last change. Search again to bring it up to date.</b>
          )}
          <button onClick={() => onAdopt(answer.study)}>Make this formula the study</button>
          <p class="quiet">The Lab keeps only the study, so other results end with this visit.</p>
          <Sections sections={answer.sections} />
        </div>
      )}
    </>
  );
}
