import { useEffect, useRef, useState } from "preact/hooks";

import { useShared } from "../parts/shared";
import { reason } from "../parts/words";
import { engine } from "./client";
import { matchTable } from "./matchTable";
import type { Answer, Ask, Question, Upload } from "./questions";
import type { Stage } from "./types";

const STARTING: Stage = { name: "Working", done: 0, all: 0 };

/**
 * The engine's answer to a question, kept while the next is worked out. Questions that were
 * overtaken while the engine was busy are never asked.
 */
export function useAnswer<K extends Ask>(
  ask: K,
  question: Question<K> | null,
  asked = engine,
  files?: Upload[],
) {
  const [tries, setTries] = useState(0);
  const table = useShared(matchTable);
  const key = JSON.stringify([question, table, tries]);
  const [last, setLast] = useState<{
    key?: string;
    files?: Upload[];
    answer?: Answer<K>;
    error?: string;
  }>({});
  const [stage, setStage] = useState(STARTING);
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    const show = (result: typeof last) => {
      if (isWanted) setLast({ key, files, ...result });
    };
    queue.current = queue.current.then(async () => {
      if (!isWanted || !question) return;
      setStage(STARTING);
      await asked.ask(ask, question, { files, onProgress: setStage }).then(
        (answer) => show({ answer }),
        (error: unknown) => show({ error: reason(error) }),
      );
    });
    return () => (isWanted = false);
  }, [key, files]);
  const isBusy = question !== null && (last.key !== key || last.files !== files);
  return {
    answer: last.answer,
    error: last.error,
    isBusy,
    stage,
    askAgain: () => setTries(tries + 1),
  };
}
