import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { Board, viewOf } from "../board/Board";
import { Editor } from "../board/Editor";
import { engine } from "../engine/client";
import {
  LinkedTable,
  type MatchTable,
  matchTable,
  tableIn,
  tableSettings,
  useTable,
} from "../engine/matchTable";
import type { Colour } from "../engine/questions";
import type { Draft } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { type PageProps, addressIn, link, showAddress } from "../parts/address";
import { Complaint, FileButton, Segments, Select } from "../parts/controls";
import { upload } from "../parts/files";
import { GameFields } from "../parts/GameFields";
import { MONEY } from "../parts/ScoreFields";
import { useReveal } from "../parts/useReveal";
import { reason } from "../parts/words";
import { Details, Sharing, shownView } from "./Details";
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
  const [table, setTable] = useState<MatchTable>();
  return (
    <LinkedTable value={table ? { table, leave: () => setTable(undefined) } : null}>
      <Position visit={visit} onTable={setTable} />
    </LinkedTable>
  );
}

function Position({ visit, onTable }: PageProps & { onTable: (table?: MatchTable) => void }) {
  const table = useTable();
  const [draft, setDraft] = useState<Draft | null>(null);
  const [text, setText] = useState("");
  const [complaint, setComplaint] = useState<string>();
  const [fileComplaint, setFileComplaint] = useState<string>();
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
    setFileComplaint(undefined);
  };
  /** The field's text, and any refusal of it, stand until the men come from somewhere else. */
  const emptyField = () => {
    setText("");
    setComplaint(undefined);
  };
  const edit = (change: Partial<Draft>) => {
    if (change.men) emptyField();
    show({ ...current, notes: [], typical: current.typical && !change.men, ...change });
  };
  const refuse = (cause: unknown) => {
    setComplaint(reason(cause));
    setDraft((kept) => kept ?? EMPTY);
  };
  /** Gives what shows the position, if the text is one. */
  const read = async (text: string, settings = new URLSearchParams()) => {
    const linked = tableIn(settings);
    const used = linked ?? (settings.has("met") ? matchTable.value : table);
    const found = await engine.ask("read", { text, game: latest.current.game }, { table: used });
    return () => {
      const draft = { ...found.draft, typical: found.draft.typical || settings.has("typical") };
      if (found.has_game || settings.has("met")) onTable(linked);
      if (found.answer) result.know({ draft }, used, found.answer);
      setComplaint(undefined);
      show(draft, originIn(settings));
    };
  };
  const enter = async (text: string, pasted?: string): Promise<void> => {
    const address = addressIn(text) ?? addressIn(pasted ?? "");
    if (address) {
      emptyField();
      location.hash = address;
      return;
    }
    await read(text).then(
      (accept) => accept(),
      async (cause: unknown): Promise<void> => {
        const alone = pasted && (await read(pasted).catch(() => undefined));
        if (alone) {
          setText(pasted);
          alone();
        } else {
          refuse(cause);
        }
      },
    );
  };
  const replace = (found: Promise<Draft>, take: (draft: Draft) => void) =>
    found.then(
      (draft) => {
        emptyField();
        take(draft);
      },
      (cause: unknown) => setFileComplaint(reason(cause)),
    );
  const open = (file: File) =>
    replace(
      upload(file).then((file) => engine.ask("saved", { name: file.name }, { files: [file] })),
      (found) => {
        onTable();
        show(found);
      },
    );
  const swap = () =>
    replace(engine.ask("swap", { draft: current }, { table }), (swapped) =>
      show({ ...swapped, typical: current.typical }),
    );

  const wanted = visit?.head === "position" ? "" : visit?.head;
  useEffect(() => {
    if (wanted) setText(wanted);
    if (wanted || (visit && !draft))
      read(wanted || EXAMPLE, visit?.settings).then((accept) => accept(), refuse);
  }, [visit]);
  const address =
    answer && !isBusy
      ? link(answer.id, {
          ...origin,
          ...(current.typical && { typical: "yes" }),
          ...(answer.game.away && tableSettings(table)),
        })
      : undefined;
  // A link that was refused stays, so that it can be mended.
  const isGone = !isBusy && !answer && (hasMen || !complaint);
  useLayoutEffect(() => {
    if (visit && (address || isGone)) showAddress(address ?? link("position"));
  }, [address, isGone, visit]);

  const shown = answer && !isBusy ? shownView(current, answer, chosen) : null;
  return (
    <>
      <PasteField text={text} complaint={complaint} onInput={setText} onRead={enter} />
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
            <>
              <Details
                answer={answer}
                made={origin?.made}
                chosen={chosen}
                onChoose={setChosen}
                onGame={(game) => edit({ game: { ...current.game, ...game, id: null } })}
              />
              <Sharing answer={answer} address={address} />
            </>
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
          <Complaint message={fileComplaint} />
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
