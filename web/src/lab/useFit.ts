import { useEffect, useState } from "preact/hooks";

import { Engine } from "../engine/client";
import type { Upload } from "../engine/questions";
import { useAnswer } from "../engine/useAnswer";
import { typingIn } from "./history";
import { COLUMN, type Work, isOwn } from "./work";

/** A word half typed is no mistake yet. */
const PAUSE_MS = 350;

/** It keeps the values of the user's positions, so a fit that is overtaken is left to finish. */
export const fitter = new Engine();

/** The fit of some work, once the typing has paused. */
export function useFit(work: Work, files: Upload[] | undefined) {
  const [asked, setAsked] = useState(work);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(work), typingIn ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [work]);
  const { study, by } = asked;
  const isComplete = study.target !== COLUMN && (!isOwn(study) || files !== undefined);
  const question = isComplete && asked === work ? { study, by } : null;
  const result = useAnswer("fit", question, { engine: fitter, files });
  const isBusy = result.isBusy || asked !== work;
  const now = isBusy || !question ? undefined : result;
  // A mistake leaves the last good fit in sight, marked as such.
  const [last, setLast] = useState(result.answer?.fit);
  useEffect(() => setLast((kept) => result.answer?.fit ?? kept), [result.answer]);
  return {
    ...result,
    isBusy,
    isComplete,
    isFitting: result.isBusy,
    error: now?.error,
    isCancelled: now?.isCancelled ?? false,
    faults: now?.answer?.faults ?? [],
    current: now?.answer?.fit ?? undefined,
    last,
  };
}
