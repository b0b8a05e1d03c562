import { useState } from "preact/hooks";

import { Engine } from "../engine/client";
import type { Answer, Ask, Question, Upload } from "../engine/questions";
import type { Stage } from "../engine/types";
import { reason } from "../parts/words";

/** A long question that a button asks. It has a worker of its own, and a cancel loses no earlier answer. */
export function useJob<K extends Ask>(ask: K) {
  const [engine] = useState(() => new Engine());
  const [answer, setAnswer] = useState<Answer<K>>();
  const [error, setError] = useState<string>();
  const [stage, setStage] = useState<Stage>();
  const start = (question: Question<K>, files: Upload[]) => {
    setStage({ name: "Starting", done: 0, all: 0 });
    setError(undefined);
    engine
      .ask(ask, question, { files, onProgress: setStage })
      .then((found) => setAnswer(() => found))
      .catch((cause: unknown) => setError(reason(cause)))
      .finally(() => {
        // Its memory is given back only with the worker.
        engine.stop();
        setStage(undefined);
      });
  };
  return { answer, error, stage, start, cancel: () => engine.stop() };
}
