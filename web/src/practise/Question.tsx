// The controls that take a guess.

import { useEffect, useRef, useState } from "preact/hooks";

import type { Drill, Guess } from "../engine/types";
import { Complaint, NumberField } from "../parts/controls";
import { lead } from "../parts/words";

/** A guess, and the same in words. */
type OnGuess = (guess: Guess, words: string) => void;

const CUBE_ACTIONS = [
  ["No double, take", false, true],
  ["Double, take", true, true],
  ["Double, pass", true, false],
] as const;

function Pips({ drill, onGuess }: { drill: "lead" | "epc"; onGuess: OnGuess }) {
  const [text, setText] = useState("");
  const [complaint, setComplaint] = useState<string>();
  const answer = (sign: number) => {
    const form = drill === "lead" ? /^\d{1,3}$/ : /^\d{1,3}([.,]\d*)?$/;
    const pips = sign * Number(text.replace(",", "."));
    if (form.test(text.trim()))
      onGuess({ drill, pips }, drill === "lead" ? lead(pips) : `${pips} effective pips`);
    else
      setComplaint(
        drill === "lead"
          ? "write a whole number of pips, such as 12, or 0 if it is level"
          : "write a number of pips, such as 57.5",
      );
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (drill === "epc") answer(1);
      }}
    >
      <div class="fields">
        <NumberField
          label={drill === "lead" ? "Pips" : "Effective pips"}
          value={text}
          onChange={setText}
        />
        {drill === "lead" ? (
          <>
            <button type="button" onClick={() => answer(1)}>
              White leads
            </button>
            <button type="button" onClick={() => answer(-1)}>
              Black leads
            </button>
          </>
        ) : (
          <button class="primary">Answer</button>
        )}
      </div>
      <Complaint message={complaint} />
    </form>
  );
}

export function Question({ drill, onGuess }: { drill: Drill; onGuess: OnGuess }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // On a phone, the keyboard would cover the board.
    if (matchMedia("(pointer: fine)").matches)
      box.current?.querySelector("input")?.focus({ preventScroll: true });
  }, []);
  return (
    <div ref={box}>
      {drill === "cube" ? (
        <div class="fields">
          {CUBE_ACTIONS.map(([words, doubles, takes]) => (
            <button onClick={() => onGuess({ drill, doubles, takes }, words)}>{words}</button>
          ))}
        </div>
      ) : (
        <Pips drill={drill} onGuess={onGuess} />
      )}
    </div>
  );
}
