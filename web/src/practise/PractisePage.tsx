import { useEffect, useRef, useState } from "preact/hooks";

import { Board, viewOf } from "../board/Board";
import { engine } from "../engine/client";
import type { Drill, Guess, Problem } from "../engine/types";
import { Complaint, Select } from "../parts/controls";
import { reason } from "../parts/words";
import { shownView } from "../position/Details";
import { Walk } from "../position/Walk";
import { Outcome, type Result, Working } from "./Outcome";
import { Question } from "./Question";
import { Record } from "./Record";
import { FRESH, due, isKept, keep, tallyOf, withAnswer, without } from "./tally";
import { useClock } from "./useClock";

const DRILLS = {
  lead: {
    name: "The lead",
    question: "Who leads, and by how much?",
    about:
      "Find the difference in pips without counting either side in full. Cancel what you can, and count the rest from a reference point.",
  },
  epc: {
    name: "Effective pips",
    question: "What are White's effective pips?",
    about: "That is the pips and the wastage together. Within one pip is right.",
  },
  cube: {
    name: "The cube",
    question: "Double? Take?",
    about: "White is on roll in a money game, with the cube in the middle.",
  },
};

/** One drill: a problem, its answer, and the next. */
function Session({ drill, isShown }: { drill: Drill; isShown: boolean }) {
  const [problem, setProblem] = useState<Problem & { isRepeat: boolean }>();
  const [result, setResult] = useState<Result>();
  const [chosen, setChosen] = useState<number | null>(null);
  const [complaint, setComplaint] = useState<string>();
  const [tally, setTally] = useState(() => tallyOf(drill));
  const isBusy = useRef(false);
  const next = useRef<HTMLButtonElement>(null);
  const board = useRef<HTMLDivElement>(null);
  const clock = useClock(problem, isShown && problem !== undefined && !result);
  useEffect(() => next.current?.focus({ preventScroll: true }), [result]);

  const record = (changed: typeof tally) => {
    keep(drill, changed);
    setTally(changed);
  };
  /** Ignores a second press while the first is being answered. */
  const once = (work: () => Promise<void>) => {
    if (isBusy.current) return;
    isBusy.current = true;
    setComplaint(undefined);
    work()
      .catch((cause: unknown) => setComplaint(reason(cause)))
      .finally(() => (isBusy.current = false));
  };
  const deal = async () => {
    const id = due(tallyOf(drill));
    const seed = Math.floor(Math.random() * 2 ** 32);
    const dealt = await engine.ask("deal", { drill, seed, id }).catch((cause: unknown) => {
      // A damaged ID must not block the drill for good.
      if (id) record(without(tallyOf(drill), id));
      throw cause;
    });
    setProblem({ ...dealt, isRepeat: id !== null });
    setResult(undefined);
    setChosen(null);
  };
  const grade = async ({ id }: Problem, guess: Guess, said: string) => {
    const seconds = clock.read();
    const grade = await engine.ask("grade", { id, guess });
    setResult({ grade, said, seconds });
    record(withAnswer(tallyOf(drill), id, grade.is_right, seconds));
  };

  const step = problem && result && shownView(problem.draft, result.grade.answer, chosen);
  return (
    <>
      <div class="table" ref={board}>
        <Board view={step ?? (problem ? viewOf(problem.draft) : { men: [[], []] })} />
        {result && chosen !== null && (
          <Walk answer={result.grade.answer} chosen={chosen} onChoose={setChosen} />
        )}
      </div>
      <div class="ask card">
        <div role="status">
          {result ? (
            <Outcome result={result} />
          ) : (
            <>
              <h2>{DRILLS[drill].question}</h2>
              <p class="quiet">
                {DRILLS[drill].about} {problem?.isRepeat && "You missed this one before."}
              </p>
            </>
          )}
        </div>
        {problem && !result ? (
          <>
            <Question
              drill={drill}
              onGuess={(guess, said) => once(() => grade(problem, guess, said))}
            />
            <p class="clock" role="timer" aria-label="Time taken">
              {Math.floor(clock.shown / 60)}:{String(clock.shown % 60).padStart(2, "0")}
            </p>
          </>
        ) : (
          <div class="fields">
            <button class="primary" ref={next} onClick={() => once(deal)}>
              {problem ? "Next" : "Start"}
            </button>
            {problem && (
              <a class="button" href={`#${problem.id}`}>
                Open in Position
              </a>
            )}
          </div>
        )}
        <Complaint message={complaint} />
      </div>
      <div class="details">
        {result && (
          <Working
            answer={result.grade.answer}
            chosen={chosen}
            onChoose={(index) => {
              setChosen(index);
              board.current?.scrollIntoView({ block: "nearest" });
            }}
          />
        )}
        <Record tally={tally} isKept={isKept(drill)} onForget={() => record(FRESH)} />
      </div>
    </>
  );
}

export function PractisePage({ isShown }: { isShown: boolean }) {
  const [drill, setDrill] = useState<Drill>("lead");
  return (
    <>
      <div class="intro">
        <Select
          label="Drill"
          options={Object.entries(DRILLS).map(([key, { name }]) => [key as Drill, name])}
          value={drill}
          onChange={setDrill}
        />
      </div>
      <Session key={drill} drill={drill} isShown={isShown} />
    </>
  );
}
