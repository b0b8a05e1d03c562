// What a study estimates, and on which positions.

import type { Upload } from "../engine/questions";
import type { Language, StudyDraft } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Check, Select } from "../parts/controls";
import { Fault, Field } from "./Field";
import { change, changeLater, edit } from "./history";
import { Positions } from "./Positions";
import {
  BUILT_IN,
  BUILT_IN_CONTACT,
  COLUMN,
  SHIPPED,
  edited,
  kindOf,
  rescaled,
  withTarget,
} from "./work";

/** No file can have this name. */
const FAMILY = "/family";
const pairs = (...names: string[]) => names.map((name) => [name, name] as const);

interface Props {
  study: StudyDraft;
  /** Those of its positions, if they are the user's. */
  files: Upload[] | undefined;
  language: Language;
  onRefuse: (cause: unknown) => void;
}

function Column({ study, files }: Pick<Props, "study" | "files">) {
  const { answer, error } = useAnswer("columns", files ? { name: study.weights } : null, { files });
  const [chosen, columns] = [study.target.slice(COLUMN.length), (files && answer) ?? []];
  const advice = !files
    ? "choose your CSV under “Positions”, and then its column"
    : answer?.length === 0
      ? "this file has no column of your own"
      : error;
  return (
    <>
      <Select
        label="Column"
        options={[...new Set([chosen, ...columns])].map((name) => [name, name || "Choose one…"])}
        value={chosen}
        onChange={(name) => edit({ target: COLUMN + name })}
      />
      {!chosen && <Fault fault={advice} />}
    </>
  );
}

export function StudyFields({ study, files, language, onRefuse }: Props) {
  const target = language.targets.find(({ name }) => name === study.target);
  const isOneSided = target?.may_be_every ?? false;
  const mayBeEvery = isOneSided && !study.races && !study.contact;
  // Without a list, a study that cannot have every position has the built-in games.
  const weights =
    study.weights || (mayBeEvery || !target ? "" : study.contact ? BUILT_IN_CONTACT : BUILT_IN);
  const shipped = [...SHIPPED].filter(
    ([name]) => name === BUILT_IN || name === weights || study.contact,
  );
  const choose = (choice: string) => {
    const positions =
      choice === FAMILY ? { is_family: true } : { is_family: false, weights: choice };
    changeLater((work) => Promise.resolve(work && edited(work, positions))).catch(onRefuse);
  };
  return (
    <>
      <div class="fields">
        <Select
          label="Estimate"
          options={[
            ...language.targets.map(({ name, words }) => [name, words] as const),
            [COLUMN, "a column of my file"],
          ]}
          value={kindOf(study)}
          onChange={(name) =>
            void changeLater(async (work) => work && withTarget(work, name)).catch(onRefuse)
          }
        />
        {target?.is_in_rolls && (
          <Select
            label="In"
            options={pairs("pipples", "pips")}
            value={study.unit || "pipples"}
            onChange={(unit) =>
              change((work) => rescaled(work, { unit: unit === "pips" ? unit : "" }))
            }
          />
        )}
        {(target?.is_chance ?? true) && (
          <Select
            label="Link"
            options={pairs("identity", "logit", "probit")}
            value={study.link || "identity"}
            onChange={(link) => change((work) => rescaled(work, { link }))}
          />
        )}
        {!target && <Column study={study} files={files} />}
      </div>
      <div class="fields">
        <Positions
          value={study.is_family ? FAMILY : weights}
          choices={[
            ...(mayBeEvery
              ? [["", "Every position alike"] as const]
              : weights
                ? []
                : [["", "Choose…"] as const]),
            ...shipped,
            [FAMILY, "A family…"],
          ]}
          onChange={choose}
        />
        {isOneSided && (!study.is_family || study.races) && (
          <Check
            label="Men outside too"
            value={study.races}
            onChange={(races) => edit({ races })}
          />
        )}
        {(!target || study.contact || study.gnubg !== null) && (
          <Check
            label="Contact too"
            value={study.contact}
            onChange={(contact) => edit({ contact })}
          />
        )}
      </div>
      {study.is_family && (
        <div class="fields family">
          <Field
            label="Family"
            caption="Family: POINTS:MEN, placed in every way"
            field="family"
            value={study.family}
            example="1:2-14 7-24:1"
            onChange={(family, field) => edit({ family }, field)}
          />
          <Field
            label="Sample"
            field="sample"
            value={study.sample}
            example="all"
            onChange={(sample, field) => edit({ sample }, field)}
          />
        </div>
      )}
      <Field
        label="Filter"
        caption="Keep those where"
        field="where"
        kind="expression"
        value={study.where}
        example="true"
        onChange={(where, field) => edit({ where }, field)}
      />
    </>
  );
}
