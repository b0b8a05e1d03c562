// The men, the dice, the cube and the arrows.

import { useId } from "preact/hooks";

import type { Colour, Men, Pair } from "../engine/questions";
import {
  FIELD,
  HALF,
  HALVES,
  MAN,
  MIDDLE,
  POINT,
  type Place,
  STACK,
  TRAY,
  height,
  place,
} from "./geometry";

const CLASSES = ["white", "black"] as const;

export interface Group {
  colour: Colour;
  count: number;
  /** Cancelled in a count, or just moved away. */
  isGone: boolean;
}

/** The groups on one point. Together they are cut to fit, the tallest first. */
export function Stack({ at, groups }: { at: Place; groups: Group[] }) {
  const drawn = groups.map((group) => ({ ...group, shown: Math.min(group.count, STACK) }));
  while (drawn.reduce((sum, group) => sum + group.shown, 0) > STACK) {
    drawn.reduce((tallest, group) => (group.shown > tallest.shown ? group : tallest)).shown--;
  }
  const men = drawn.flatMap((group) =>
    Array.from({ length: group.shown }, (_, index) => ({
      ...group,
      label: index === group.shown - 1 && group.shown < group.count ? group.count : null,
    })),
  );
  return (
    <>
      {men.map(({ colour, isGone, label }, level) => (
        <g class={`man ${CLASSES[colour]}`} transform={`translate(${at.x} ${height(at, level)})`}>
          <circle r={isGone ? (label ? 11 : 6.5) : MAN / 2 - 0.7} />
          {!isGone && !label && <circle class="groove" r={MAN / 2 - 7} />}
          {label && <text class={isGone ? "small" : undefined}>{label}</text>}
        </g>
      ))}
    </>
  );
}

export function Tray({ colour, count }: { colour: Colour; count: number }) {
  const { x, y, way } = place(colour, 0);
  const thickness = 8.6;
  return (
    <g class={`man ${CLASSES[colour]}`}>
      {Array.from({ length: count }, (_, level) => (
        <rect
          x={x - 17}
          y={y + way * (level + 0.7) * thickness - 3.5}
          width={34}
          height={7}
          rx={2}
        />
      ))}
      {count > 0 && (
        <text class="off" x={x} y={y + way * (count * thickness + 12)}>
          {count}
        </text>
      )}
    </g>
  );
}

/** Each face's spots, numbered like a telephone's keys from 0. */
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Dice({ dice }: { dice: string }) {
  return (
    <>
      {dice.match(/[1-6]/g)?.map((die, index) => (
        <g class="die" transform={`translate(${HALVES[1] + HALF / 2 + 44 * index - 22} ${MIDDLE})`}>
          <rect x={-17} y={-17} width={34} height={34} rx={7} />
          {FACES[Number(die) - 1]?.map((spot) => (
            <circle cx={9 * (spot % 3) - 9} cy={9 * Math.floor(spot / 3) - 9} r={3.2} />
          ))}
        </g>
      ))}
    </>
  );
}

export function Cube({ cube, owner }: { cube: number; owner: Colour | null }) {
  const y = MIDDLE + (owner === null ? 0 : (owner === 0 ? 1 : -1) * FIELD * 0.1);
  return (
    <g class="die" transform={`translate(${TRAY + POINT / 2} ${y})`}>
      <rect x={-16} y={-16} width={32} height={32} rx={5} />
      <text class={cube > 64 ? "small" : undefined}>{cube}</text>
    </g>
  );
}

/** An arrow for each of White's moves, from where the man stood to where he lands. */
export function Arrows({ before, moves }: { before: Men; moves: Pair<number>[] }) {
  // An arrowhead on a hidden page would not be drawn, so each board has its own.
  const head = useId();
  const men = [...before];
  const arrows = moves.map(([from, to], index) => {
    const [left, reached] = [(men[from] ?? 1) - 1, men[to] ?? 0];
    [men[from], men[to]] = [left, reached + 1];
    const [start, end] = [place(0, from), place(0, to)];
    const [y1, y2] = [height(start, left), height(end, to === 0 ? reached / 2 : reached)];
    const bend = (y1 + y2) / 2 + end.way * (26 + 6 * index);
    return `M${start.x} ${y1}Q${(start.x + end.x) / 2} ${bend} ${end.x} ${y2}`;
  });
  return (
    <g class="arrows">
      <marker
        id={head}
        viewBox="0 0 6 6"
        refX="4"
        refY="3"
        markerWidth="4"
        markerHeight="4"
        orient="auto"
      >
        <path d="M0 0L6 3L0 6z" />
      </marker>
      {arrows.map((path) => (
        <path class="arrow" d={path} marker-end={`url(#${head})`} />
      ))}
    </g>
  );
}
