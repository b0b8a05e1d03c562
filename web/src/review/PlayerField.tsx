import type { Findings } from "../engine/types";
import { Select } from "../parts/controls";
import { useShared } from "../parts/shared";
import { player } from "./session";

/** The choice of one person, who may play under several names. */
export function PlayerField({ review: { everyone } }: { review: Findings }) {
  const list = (names: string[]) => names.map((name) => [name, name] as const);
  // The choice shows at once, though the findings may not yet have followed it.
  const chosen = useShared(player).names.flatMap((name) =>
    everyone.filter((known) => known.toLowerCase() === name.toLowerCase()),
  );
  const others = everyone.filter((name) => !chosen.includes(name));
  return (
    <>
      <Select
        label="Player"
        options={[["", "Everyone"], ...list(everyone)]}
        value={chosen[0] ?? ""}
        onChange={(name) => player.set({ names: name ? [name] : [] })}
      />
      {chosen.length > 0 && others.length > 0 && everyone.length > 2 && (
        <Select
          label="Also known as"
          options={[["", "Add a name…"], ...list(others)]}
          value=""
          onChange={(name) => player.set({ names: [...chosen, name] })}
        />
      )}
      {chosen.slice(1).map((name) => (
        <button
          key={name}
          aria-label={`Not also known as ${name}`}
          onClick={() => player.set({ names: chosen.filter((other) => other !== name) })}
        >
          <bdi>{name}</bdi> ×
        </button>
      ))}
    </>
  );
}
