// What a review found. Names from files appear only as text nodes, and are never reworded.

import { useState } from "preact/hooks";

import type { Findings as Review } from "../engine/types";
import { download } from "../parts/download";
import { TableField } from "../parts/TableField";
import { counted } from "../parts/words";
import { Losses } from "./Losses";
import { Mistake } from "./Mistake";
import { PlayerField } from "./PlayerField";
import { complain, decisions } from "./session";
import { Themes } from "./Themes";

const PLAYERS_SHOWN = 6;
const MISTAKES_AT_ONCE = 10;

function Notices({
  title,
  notices,
  open,
}: {
  title: string;
  notices: { text: string }[];
  open: boolean;
}) {
  return notices.length === 0 ? null : (
    <details class="quiet notices" open={open}>
      <summary>
        {title} ({notices.length})
      </summary>
      <ul>
        {notices.map(({ text }) => (
          <li>{text}</li>
        ))}
      </ul>
    </details>
  );
}

export function Findings({ review }: { review: Review }) {
  const [shown, setShown] = useState(MISTAKES_AT_ONCE);
  const players = Object.entries(review.players)
    .filter(([, { decisions }]) => decisions > 0 || review.chosen.length > 0)
    .sort(([, a], [, b]) => b.decisions - a.decisions);
  const { mistakes } = review;
  return (
    <div class="details">
      <section>
        <h3>Equity lost in races</h3>
        <p class="quiet" role="status">
          {review.scope} {review.caution} A single game at the present cube counts as 1.
        </p>
        <Notices title="Left out" notices={review.left_out} open />
        <Notices title="Endings that are not graded" notices={review.ungraded} open={false} />
        <Notices title="Notes" notices={review.notes} open={false} />
        <div class="fields">
          <PlayerField review={review} />
          <TableField />
          <button
            onClick={() => void decisions().then((csv) => download("decisions.csv", csv), complain)}
          >
            Save the decisions as CSV
          </button>
        </div>
        <Losses players={players.slice(0, PLAYERS_SHOWN)} kinds={review.kinds} />
        {players.length > PLAYERS_SHOWN && (
          <p class="quiet">The list of players has {players.length - PLAYERS_SHOWN} more.</p>
        )}
      </section>
      <Themes themes={review.themes} />
      <section class="mistakes">
        <h3>
          {mistakes.length > 0
            ? `${counted(mistakes.length, "mistake")}, worst first`
            : "No mistake was found"}
        </h3>
        <ol>
          {mistakes.slice(0, shown).map((mistake) => (
            <Mistake mistake={mistake} kind={review.kinds[mistake.category]} />
          ))}
        </ol>
        {mistakes.length > shown && (
          <button onClick={() => setShown(shown + MISTAKES_AT_ONCE)}>Show more</button>
        )}
      </section>
    </div>
  );
}
