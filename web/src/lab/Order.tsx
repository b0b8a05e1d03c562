import { useState } from "preact/hooks";

import type { Upload } from "../engine/questions";
import type { Language } from "../engine/types";
import { Select } from "../parts/controls";
import { Progress } from "../parts/Progress";
import { Sections } from "../parts/Sections";
import { ExpressionField, Help } from "./ExpressionField";
import { Positions } from "./Positions";
import { BUILT_IN } from "./study";
import { useJob } from "./useJob";

/** `pipple play-rules`, with an order of the user's. */
export function Order({ language }: { language: Language }) {
  const [order, setOrder] = useState("men; highest; gaps");
  const [phase, setPhase] = useState("bear_off");
  const [[weights, files], setPositions] = useState<[string, Upload[]]>([BUILT_IN, []]);
  const { answer, error, stage, start, cancel } = useJob("order");
  return (
    <>
      <form
        class="study"
        onSubmit={(event) => {
          event.preventDefault();
          if (!stage) start({ order, phase, positions: weights }, files);
        }}
      >
        <p class="quiet">
          An order chooses the play that leaves the least of its first expression, and among equals
          the least of the next. It is scored beside the published orders and ours.
        </p>
        <div class="field filter">
          <span>Your order, with a semicolon between its expressions</span>
          <ExpressionField
            label="Order"
            value={order}
            example="men; pips"
            fault={error}
            language={language.reference}
            onChange={setOrder}
          />
        </div>
        <div class="fields">
          <Select label="Phase" options={language.phases} value={phase} onChange={setPhase} />
          <Positions
            weights={weights}
            mayBeEvery={false}
            files={files}
            onChange={(weights, chosen = files) => setPositions([weights ?? BUILT_IN, chosen])}
          />
          <button class="primary" disabled={stage !== undefined}>
            Score it
          </button>
        </div>
        <Help language={language} />
      </form>
      <div class="details">
        {stage && <Progress stage={stage} onCancel={cancel} />}
        {answer && <Sections sections={answer} />}
      </div>
    </>
  );
}
