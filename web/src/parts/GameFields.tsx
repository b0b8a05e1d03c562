import type { ComponentChildren } from "preact";

import type { Colour } from "../engine/questions";
import type { GameDraft } from "../engine/types";
import { Check, Select } from "./controls";
import { CrawfordField, ScoreFields, isOneAway, isPostCrawford } from "./ScoreFields";
import { TableField } from "./TableField";
import { NAMES } from "./words";

type Cube = Pick<GameDraft, "cube" | "owner">;

const OWNERS: Colour[] = [0, 1];
const CUBES: Cube[] = [
  { cube: 1, owner: null },
  ...[2, 4, 8, 16, 32, 64].flatMap((cube) => OWNERS.map((owner) => ({ cube, owner }))),
];

const cubeName = ({ cube, owner }: Cube) =>
  owner === null ? `Centred${cube > 1 ? ` at ${cube}` : ""}` : `${NAMES[owner]} owns ${cube}`;

/** The score and the cube, in a sentence. */
export function gameWords(game: GameDraft): string {
  const { away, cube, owner } = game;
  const isCrawford = isOneAway(game) && !isPostCrawford(game);
  const parts = [
    away ? `${away[0]}-away ${away[1]}-away` : "For money",
    isOneAway(game) && (isCrawford ? "Crawford game" : "post-Crawford"),
    !away && game.jacoby && "Jacoby",
    !away && game.beavers && "beavers",
    owner !== null
      ? `${NAMES[owner]} owns a ${cube}-cube`
      : !isCrawford && `cube centred${cube > 1 ? ` at ${cube}` : ""}`,
    game.max_cube && `with no cube above ${game.max_cube}`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

interface Props {
  game: GameDraft;
  onChange: (game: GameDraft) => void;
  children?: ComponentChildren;
}

/** The score and the cube, with any other fields among them. */
export function GameFields({ game, onChange, children }: Props) {
  const change = (part: Partial<GameDraft>) => onChange({ ...game, ...part, id: null });
  // An ID can have a cube that the list lacks.
  const cubes = new Map(
    [...CUBES, { cube: game.cube, owner: game.owner }].map((cube) => [cubeName(cube), cube]),
  );
  return (
    <div class="game">
      <div class="fields">
        <ScoreFields game={game} labels={["White needs", "Black needs"]} onChange={change} />
        {isOneAway(game) && <CrawfordField game={game} onChange={change} />}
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
      <div class="fields">
        <Select
          label="Cube"
          options={[...cubes.keys()].map((name) => [name, name])}
          value={cubeName(game)}
          onChange={(name) => change({ ...cubes.get(name) })}
        />
        {game.max_cube && (
          <Check
            label={`No cube above ${game.max_cube}`}
            value={true}
            onChange={() => change({ max_cube: null })}
          />
        )}
        {children}
        {game.away && <TableField />}
      </div>
    </div>
  );
}
