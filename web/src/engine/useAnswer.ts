import { useEffect, useRef, useState } from "preact/hooks";

import { reason } from "../parts/words";
import { engine } from "./client";
import type { Answer, Ask, Question } from "./questions";

/**
 * The engine's answer to a question, kept while the next is worked out. Questions that were
 * overtaken while the engine was busy are never asked.
 */
export function useAnswer<K extends Ask>(ask: K, question: Question<K> | null) {
  const key = JSON.stringify(question);
  const [last, setLast] = useState<{ key?: string; answer?: Answer<K>; error?: string }>({});
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    const show = (result: typeof last) => {
      if (isWanted) setLast({ key, ...result });
    };
    queue.current = queue.current.then(async () => {
      if (!isWanted || !question) return;
      await engine.ask(ask, question).then(
        (answer) => show({ answer }),
        (error: unknown) => show({ error: reason(error) }),
      );
    });
    return () => (isWanted = false);
  }, [key]);
  return { answer: last.answer, error: last.error, isBusy: last.key !== key };
}
