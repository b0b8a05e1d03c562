import { useEffect, useState } from "preact/hooks";

import { Confirmed } from "../parts/controls";
import { dropped } from "../parts/files";
import { Progress } from "../parts/Progress";
import { useShared } from "../parts/shared";
import { counted } from "../parts/words";
import { Findings } from "./Findings";
import { add, cancel, open, remove, reviewAgain, session } from "./session";

const FEW_FILES = 5;

function Kept() {
  const { files, isKept } = useShared(session);
  if (files.length === 0) return null;
  return (
    <details class="quiet kept" open={files.length <= FEW_FILES}>
      <summary>
        {counted(files.length, "file")},{" "}
        {isKept
          ? "kept on this device"
          : "but this browser will not keep them all once you close the page"}
      </summary>
      <ul>
        {files.map(({ name }) => (
          <li key={name}>
            <bdi>{name}</bdi>
            <button class="plain" aria-label={`Remove ${name}`} onClick={() => void remove([name])}>
              Remove
            </button>
          </li>
        ))}
      </ul>
      {files.length > 1 && (
        <Confirmed
          words="Remove them all"
          onConfirm={() => void remove(files.map(({ name }) => name))}
        />
      )}
    </details>
  );
}

export function ReviewPage() {
  const { findings, stage, complaints, isPartial } = useShared(session);
  const [isOver, setIsOver] = useState(false);
  useEffect(() => void open(), []);
  return (
    <div
      onDragOver={(event) => {
        event.preventDefault();
        setIsOver(true);
      }}
      onDragLeave={() => setIsOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setIsOver(false);
        if (event.dataTransfer) void add(dropped(event.dataTransfer));
      }}
    >
      <h2>Review your races</h2>
      <p class="quiet">
        Every play, double and take after contact ends is graded at its real score.{" "}
        <b>Nothing leaves this device:</b> this page cannot use the network.
      </p>
      <label class={isOver ? "drop over" : "drop"}>
        <input
          type="file"
          aria-label="Add match files"
          multiple
          onChange={({ currentTarget }) => {
            void add(Promise.resolve(Array.from(currentTarget.files ?? [])));
            // So that the same files can be chosen again.
            currentTarget.value = "";
          }}
        />
        <span>Add match files, or drop them or a folder here</span>
        <span class="quiet">.xg, .bgf, .sgf, .mat, .gam or .txt</span>
      </label>
      {stage && <Progress stage={stage} onCancel={cancel} />}
      {complaints.length > 0 && (
        <ul class="complaint" role="alert">
          {complaints.map((complaint) => (
            <li>{complaint}</li>
          ))}
        </ul>
      )}
      <Kept />
      {isPartial && !stage && (
        <p class="complaint partial" role="status">
          The review was stopped, so it leaves some games out.{" "}
          <button onClick={() => void reviewAgain()}>Review them all</button>
        </p>
      )}
      {findings && <Findings review={findings} />}
    </div>
  );
}
