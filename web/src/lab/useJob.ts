import { useState } from "preact/hooks";

import { Cancelled, Engine } from "../engine/client";
import type { Answer, Ask, Question, Upload } from "../engine/questions";
import type { Stage } from "../engine/types";
import { reason } from "../parts/words";

interface Asked {
  key: string;
  files: Upload[] | undefined;
}

/**
 * A long question that a button asks. It has a worker of its own, and a cancel loses no earlier answer.
 * The answer is outdated once the question is no longer the one that was asked.
 */
export function useJob<K extends Ask>(ask: K, question: Question<K>, files: Upload[] | undefined) {
  const [engine] = useState(() => new Engine());
  const [found, setFound] = useState<Asked & { answer: Answer<K> }>();
  const [refused, setRefused] = useState<Asked & { error: string }>();
  const [stage, setStage] = useState<Stage>();
  const key = JSON.stringify(question);
  const start = () => {
    setStage({ name: "Starting", done: 0, all: 0 });
    setRefused(undefined);
    engine
      .ask(ask, question, { files, onProgress: setStage })
      .then((answer) => setFound({ key, files, answer }))
      .catch(
        (cause: unknown) =>
          cause instanceof Cancelled || setRefused({ key, files, error: reason(cause) }),
      )
      .finally(() => {
        // Its memory is given back only with the worker.
        engine.stop();
        setStage(undefined);
      });
  };
  const isCurrent = (asked: Asked | undefined) => asked?.key === key && asked.files === files;
  return {
    answer: found?.answer,
    isOutdated: !isCurrent(found),
    error: isCurrent(refused) ? refused?.error : undefined,
    stage,
    start,
    cancel: () => engine.stop(),
  };
}
