import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { Board, viewOf } from "../board/Board";
import { Editor } from "../board/Editor";
import { engine } from "../engine/client";
import type { Colour } from "../engine/questions";
import type { Draft } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { type PageProps, link, showAddress } from "../parts/address";
import { Complaint, FileButton, Segments, Select } from "../parts/controls";
import { upload } from "../parts/files";
import { GameFields } from "../parts/GameFields";
import { MONEY } from "../parts/ScoreFields";
import { useReveal } from "../parts/useReveal";
import { reason } from "../parts/words";
import { Details, shownView } from "./Details";
import { type Origin, OriginNote, originIn } from "./Origin";
import { PasteField } from "./PasteField";
import { Verdict } from "./Verdict";
import { Walk } from "./Walk";

const EXAMPLE = "XGID=--BBCCCAA------aa-abccbb--:0:0:1:00:0:0:0:0:10";
const NO_MEN = new Array<number>(26).fill(0);
const EMPTY: Draft = { men: [NO_MEN, NO_MEN], dice: null, game: MONEY, typical: false, notes: [] };
const ROLLS = [6, 5, 4, 3, 2, 1].flatMap((high) =>
  Array.from({ length: high }, (_, less) => `${high}${high - less}`),
);

export function PositionPage({ visit }: PageProps) {
  const [draft, setDraft] = useState<Draft | null>(null);
  const [text, setText] = useState("");
  const [complaint, setComplaint] = useState<string>();
  const [colour, setColour] = useState<Colour>(0);
  const [origin, setOrigin] = useState<Origin>();
  /** The play or the step of the count that the board shows. */
  const [chosen, setChosen] = useState<number | null>(null);
  const board = useReveal(chosen);
  const current = draft ?? EMPTY;
  const latest = useRef(current);
  latest.current = current;

  const hasMen = current.men.flat().some(Boolean);
  const result = useAnswer("position", hasMen ? { draft: current } : null);
  const { answer, error } = hasMen ? result : {};
  const isBusy = draft === null || (hasMen && result.isBusy);

  const show = (next: Draft, from?: Origin) => {
    setDraft(next);
    setOrigin(from);
    setChosen(null);
    setComplaint(undefined);
  };
  const edit = (change: Partial<Draft>) =>
    show({ ...current, notes: [], typical: current.typical && !change.men, ...change });
  const refuse = (cause: unknown) => {
    setComplaint(reason(cause));
    setDraft((kept) => kept ?? EMPTY);
  };
  const accept = (found: Draft, settings = new URLSearchParams()) => {
    // A notation without a score leaves the game as it is.
    const { game } = found.game.id ? found : latest.current;
    show({ ...found, game, typical: found.typical || settings.has("typical") }, originIn(settings));
  };
  const read = (text: string, settings?: URLSearchParams) =>
    engine.ask("read", { text }).then((found) => accept(found, settings), refuse);
  const open = (file: File) =>
    upload(file)
      .then((file) => engine.ask("saved", { name: file.name }, { files: [file] }))
      .then(accept, refuse);
  const swap = () =>
    engine
      .ask("swap", { draft: current })
      .then((swapped) => show({ ...swapped, typical: current.typical }), refuse);

  const wanted = visit?.head === "position" ? "" : visit?.head;
  useEffect(() => {
    if (wanted) setText(wanted);
    if (wanted || (visit && !draft)) void read(wanted || EXAMPLE, visit?.settings);
  }, [visit]);
  const address =
    answer && !isBusy && link(answer.id, { ...origin, ...(current.typical && { typical: "yes" }) });
  useLayoutEffect(() => {
    if (visit && address) showAddress(address);
  }, [address, visit]);

  const shown = answer && !isBusy ? shownView(current, answer, chosen) : null;
  return (
    <>
      <PasteField text={text} complaint={complaint} onInput={setText} onRead={read} />
      <div class="answer">
        {origin && <OriginNote origin={origin} />}
        <div class={complaint ? "verdict stale" : "verdict"} role="status" aria-busy={isBusy}>
          {answer ? (
            <Verdict answer={answer} draft={current} isStale={complaint !== undefined} />
          ) : (
            <>
              <h2 class="quiet">
                {isBusy ? "Working…" : error ? "No answer yet" : "Set the men, or paste a position"}
              </h2>
              <Complaint message={error} />
            </>
          )}
        </div>
        <GameFields game={current.game} onChange={(game) => edit({ game })}>
          <Select
            label="Dice"
            options={[["", "None"], ...ROLLS.map((roll) => [roll, roll] as const)]}
            value={current.dice ?? ""}
            onChange={(dice) => edit({ dice: dice || null })}
          />
        </GameFields>
        <div class={complaint ? "details stale" : "details"} aria-busy={isBusy}>
          {answer && (
            <Details answer={answer} made={origin?.made} chosen={chosen} onChoose={setChosen} />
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
        <div hidden={shown !== null}>
          <div class="fields">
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
            <button disabled={!answer} onClick={() => void swap()}>
              Swap sides
            </button>
            <FileButton words="Open a file" onChoose={(file) => void open(file)} />
          </div>
          <details class="quiet">
            <summary>How to set the men</summary>
            <p>
              White is on roll, and bears off at the bottom right. Tap a point at the height that
              its stack should reach, or tap a man to take him off. Tap past a full point's tip to
              add one more. With a keyboard, ← and → go round the board, ↑ and ↓ add and take a man,
              and a digit sets the number.
            </p>
          </details>
        </div>
      </div>
    </>
  );
}
