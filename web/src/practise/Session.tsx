import { useEffect, useRef, useState } from "preact/hooks";

import { Board, viewAfter, viewOf } from "../board/Board";
import { engine } from "../engine/client";
import type { Drill, Guess, Problem } from "../engine/types";
import { link } from "../parts/address";
import { Complaint } from "../parts/controls";
import { gameWords } from "../parts/GameFields";
import { useReveal } from "../parts/useReveal";
import { reason } from "../parts/words";
import { shownView } from "../position/Details";
import { Walk } from "../position/Walk";
import { DRILLS, type DrillName } from "./drills";
import { dueIn } from "./due";
import { Outcome, type Result, Working } from "./Outcome";
import { OwnSource, ownMistake, ownMistakes } from "./own";
import { Question } from "./Question";
import { Record } from "./Record";
import { dropRepeat, keepAnswer, tallyOf } from "./tally";
import { useClock } from "./useClock";

/** Next takes the keyboard only after this, so that a second Enter does not skip the answer. */
const READING_MS = 700;

interface Dealt extends Problem {
  form: Drill;
  isRepeat: boolean;
  /** What the user did in his match. */
  history?: string;
}

interface Props {
  drill: DrillName;
  /** Another drill's session shows nothing, and waits. */
  isChosen: boolean;
  isShown: boolean;
}

/** One drill: a problem, its answer, and the next. */
export function Session({ drill, isChosen, isShown }: Props) {
  const [dealt, setDealt] = useState<Dealt>();
  const [result, setResult] = useState<Result>();
  /** Before the answer, a play on offer. After it, a play or a step of the working. */
  const [chosen, setChosen] = useState<number | null>(null);
  const [typed, setTyped] = useState("");
  const [complaint, setComplaint] = useState<string>();
  // An unanswered mistake goes when its match is removed, or another player is chosen.
  const isGone =
    drill === "own" && !result && ownMistakes().every(({ xgid }) => xgid !== dealt?.id);
  const problem = isGone ? undefined : dealt;
  const [isBusy, setIsBusy] = useState(false);
  const next = useRef<HTMLButtonElement>(null);
  const board = useReveal(chosen);
  const clock = useClock(problem, isShown && problem !== undefined && !result);
  useEffect(() => {
    const focus = () => next.current?.focus({ preventScroll: true });
    const timer = setTimeout(
      () => (!result || document.activeElement === document.body) && focus(),
      result ? READING_MS : 0,
    );
    return () => clearTimeout(timer);
  }, [result]);
  if (!isChosen) return null;

  /** Ignores a second press while the first is being answered. */
  const once = (work: () => Promise<void>) => {
    if (isBusy) return;
    setIsBusy(true);
    setComplaint(undefined);
    work()
      .catch((cause: unknown) => setComplaint(reason(cause)))
      .finally(() => setIsBusy(false));
  };
  const deal = async () => {
    const missed = dueIn(drill)[0]?.id ?? null;
    const { form, id, made, history } =
      drill === "own"
        ? ownMistake(missed, tallyOf(drill).seen)
        : { form: drill, id: missed, made: null, history: undefined };
    const seed = Math.floor(Math.random() * 2 ** 32);
    const found = await engine
      .ask("deal", { drill: form, seed, id, made })
      .catch((cause: unknown) => {
        // A damaged ID must not block the drill for good.
        if (missed) dropRepeat(drill, missed);
        throw cause;
      });
    // The record knows a problem by the ID that it was asked for.
    setDealt({ ...found, id: id ?? found.id, form, history, isRepeat: missed !== null });
    setResult(undefined);
    setChosen(null);
    setTyped("");
  };
  const grade = async ({ id }: Problem, guess: Guess, said: string) => {
    const seconds = clock.read();
    const grade = await engine.ask("grade", { id, guess });
    setResult({ grade, guess, said, seconds });
    setChosen(null);
    keepAnswer(drill, id, grade.is_right, seconds);
  };
  const view = ({ draft, plays }: Problem) => {
    const play = chosen === null ? undefined : plays[chosen];
    const shown = result
      ? shownView(draft, result.grade.answer, chosen)
      : play && viewAfter(draft, play);
    return shown ?? viewOf(draft);
  };

  const { question, about } = DRILLS[problem?.form ?? drill];
  return (
    <>
      <div class="table" ref={board}>
        <Board view={problem ? view(problem) : { men: [[], []] }} />
        {result && chosen !== null && (
          <Walk answer={result.grade.answer} chosen={chosen} onChoose={setChosen} />
        )}
      </div>
      <div class="ask card" aria-busy={isBusy}>
        <div role="status">
          {result ? (
            <Outcome result={result} history={problem?.history} />
          ) : (
            <>
              <h2>{question}</h2>
              <p class="quiet">
                {problem &&
                  ["cube", "play"].includes(problem.form) &&
                  gameWords(problem.draft.game)}{" "}
                {about} {problem?.isRepeat && "You missed this one before."}
              </p>
            </>
          )}
        </div>
        {problem && !result ? (
          <>
            <Question
              problem={problem}
              mayBeTooGood={drill === "own"}
              typed={typed}
              onType={setTyped}
              chosen={chosen}
              onChoose={setChosen}
              onGuess={(guess, said) => once(() => grade(problem, guess, said))}
            />
            <p class="clock" role="timer" aria-label="Time taken">
              {Math.floor(clock.shown / 60)}:{String(clock.shown % 60).padStart(2, "0")}
            </p>
          </>
        ) : (
          <>
            <div class="fields">
              <button class="primary" ref={next} onClick={() => once(deal)}>
                {problem ? "Next" : "Start"}
              </button>
              {problem && (
                <a class="button" href={link(problem.id)}>
                  Open in Position
                </a>
              )}
            </div>
            {drill === "own" && <OwnSource />}
          </>
        )}
        <Complaint message={complaint} />
      </div>
      <div class="details">
        {result && <Working result={result} chosen={chosen} onChoose={setChosen} />}
        <Record drill={drill} />
      </div>
    </>
  );
}
