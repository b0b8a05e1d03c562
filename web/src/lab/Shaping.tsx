// The fields of a study that most studies leave empty.

import type { StudyDraft } from "../engine/types";
import { Check, Fold, Select } from "../parts/controls";
import { Field } from "./Field";
import { edit } from "./history";

const LOSSES = [
  ["", "the typical error (RMSE)"],
  ["absolute", "the mean size of the error"],
  ["worst", "the worst error"],
] as const;

export function Shaping({ study }: { study: StudyDraft }) {
  const typed = (field: "split" | "points" | "title" | "words" | "example") => ({
    field,
    value: study[field],
    onChange: (text: string) => edit({ [field]: text }, field),
  });
  return (
    <>
      <Fold title="Shape the formula" isNeeded={Boolean(study.loss || study.split || study.points)}>
        <div class="fields">
          <Select<string>
            label="Make as small as possible"
            options={[...LOSSES]}
            value={study.loss}
            onChange={(loss) => edit({ loss })}
          />
        </div>
        <Field
          label="Cases"
          caption="Cases: a formula for each value of"
          kind="expression"
          example="men % 2"
          {...typed("split")}
        />
        <Check
          label="At the best threshold"
          value={study.has_threshold}
          onChange={(has_threshold) => edit({ has_threshold })}
        />
        <Field
          label="Highest point"
          caption="The highest point with a man"
          example="usual"
          {...typed("points")}
        />
        <p class="quiet">
          To fix or bound a term's number, or to make it a table, press ⋯ beside the term.
        </p>
      </Fold>
      <Fold
        title="Words for the card"
        isNeeded={Boolean(study.title || study.words || study.example)}
      >
        <Field label="Title" kind="prose" {...typed("title")} />
        <Field
          label="Where it applies"
          caption="Where it applies, in place of the filter"
          kind="prose"
          example="a closed board with three spares"
          {...typed("words")}
        />
        <Field
          label="The position to work as an example"
          example="3 0 2 5 3 0"
          {...typed("example")}
        />
      </Fold>
    </>
  );
}
