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
};

interface Props {
  game: GameDraft;
  labels: Pair<string>;
  onChange: (change: Partial<GameDraft>) => void;
}

/** Money, or the points that each player needs. */
export function ScoreFields({ game, labels, onChange }: Props) {
  const { away } = game;
  return (
    <>
      <Segments
        label="Game"
        options={[
          [false, "Money"],
          [true, "Match"],
        ]}
        value={away !== null}
        onChange={(isMatch) => onChange({ away: isMatch ? ["7", "7"] : null })}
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
          {away.some((points) => Number(points) === 1) && (
            <Check
              label="Post-Crawford"
              value={game.post_crawford}
              onChange={(post_crawford) => onChange({ post_crawford })}
            />
          )}
        </>
      )}
    </>
  );
}
