import { useRef } from "preact/hooks";

import type { PageProps } from "../parts/address";
import { Select } from "../parts/controls";
import { useShared } from "../parts/shared";
import { kept } from "../parts/storage";
import { DRILLS, type DrillName } from "./drills";
import { Session } from "./Session";

const NAMES = Object.keys(DRILLS) as DrillName[];
const choice = kept("drill", { drill: "lead" });

export function PractisePage({ visit }: PageProps) {
  const wanted = useShared(choice).drill;
  const drill = NAMES.find((name) => name === wanted) ?? "lead";
  // A drill stays mounted once it is opened, and so keeps its problem.
  const opened = useRef(new Set<DrillName>()).current.add(drill);
  return (
    <>
      <div class="intro">
        <Select
          label="Drill"
          options={NAMES.map((name) => [name, DRILLS[name].name])}
          value={drill}
          onChange={(drill) => choice.set({ drill })}
        />
      </div>
      {[...opened].map((name) => (
        <Session
          key={name}
          drill={name}
          isChosen={name === drill}
          isShown={name === drill && visit !== null}
        />
      ))}
    </>
  );
}
