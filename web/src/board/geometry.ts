// Where things stand on the drawn board. White bears off at the bottom right.

import type { Colour } from "../engine/questions";

export const BAR = 25;
export const MEN = 15;
export const POINT = 40;
export const MAN = 37;
/** More men than this are shown as a number. */
export const STACK = 5;

const FRAME = 10;
export const TOP = 24;
export const FIELD = 2 * STACK * MAN + 50;
export const HALF = 6 * POINT;
export const HALVES = [FRAME, FRAME + HALF + POINT] as const;
export const TRAY = HALVES[1] + HALF + FRAME;
export const WIDTH = TRAY + POINT + FRAME;
export const HEIGHT = FIELD + 2 * TOP;
export const MIDDLE = HEIGHT / 2;

export const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

/** The foot of a stack, and whether it grows down (1) or up (-1). */
export interface Place {
  x: number;
  y: number;
  way: 1 | -1;
}

/** The place of a colour's own point. His men off are on 0. */
export function place(colour: Colour, point: number): Place {
  const isNear = (colour === 0) === point <= 12;
  const edge = isNear ? ({ y: TOP + FIELD, way: -1 } as const) : ({ y: TOP, way: 1 } as const);
  if (point === 0) return { x: TRAY + POINT / 2, ...edge };
  if (point === BAR) return { x: HALVES[1] - POINT / 2, ...edge };
  const column = point <= 12 ? 12 - point : point - 13;
  return { x: FRAME + (column + (column < 6 ? 0.5 : 1.5)) * POINT, ...edge };
}

/** The centre of the man at a level, counted from 0. */
export const height = ({ y, way }: Place, level: number) =>
  y + way * (Math.min(level, STACK - 1) + 0.5) * MAN;

export const total = (men: number[]) => men.reduce((sum, count) => sum + count, 0);
