import type { Colour } from "../engine/questions";
import type { Draft, GameDraft } from "../engine/types";
import { Check, Select } from "../parts/controls";
import { ScoreFields } from "../parts/ScoreFields";
import { NAMES } from "../parts/words";

type Cube = Pick<GameDraft, "cube" | "owner">;

const OWNERS: Colour[] = [0, 1];
const CUBES: Cube[] = [
  { cube: 1, owner: null },
  ...[2, 4, 8, 16, 32, 64].flatMap((cube) => OWNERS.map((owner) => ({ cube, owner }))),
];
const ROLLS = [6, 5, 4, 3, 2, 1].flatMap((high) =>
  Array.from({ length: high }, (_, less) => `${high}${high - less}`),
);

const words = ({ cube, owner }: Cube) =>
  owner === null ? `Centred${cube > 1 ? ` at ${cube}` : ""}` : `${NAMES[owner]} owns ${cube}`;

/** The dice, the cube and the score. */
export function GameFields({
  draft,
  onChange,
}: {
  draft: Draft;
  onChange: (change: Partial<Draft>) => void;
}) {
  const { game } = draft;
  const change = (part: Partial<GameDraft>) => onChange({ game: { ...game, ...part, id: null } });
  // An ID can have a cube that the list lacks.
  const cubes = new Map(
    [...CUBES, { cube: game.cube, owner: game.owner }].map((cube) => [words(cube), cube]),
  );
  return (
    <>
      <div class="fields">
        <Select
          label="Dice"
          options={[["", "Not rolled"], ...ROLLS.map((roll) => [roll, roll] as const)]}
          value={draft.dice ?? ""}
          onChange={(dice) => onChange({ dice: dice || null })}
        />
        <Select
          label="Cube"
          options={[...cubes.keys()].map((name) => [name, name])}
          value={words(game)}
          onChange={(name) => change({ ...cubes.get(name) })}
        />
      </div>
      <div class="fields">
        <ScoreFields game={game} labels={["White needs", "Black needs"]} onChange={change} />
        {!game.away && (
          <>
            <Check label="Jacoby" value={game.jacoby} onChange={(jacoby) => change({ jacoby })} />
            <Check
              label="Beavers"
              value={game.beavers}
              onChange={(beavers) => change({ beavers })}
            />
          </>
        )}
      </div>
    </>
  );
}
