import type { ComponentChildren } from "preact";

import type { Colour, Men, Pair } from "../engine/questions";
import type { Draft, Move } from "../engine/types";
import { NAMES } from "../parts/words";
import {
  BAR,
  FIELD,
  HALF,
  HALVES,
  HEIGHT,
  MAN,
  MEN,
  POINT,
  POINTS,
  STACK,
  TOP,
  TRAY,
  WIDTH,
  place,
  total,
} from "./geometry";
import { Arrows, Cube, Dice, Stack, Tray } from "./pieces";

/** What a board shows. Each side's men off are on its point 0. */
export interface View {
  men: Pair<Men>;
  gone?: Pair<Men>;
  play?: { before: Men; moves: Pair<number>[] };
  /** With this, both sides' points are numbered. */
  reference?: number;
  dice?: string | null;
  cube?: { cube: number; owner: Colour | null };
}

/** A side with no men on the board is absent, and has none off either. */
function withMenOff(men: Men): Men {
  const left = total(men.slice(1));
  return men.with(0, left === 0 ? 0 : Math.max(0, MEN - left));
}

export const viewOf = ({ men, dice, game }: Draft): View => ({
  men: [withMenOff(men[0]), withMenOff(men[1])],
  dice,
  cube: total(men[1]) > 0 ? game : undefined,
});

/** The board after one of White's plays, with its arrows. */
export function viewAfter(draft: Draft, { after, steps }: Move): View {
  const left = draft.men[0].map((count, point) => Math.max(0, count - (after[point] ?? 0)));
  return {
    ...viewOf(draft),
    men: [after.with(0, MEN - total(after)), withMenOff(draft.men[1])],
    gone: [left, []],
    play: { before: draft.men[0], moves: steps },
  };
}

function describe({ men, dice }: View): string {
  const side = (colour: Colour) => {
    const name = (point: number) =>
      point === 0 ? "off" : point === BAR ? "on the bar" : `on ${point}`;
    const stacks = men[colour].flatMap((count, point) =>
      count ? [`${count} ${name(point)}`] : [],
    );
    return `${NAMES[colour]}: ${stacks.reverse().join(", ") || "no men"}.`;
  };
  return `Board. ${side(0)} ${side(1)}${dice ? ` White to play ${dice}.` : ""}`;
}

function Point({ point, reference }: { point: number; reference: number | undefined }) {
  const { x, y, way } = place(0, point);
  const number = (own: number) => (
    <tspan class={own === reference ? "reference" : undefined}>{own}</tspan>
  );
  return (
    <>
      <path
        class={point % 2 ? "point odd" : "point even"}
        d={`M${x - 19} ${y}h38l-19 ${way * (STACK * MAN - 4)}z`}
      />
      <text class="number" x={x} y={y - way * 12}>
        {number(point)}
      </text>
      {reference !== undefined && (
        <text class="his number" x={x} y={y + way * (STACK * MAN + 11)}>
          {number(BAR - point)}
        </text>
      )}
    </>
  );
}

/** Children are drawn on top, and make it a group of controls in place of a picture. */
export function Board({ view, children }: { view: View; children?: ComponentChildren }) {
  const groups = (...spots: [Colour, number][]) =>
    [view.men, view.gone].flatMap((men, layer) =>
      spots.map(([colour, point]) => ({
        colour,
        count: men?.[colour][point] ?? 0,
        isGone: layer > 0,
      })),
    );
  return (
    <svg
      class="board"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role={children ? "group" : "img"}
      aria-label={describe(view)}
    >
      <rect class="frame" width={WIDTH} height={HEIGHT} rx={12} />
      {HALVES.map((x) => (
        <rect class="felt" x={x} y={TOP} width={HALF} height={FIELD} rx={2} />
      ))}
      <rect class="tray" x={TRAY} y={TOP} width={POINT} height={FIELD} rx={3} />
      {POINTS.map((point) => (
        <Point point={point} reference={view.reference} />
      ))}
      {POINTS.map((point) => (
        <Stack at={place(0, point)} groups={groups([0, point], [1, BAR - point])} />
      ))}
      {([0, 1] as const).map((colour) => (
        <>
          <Stack at={place(colour, BAR)} groups={groups([colour, BAR])} />
          <Tray colour={colour} count={view.men[colour][0] ?? 0} />
        </>
      ))}
      {view.cube && <Cube cube={view.cube.cube} owner={view.cube.owner} />}
      {view.dice && <Dice dice={view.dice} />}
      {view.play && <Arrows {...view.play} />}
      {children}
    </svg>
  );
}
