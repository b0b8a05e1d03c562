import { useRef, useState } from "preact/hooks";

import { Complaint } from "../parts/controls";
import { counted, reason } from "../parts/words";
import { Findings } from "./Findings";
import { type Progress, run } from "./run";

export function ReviewPage() {
  const [progress, setProgress] = useState<Progress>();
  const [found, setFound] = useState<Awaited<ReturnType<typeof run>>>(null);
  const [complaint, setComplaint] = useState<string>();
  const [isOver, setIsOver] = useState(false);
  const running = useRef<AbortController>(undefined);

  const review = (list: FileList | null | undefined) => {
    const files = Array.from(list ?? []).sort((a, b) => a.name.localeCompare(b.name));
    if (files.length === 0 || running.current) return;
    running.current = new AbortController();
    setComplaint(undefined);
    run(files, running.current.signal, setProgress)
      .then(setFound, (cause: unknown) => setComplaint(reason(cause)))
      .finally(() => {
        running.current = undefined;
        setProgress(undefined);
      });
  };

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
        review(event.dataTransfer?.files);
      }}
    >
      <h2>Review your races</h2>
      <p class="quiet">
        Every play, double and take after contact ends is graded at its real score.{" "}
        <b>Nothing leaves this device:</b> the files are read here, and this page cannot use the
        network.
      </p>
      {progress ? (
        <div class="card progress">
          <label for="progress">
            {progress.stage} {progress.done + 1} of {progress.all}
          </label>
          <div class="fields">
            <progress id="progress" value={progress.done} max={progress.all} />
            <button onClick={() => running.current?.abort()}>Cancel</button>
          </div>
        </div>
      ) : (
        <label class={isOver ? "drop over" : "drop"}>
          <input
            type="file"
            aria-label="Choose match files"
            multiple
            onChange={({ currentTarget }) => {
              review(currentTarget.files);
              // So that the same files can be chosen again.
              currentTarget.value = "";
            }}
          />
          <span>Choose match files, or drop them here</span>
          <span class="quiet">.mat, .txt or .sgf, as most programs and sites export them</span>
        </label>
      )}
      <Complaint message={complaint} />
      {found && !progress && (
        <>
          {found.skipped > 0 && (
            <p class="complaint" role="status">
              Cancelled, with {counted(found.skipped, "game")} still to review. The figures below
              leave them out.
            </p>
          )}
          <Findings review={found.review} />
        </>
      )}
    </div>
  );
}
