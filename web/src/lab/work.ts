// All that the Lab holds, and the changes that its controls make to it.

import { engine } from "../engine/client";
import type { StudyDraft, Term } from "../engine/types";

export const BUILT_IN = "play";
export const BUILT_IN_CONTACT = "play-contact";
/** The lists that the engine has inside it, with their labels. */
export const SHIPPED = new Map([
  [BUILT_IN, "The built-in games"],
  [BUILT_IN_CONTACT, "The built-in games, with contact"],
  ["pipple-closeouts", "The built-in closeouts"],
]);
export const COLUMN = "column:";
export const USUAL_GROUPINGS = ["men % 2", "gaps"];

/** What a term has that means nothing in another unit or link. */
type Scaled = Pick<Term, "name" | "step" | "constraint" | "entries">;

export interface Work {
  study: StudyDraft;
  /** The expressions that the residuals are grouped by. */
  by: string[];
  /** What a change of target has put aside, for when the user goes back. */
  otherTargets: StudyDraft[];
  /** The same for a change of unit or link. */
  otherScales: { scale: string; terms: Scaled[] }[];
}

export const BLANK_TERM: Term = {
  name: "",
  expression: "",
  words: "",
  step: "",
  constraint: "",
  is_table: false,
  entries: "",
  is_optional: false,
  is_new: true,
};

export const workOn = (study: StudyDraft, by = USUAL_GROUPINGS): Work => ({
  study,
  by,
  otherTargets: [],
  otherScales: [],
});

export const edited = (work: Work, change: Partial<StudyDraft>): Work => ({
  ...work,
  study: { ...work.study, ...change },
});

/** Whether a study's positions are in a file of the user's. */
export const isOwn = ({ weights, is_family }: Pick<StudyDraft, "weights" | "is_family">) =>
  !is_family && weights !== "" && !SHIPPED.has(weights);

/** All the columns of a file are one choice in the list of targets. */
export const kindOf = ({ target }: StudyDraft) => (target.startsWith(COLUMN) ? COLUMN : target);

/** The study that he last had for a target, or else its usual one with his own positions and terms. */
export async function withTarget(work: Work, target: string): Promise<Work> {
  const old = work.study;
  const otherTargets = [...work.otherTargets.filter((it) => kindOf(it) !== target), old];
  const former = work.otherTargets.find((it) => kindOf(it) === target);
  if (former) return { ...work, study: former, otherTargets };

  const fresh = await engine.ask("usual", { target: target === COLUMN ? `${COLUMN}any` : target });
  const own = old.feature
    .filter((term) => term.is_new)
    .map((term) => ({ ...term, step: "", constraint: "", entries: "" }));
  const usual = fresh.feature.filter(({ name }) => own.every((term) => term.name !== name));
  const { weights, is_family, family, sample } = old;
  // The usual filter would drop many of the positions that he chose.
  const positions = (isOwn(old) || is_family) && {
    weights,
    is_family,
    family,
    sample,
    where: "true",
  };
  return {
    ...work,
    study: { ...fresh, ...positions, target, feature: [...usual, ...own] },
    otherTargets,
  };
}

const scaleOf = (study: StudyDraft) =>
  [kindOf(study), study.unit || "pipples", study.link || "identity"].join();

/** Changes the unit or the link. The steps and constraints are those that he last had with it. */
export function rescaled(work: Work, change: Partial<StudyDraft>): Work {
  const { feature } = work.study;
  const [from, to] = [scaleOf(work.study), scaleOf({ ...work.study, ...change })];
  const former = work.otherScales.find(({ scale }) => scale === to)?.terms;
  const rescale = (term: Term): Term => {
    const { step, constraint, entries } =
      former?.find(({ name }) => name === term.name) ?? BLANK_TERM;
    return { ...term, step, constraint, entries };
  };
  const terms = feature.map(({ name, step, constraint, entries }) => ({
    name,
    step,
    constraint,
    entries,
  }));
  return {
    ...edited(work, { ...change, feature: feature.map(rescale) }),
    otherScales: [
      ...work.otherScales.filter(({ scale }) => scale !== from),
      { scale: from, terms },
    ],
  };
}

export function withTerm(work: Work, term: Partial<Term> = {}): Work {
  const { feature } = work.study;
  let name = "idea";
  for (let count = 2; feature.some((it) => it.name === name); count++) name = `idea${count}`;
  return edited(work, { feature: [...feature, { ...BLANK_TERM, name, ...term }] });
}
