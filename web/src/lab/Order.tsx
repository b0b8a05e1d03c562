import type { Language } from "../engine/types";
import { Select } from "../parts/controls";
import { Progress } from "../parts/Progress";
import { Sections } from "../parts/Sections";
import { useShared } from "../parts/shared";
import { kept } from "../parts/storage";
import { Faults, Field } from "./Field";
import { Help } from "./Help";
import { Positions } from "./Positions";
import { filesOf } from "./sources";
import { useJob } from "./useJob";
import { BUILT_IN, SHIPPED } from "./work";

const settings = kept("order", {
  order: "men; highest; gaps",
  phase: "bear_off",
  positions: BUILT_IN,
});

/** `pipple play-rules`, with an order of the user's. */
export function Order({ language }: { language: Language }) {
  const question = useShared(settings);
  const set = (part: Partial<typeof question>) => settings.set({ ...settings.value, ...part });
  const { order, phase, positions } = question;
  const files = filesOf(positions);
  const { answer, isOutdated, error, stage, start, cancel } = useJob("order", question, files);
  const field = error?.startsWith(`${positions}:`) ? "weights" : "order";
  return (
    <Faults value={error ? [{ field, message: error }] : []}>
      <form
        class="study"
        onSubmit={(event) => {
          event.preventDefault();
          if (!stage) start();
        }}
      >
        <p class="quiet">
          An order chooses the play that leaves the least of its first expression, and among equals
          the least of the next. It is scored beside the published orders and ours.
        </p>
        <Field
          label="Order"
          caption="Your order, with a semicolon between its expressions"
          field="order"
          kind="expression"
          value={order}
          example="men; pips"
          onChange={(order) => set({ order })}
        />
        <div class="fields">
          <Select
            label="Phase"
            options={language.phases}
            value={phase}
            onChange={(phase) => set({ phase })}
          />
          <Positions
            value={positions}
            choices={[...SHIPPED].filter(([name]) => name === BUILT_IN)}
            onChange={(positions) => set({ positions })}
          />
          <button
            class="primary"
            disabled={stage !== undefined || (positions !== BUILT_IN && !files)}
          >
            Score it
          </button>
        </div>
        <Help />
      </form>
      <div class="details">
        {stage && <Progress stage={stage} onCancel={cancel} />}
        {answer && (
          <div class={isOutdated ? "stale" : undefined}>
            {isOutdated && (
              <b>This was scored before your last change. Score it again to bring it up to date.</b>
            )}
            <Sections sections={answer} />
          </div>
        )}
      </div>
    </Faults>
  );
}
