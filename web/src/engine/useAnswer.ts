import { useEffect, useRef, useState } from "preact/hooks";

import { reason } from "../parts/words";
import { Cancelled, type Engine, engine as usual } from "./client";
import { type MatchTable, useTable } from "./matchTable";
import type { Answer, Ask, Question, Upload } from "./questions";
import type { Stage } from "./types";

const STARTING: Stage = { name: "Working", done: 0, all: 0 };

interface Options {
  engine?: Engine;
  files?: Upload[];
  /** Whether work on a question is thrown away once its answer is no longer wanted. */
  isDroppable?: boolean;
}

/**
 * The engine's answer to a question, kept while the next is worked out. Questions that were
 * overtaken while the engine was busy are never asked.
 */
export function useAnswer<K extends Ask>(
  ask: K,
  question: Question<K> | null,
  { engine = usual, files, isDroppable }: Options = {},
) {
  const [tries, setTries] = useState(0);
  const table = useTable();
  const keyOf = (question: Question<K> | null, table: MatchTable) =>
    JSON.stringify([question, table, tries]);
  const key = keyOf(question, table);
  const [last, setLast] = useState<{
    key?: string;
    files?: Upload[];
    answer?: Answer<K>;
    error?: string;
    isCancelled?: boolean;
  }>({});
  const [stage, setStage] = useState(STARTING);
  const queue = useRef(Promise.resolve());
  const isBusy = question !== null && (last.key !== key || last.files !== files);
  useEffect(() => {
    if (!isBusy) return;
    const overtaken = new AbortController();
    const show = (result: typeof last) => {
      if (!overtaken.signal.aborted) setLast({ key, files, ...result });
    };
    queue.current = queue.current.then(async () => {
      if (overtaken.signal.aborted) return;
      setStage(STARTING);
      const signal = isDroppable ? overtaken.signal : undefined;
      await engine.ask(ask, question, { files, table, signal, onProgress: setStage }).then(
        (answer) => show({ answer }),
        (error: unknown) =>
          show(error instanceof Cancelled ? { isCancelled: true } : { error: reason(error) }),
      );
    });
    return () => overtaken.abort();
  }, [key, files]);
  return {
    answer: last.answer,
    error: last.error,
    isCancelled: last.isCancelled ?? false,
    isBusy,
    stage,
    /** Takes an answer that came in another way, so that its question need not be asked. */
    know: (question: Question<K>, table: MatchTable, answer: Answer<K>) =>
      setLast({ key: keyOf(question, table), files, answer }),
    askAgain: () => setTries(tries + 1),
  };
}
