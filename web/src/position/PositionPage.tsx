import { useEffect, useRef, useState } from "preact/hooks";

import { Board, viewOf } from "../board/Board";
import { Editor } from "../board/Editor";
import { engine } from "../engine/client";
import type { Colour } from "../engine/questions";
import type { Draft } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Complaint, Segments } from "../parts/controls";
import { MONEY } from "../parts/ScoreFields";
import { reason } from "../parts/words";
import { Details, shownView } from "./Details";
import { GameFields } from "./GameFields";
import { PasteField } from "./PasteField";
import { Verdict } from "./Verdict";
import { Walk } from "./Walk";

const EXAMPLE = "XGID=--BBCCCAA------aa-abccbb--:0:0:1:00:0:0:0:0:10";
const NO_MEN = new Array<number>(26).fill(0);
const EMPTY: Draft = { men: [NO_MEN, NO_MEN], dice: null, game: MONEY, notes: [] };

export function PositionPage({ visit, isShown }: { visit: { link?: string }; isShown: boolean }) {
  const [draft, setDraft] = useState<Draft | null>(null);
  const [text, setText] = useState("");
  const [complaint, setComplaint] = useState<string>();
  const [colour, setColour] = useState<Colour>(0);
  /** The play or the step of the count that the board shows. */
  const [chosen, setChosen] = useState<number | null>(null);
  const board = useRef<HTMLDivElement>(null);

  const hasMen = draft?.men.flat().some(Boolean) ?? false;
  const result = useAnswer("position", draft && hasMen ? { draft } : null);
  const { answer, error } = hasMen ? result : {};
  const isBusy = draft === null || (hasMen && result.isBusy);

  const show = (next: Draft) => {
    setDraft(next);
    setChosen(null);
    setComplaint(undefined);
  };
  const edit = (change: Partial<Draft>) => show({ ...(draft ?? EMPTY), notes: [], ...change });
  const refuse = (cause: unknown) => {
    setComplaint(reason(cause));
    setDraft((kept) => kept ?? EMPTY);
  };
  const read = (text: string) => engine.ask("read", { text }).then(show, refuse);
  const share = () => {
    if (answer) history.replaceState(null, "", `#${answer.id}`);
  };

  useEffect(() => {
    if (visit.link) setText(visit.link);
    if (visit.link || (isShown && !draft)) void read(visit.link || EXAMPLE);
    else if (isShown) share();
  }, [visit]);
  useEffect(() => {
    if (isShown) share();
  }, [answer]);

  const current = draft ?? EMPTY;
  const shown = answer && !isBusy ? shownView(current, answer, chosen) : null;
  return (
    <>
      <PasteField text={text} complaint={complaint} onInput={setText} onRead={read} />
      <div class="answer">
        <div class="verdict" role="status" aria-busy={isBusy}>
          {answer ? (
            <Verdict answer={answer} notes={current.notes} />
          ) : (
            <h2 class="quiet">
              {isBusy ? "Working…" : error ? "No answer yet" : "Set the men, or paste a position"}
            </h2>
          )}
        </div>
        <div class="details" aria-busy={isBusy}>
          {answer && (
            <Details
              answer={answer}
              chosen={chosen}
              onChoose={(index) => {
                setChosen(index);
                board.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
              }}
            />
          )}
        </div>
      </div>
      <div class="table" ref={board}>
        <Board view={shown ?? viewOf(current)}>
          {!shown && <Editor men={current.men} colour={colour} onChange={(men) => edit({ men })} />}
        </Board>
        {shown && answer && chosen !== null && (
          <Walk answer={answer} chosen={chosen} onChoose={setChosen} />
        )}
        <div class="fields" hidden={shown !== null}>
          <Segments<Colour>
            label="New men are"
            options={[
              [0, "White"],
              [1, "Black"],
            ]}
            value={colour}
            onChange={setColour}
          />
          <button onClick={() => edit({ men: EMPTY.men })}>Clear</button>
          <button
            disabled={!answer}
            onClick={() => void engine.ask("swap", { draft: current }).then(show, refuse)}
          >
            Swap sides
          </button>
        </div>
        <Complaint message={error} />
        <GameFields draft={current} onChange={edit} />
        <details class="quiet">
          <summary>How to set the men</summary>
          <p>
            White is on roll, and bears off at the bottom right. Tap a point at the height that its
            stack should reach, or tap a man to take him off. Tap past a full point's tip to add one
            more. With a keyboard, ← and → go round the board, ↑ and ↓ add and take a man, and a
            digit sets the number.
          </p>
        </details>
      </div>
    </>
  );
}
