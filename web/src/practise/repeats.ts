// When a missed problem comes back: after a few others, and then after longer and longer.

/** The problems that come between a miss and its first return. */
const GAP = 3;
/** The days to wait after each right answer in a row. After one more, it is learnt. */
const WAITS = [1, 3, 7, 21];
const DAY_MS = 86_400_000;

export interface Repeat {
  id: string;
  /** The right answers since it was last missed. */
  streak: number;
  /** It is due on this day, */
  day: number;
  /** or just after a miss, once the drill has had this many answers. */
  answers: number | null;
}

/** The days since 1970, by the device's own midnight. */
export function today(): number {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

export const isDue = ({ day, answers }: Repeat, asked: number) =>
  day <= today() || (answers !== null && answers <= asked);

/** `asked` counts the drill's answers before this one. */
export function afterAnswer(
  repeats: Repeat[],
  id: string,
  isRight: boolean,
  asked: number,
): Repeat[] {
  const [old, others] = [repeats.find((it) => it.id === id), repeats.filter((it) => it.id !== id)];
  if (!isRight) return [...others, { id, streak: 0, day: today() + 1, answers: asked + 1 + GAP }];
  if (!old || !isDue(old, asked)) return repeats;
  const wait = WAITS[old.streak];
  return wait
    ? [...others, { id, streak: old.streak + 1, day: today() + wait, answers: null }]
    : others;
}
