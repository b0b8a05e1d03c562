// The layer of a board that sets its men, by pointer or keyboard.

import { useState } from "preact/hooks";

import type { Colour, Men, Pair } from "../engine/questions";
import { NAMES } from "../parts/words";
import { BAR, FIELD, MAN, MEN, POINT, POINTS, STACK, place } from "./geometry";

interface Props {
  men: Pair<Men>;
  /** The colour of men put on an empty point. */
  colour: Colour;
  onChange: (men: Pair<Men>) => void;
}

/** White's numbers for the places, from Black's bar to his own. */
const SPOTS = [0, ...POINTS, BAR];

/** A tap above a stack fills it to there. A tap on a man takes him and those above him. */
function afterTap(count: number, level: number): number {
  if (level >= STACK) return Math.max(count + 1, STACK + 1);
  if (level >= count) return level + 1;
  return level === STACK - 1 ? count - 1 : level;
}

function afterKey(count: number, key: string): number | undefined {
  if (/^\d$/.test(key)) return Number(key);
  if (["ArrowUp", "+", "=", " ", "Enter"].includes(key)) return count + 1;
  if (["ArrowDown", "-"].includes(key)) return count - 1;
  return ["Delete", "Backspace"].includes(key) ? 0 : undefined;
}

export function Editor({ men, colour: chosen, onChange }: Props) {
  const [focused, setFocused] = useState(6);
  const spot = (number: number) => {
    const isWhite = number === BAR || (men[0][number] ?? 0) > 0;
    const isBlack = number === 0 || (men[1][BAR - number] ?? 0) > 0;
    const colour = isWhite ? 0 : isBlack ? 1 : chosen;
    const point = colour === 0 ? number : BAR - number;
    const [count, { x, y, way }] = [men[colour][point] ?? 0, place(colour, point)];
    const set = (wanted: number) => {
      const side = men[colour].with(point, Math.min(Math.max(wanted, 0), MEN));
      onChange(colour === 0 ? [side, men[1]] : [men[0], side]);
    };
    return (
      <rect
        class="spot"
        x={x - POINT / 2}
        y={way === 1 ? y : y - FIELD / 2}
        width={POINT}
        height={FIELD / 2}
        rx={6}
        role="spinbutton"
        tabindex={number === focused ? 0 : -1}
        aria-label={point === BAR ? `${NAMES[colour]}'s bar` : `Point ${number}`}
        aria-valuenow={count}
        aria-valuemin={0}
        aria-valuemax={MEN}
        aria-valuetext={count ? `${count} ${NAMES[colour]}` : "empty"}
        onFocus={() => setFocused(number)}
        onClick={(event) => {
          const box = event.currentTarget.getBoundingClientRect();
          const depth = way === 1 ? event.clientY - box.top : box.bottom - event.clientY;
          set(afterTap(count, Math.floor(((depth / box.height) * FIELD) / 2 / MAN)));
        }}
        onKeyDown={(event) => {
          if (event.ctrlKey || event.metaKey || event.altKey) return;
          const wanted = afterKey(count, event.key);
          if (wanted !== undefined) {
            set(wanted);
          } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
            // White's numbers rise to the left on the near side, and to the right on the far one.
            const isRising = (event.key === "ArrowLeft") === number <= 12;
            const next = SPOTS.at((number + (isRising ? 1 : -1)) % SPOTS.length) ?? 0;
            (event.currentTarget.parentNode?.children[next] as SVGElement).focus();
          } else {
            return;
          }
          event.preventDefault();
        }}
      />
    );
  };
  return <g>{SPOTS.map(spot)}</g>;
}
