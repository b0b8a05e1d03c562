import { useEffect, useState } from "preact/hooks";

import { Confirmed } from "../parts/controls";
import { dropped } from "../parts/files";
import { useShared } from "../parts/shared";
import { counted } from "../parts/words";
import { Findings } from "./Findings";
import { isKept, library } from "./library";
import { Reviewing } from "./Reviewing";
import { add, open, putBack, remove, session } from "./session";

const FEW_FILES = 5;

function Kept() {
  const files = useShared(library);
  const [isAsked, setIsAsked] = useState<boolean>();
  const isOpen = isAsked ?? files.length <= FEW_FILES;
  if (files.length === 0) return null;
  return (
    <details class="quiet kept" open={isOpen}>
      <summary
        onClick={(event) => {
          event.preventDefault();
          setIsAsked(!isOpen);
        }}
      >
        {counted(files.length, "file")},{" "}
        {files.every(isKept)
          ? "kept on this device"
          : "but this browser will not keep them all once you close the page"}
      </summary>
      <ul>
        {isOpen &&
          files.map((file) => (
            <li key={file.name}>
              <bdi>{file.name}</bdi>
              <button
                class="plain"
                aria-label={`Remove ${file.name}`}
                onClick={() => void remove([file])}
              >
                Remove
              </button>
            </li>
          ))}
      </ul>
      {files.length > 1 && (
        <Confirmed words="Remove them all" onConfirm={() => void remove(files)} />
      )}
    </details>
  );
}

export function ReviewPage() {
  const { findings, isOutdated, removed, complaints } = useShared(session);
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
            void add(Array.from(currentTarget.files ?? []));
            // So that the same files can be chosen again.
            currentTarget.value = "";
          }}
        />
        <span>Add match files, or drop them or a folder here</span>
        <span class="quiet">.xg, .bgf, .sgf, .mat, .gam or .txt</span>
      </label>
      <Reviewing />
      {complaints.length > 0 && (
        <ul class="complaint" role="alert">
          {complaints.map((complaint) => (
            <li>{complaint}</li>
          ))}
        </ul>
      )}
      <Kept />
      {removed.length > 0 && (
        <p class="quiet" role="status">
          Removed{" "}
          <bdi>{removed.length === 1 ? removed[0]?.name : counted(removed.length, "file")}</bdi>.{" "}
          <button onClick={putBack}>Undo</button>
        </p>
      )}
      <div aria-busy={isOutdated}>{findings && <Findings review={findings} />}</div>
    </div>
  );
}
