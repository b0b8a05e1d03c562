import { percent } from "./words";

/** The colour of a cell: blue at -1, blank at 0 and orange at 1. */
export const heat = (level: number) =>
  `color-mix(in oklab, var(${level < 0 ? "--cold" : "--hot"}) ${percent(Math.min(1, Math.abs(level)))}, var(--mild))`;
