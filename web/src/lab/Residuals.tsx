// The residuals by parity, by gaps, or by whatever the user writes.

import type { Section } from "../engine/types";
import { Parts } from "../parts/Sections";
import { BareField } from "./Field";
import { change } from "./history";

/** The engine's limit. */
const MOST_GROUPINGS = 12;

export function Residuals({ by, sections }: { by: string[]; sections: Section[] }) {
  const set = (by: string[], field?: string) => change((work) => ({ ...work, by }), field);
  return (
    <section class="residuals">
      <h3>The residuals</h3>
      <p class="quiet">
        A residual is the true value less the formula's. Each expression here gets a table and a
        chart of them. <code>men % 2</code> is the parity, and <code>gaps</code> the gaps.
      </p>
      <ul class="groupings">
        {by.map((grouping, place) => (
          <li>
            <BareField
              label={`Grouping ${place + 1}`}
              field={`by.${place}`}
              kind="expression"
              value={grouping}
              example="highest"
              onChange={(text, field) => set(by.with(place, text), field)}
            />
            <button
              aria-label={`Remove grouping ${place + 1}`}
              onClick={() => set(by.toSpliced(place, 1))}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
      <button disabled={by.length >= MOST_GROUPINGS} onClick={() => set([...by, ""])}>
        Add a grouping
      </button>
      <Parts parts={sections.flatMap(({ parts }) => parts)} />
    </section>
  );
}
