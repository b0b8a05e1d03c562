// The controls that take a guess.

import { useEffect, useRef, useState } from "preact/hooks";

import type { Drill, Guess, Problem } from "../engine/types";
import { Complaint, NumberField } from "../parts/controls";
import { lead } from "../parts/words";

interface Props {
  problem: Problem & { form: Drill };
  mayBeTooGood: boolean;
  typed: string;
  onType: (text: string) => void;
  chosen: number | null;
  onChoose: (index: number) => void;
  /** A guess, and the same in words. */
  onGuess: (guess: Guess, words: string) => void;
}

const NUMBERS = {
  lead: {
    label: "Pips",
    form: /^[-+]?\d{1,3}$/,
    advice: "write a whole number of pips, such as 12, or 0 if it is level",
    words: lead,
  },
  epc: {
    label: "Effective pips",
    form: /^\d{1,3}(\.\d*)?$/,
    advice: "write a number of pips, such as 57.5",
    words: (pips: number) => `${pips} effective pips`,
  },
  gammon: {
    label: "Percent",
    form: /^(100|\d{1,2}(\.\d*)?)$/,
    advice: "write a chance from 0 to 100, such as 35",
    words: (percent: number) => `${percent}%`,
  },
};

function Numeric({ drill, typed, onType, onGuess }: Props & { drill: keyof typeof NUMBERS }) {
  const [complaint, setComplaint] = useState<string>();
  const { label, form, advice, words } = NUMBERS[drill];
  const text = typed.replace(",", ".").replace("−", "-").replace(/%\s*$/, "").trim();
  const answer = (value: number) =>
    form.test(text) ? onGuess({ drill, value }, words(value)) : setComplaint(advice);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        answer(Number(text));
      }}
    >
      <div class="fields">
        <NumberField label={label} value={typed} onChange={onType} />
        <button class="primary">
          {drill !== "lead" ? "Answer" : text.startsWith("-") ? "Black leads" : "White leads"}
        </button>
        {drill === "lead" && !text.startsWith("-") && (
          <button type="button" onClick={() => answer(-Number(text))}>
            Black leads
          </button>
        )}
      </div>
      {drill === "lead" && (
        <p class="quiet keys">
          On a keyboard, type 7 if White leads by 7, or -7 if Black does, and press Enter.
        </p>
      )}
      <Complaint message={complaint} />
    </form>
  );
}

function Cube({ problem, mayBeTooGood, onGuess }: Props) {
  const double = problem.draft.game.owner === null ? "Double" : "Redouble";
  const actions = [
    [`No ${double.toLowerCase()}, take`, false, true],
    [`${double}, take`, true, true],
    [`${double}, pass`, true, false],
    ["Too good, pass", false, false],
  ] as const;
  return (
    <div class="fields">
      {actions.slice(0, mayBeTooGood ? 4 : 3).map(([words, doubles, takes]) => (
        <button onClick={() => onGuess({ drill: "cube", doubles, takes }, words)}>{words}</button>
      ))}
    </div>
  );
}

function Plays({ problem: { plays }, chosen, onChoose, onGuess }: Props) {
  const play = chosen === null ? undefined : plays[chosen]?.play;
  return (
    <div class="fields offered">
      {plays.map(({ play }, index) => (
        <button class="choice" aria-pressed={index === chosen} onClick={() => onChoose(index)}>
          {play}
        </button>
      ))}
      <button
        class="primary"
        disabled={!play}
        onClick={() => play && onGuess({ drill: "play", play }, play)}
      >
        Answer
      </button>
    </div>
  );
}

export function Question(props: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { form } = props.problem;
  useEffect(() => {
    // On a phone, the keyboard would cover the board.
    if (matchMedia("(pointer: fine)").matches)
      box.current?.querySelector("input")?.focus({ preventScroll: true });
  }, []);
  return (
    <div ref={box}>
      {form === "cube" ? (
        <Cube {...props} />
      ) : form === "play" ? (
        <Plays {...props} />
      ) : (
        <Numeric {...props} drill={form} />
      )}
    </div>
  );
}
