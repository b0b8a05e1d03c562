import { useRef } from "preact/hooks";

import type { Pair } from "../engine/questions";
import type { GameDraft } from "../engine/types";
import { Check, NumberField, Segments } from "./controls";

export const MONEY: GameDraft = {
  id: null,
  away: null,
  post_crawford: false,
  cube: 1,
  owner: null,
  jacoby: false,
  beavers: false,
  max_cube: null,
};

/** At double match point it makes no difference which game it is. */
export const isOneAway = ({ away }: GameDraft) =>
  away?.filter((points) => Number(points) === 1).length === 1;

/** A turned cube shows that the Crawford game is over. */
export const isPostCrawford = (game: GameDraft) => game.post_crawford || game.cube > 1;

interface Props {
  game: GameDraft;
  labels: Pair<string>;
  onChange: (change: Partial<GameDraft>) => void;
}

export const CrawfordField = ({ game, onChange }: Omit<Props, "labels">) => (
  <Check
    label="Post-Crawford"
    value={isPostCrawford(game)}
    isFixed={game.cube > 1}
    onChange={(post_crawford) => onChange({ post_crawford })}
  />
);

/** Money, or the points that each player needs. */
export function ScoreFields({ game, labels, onChange }: Props) {
  const { away } = game;
  const lastScore = useRef<Pair<string>>(["7", "7"]);
  if (away) lastScore.current = away;
  return (
    <>
      <Segments
        label="Game"
        options={[
          [false, "Money"],
          [true, "Match"],
        ]}
        value={away !== null}
        onChange={(isMatch) => onChange({ away: isMatch ? lastScore.current : null })}
      />
      {away && (
        <>
          <NumberField
            label={labels[0]}
            value={away[0]}
            onChange={(mine) => onChange({ away: [mine, away[1]] })}
          />
          <NumberField
            label={labels[1]}
            value={away[1]}
            onChange={(his) => onChange({ away: [away[0], his] })}
          />
        </>
      )}
    </>
  );
}
