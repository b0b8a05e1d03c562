// The floating reference count, a step at a time.

import type { View } from "../board/Board";
import { BAR } from "../board/geometry";
import type { Men, Pair } from "../engine/questions";
import type { CountDocument, Stacks } from "../engine/types";
import { named } from "../parts/words";

const taken = (count: CountDocument) => count.steps.filter((step) => step.taken);

function men({ roller, opponent }: Stacks): Pair<Men> {
  const side = (stacks: Stacks["roller"]) =>
    Array.from(
      { length: BAR + 1 },
      (_, point) => stacks.find((stack) => stack.point === point)?.men ?? 0,
    );
  return [side(roller), side(opponent)];
}

export const countSteps = (count: CountDocument) =>
  [
    ...taken(count).map(({ title, sentence, changed, remaining }) => ({
      title,
      lines: changed ? [sentence, remaining] : [sentence],
    })),
    { title: "Count what is left", lines: [...count.sums, count.conclusion] },
    { title: "Find both pip counts", lines: count.totals.lines },
  ].map(({ title, lines }, index) => ({
    title: `${index + 1}. ${title}`,
    lines: lines.map(named),
  }));

/** After the last step come the sum of the men who are left, and then White's own total. */
export function stepView(count: CountDocument, index: number): View | null {
  const [step, last, { reference }] = [taken(count)[index], count.steps.at(-1), count];
  if (step) return { men: men(step), gone: men(step.cancelled), reference };
  const { totals } = count;
  if (index > taken(count).length) {
    const alone = (roller: Stacks["roller"]) => men({ roller, opponent: [] });
    return { men: alone(totals.left), gone: alone(totals.cancelled), reference: totals.reference };
  }
  return last ? { men: men(last), reference } : null;
}

interface Props {
  count: CountDocument;
  chosen: number | null;
  onChoose: (index: number | null) => void;
}

export function CountSteps({ count, chosen, onChoose }: Props) {
  return (
    <section>
      <h3>The count, step by step</h3>
      <p class="quiet">
        {count.advice} Choose a step to see it on the board, with White's numbers outside and
        Black's inside.
      </p>
      <ol class="steps">
        {countSteps(count).map(({ title, lines }, index) => (
          <li>
            <button
              class="choice"
              aria-pressed={index === chosen}
              onClick={() => onChoose(index === chosen ? null : index)}
            >
              {title}
            </button>
            {lines.map((line) => (
              <p>{line}</p>
            ))}
          </li>
        ))}
      </ol>
    </section>
  );
}
