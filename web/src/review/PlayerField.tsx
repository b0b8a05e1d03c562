import type { Findings } from "../engine/types";
import { Select } from "../parts/controls";
import { player } from "./session";

/** The choice of one person, who may play under several names. */
export function PlayerField({ review: { everyone, chosen } }: { review: Findings }) {
  const list = (names: string[]) => names.map((name) => [name, name] as const);
  const others = everyone.filter((name) => !chosen.includes(name));
  return (
    <>
      <Select
        label="Player"
        options={[["", "Everyone"], ...list(everyone)]}
        value={chosen[0] ?? ""}
        onChange={(name) => player.set({ names: name ? [name] : [] })}
      />
      {chosen.length > 0 && everyone.length > 2 && (
        <Select
          label="Also known as"
          options={[["", chosen.slice(1).join(", ") || "No other name"], ...list(others)]}
          value=""
          onChange={(name) => player.set({ names: [...chosen, name] })}
        />
      )}
    </>
  );
}
