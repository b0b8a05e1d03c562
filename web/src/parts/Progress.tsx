import type { Stage } from "../engine/types";

export function Progress({ stage, onCancel }: { stage: Stage; onCancel: () => void }) {
  return (
    <div class="card progress" aria-busy="true">
      <label>
        {stage.name}
        <progress value={stage.all > 0 ? stage.done : undefined} max={stage.all || 1} />
      </label>
      <button onClick={onCancel}>Cancel</button>
    </div>
  );
}

/** What stands in place of an answer after Cancel. */
export const Stopped = ({ onRestart }: { onRestart: () => void }) => (
  <p class="quiet">
    You stopped it. <button onClick={onRestart}>Start again</button>
  </p>
);
