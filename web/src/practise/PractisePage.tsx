import { useEffect, useRef } from "preact/hooks";

import { type PageProps, link, showAddress } from "../parts/address";
import { Select } from "../parts/controls";
import { useShared } from "../parts/shared";
import { kept } from "../parts/storage";
import { open, session } from "../review/session";
import { DRILLS, type DrillName, DRILL_NAMES } from "./drills";
import { dueIn } from "./due";
import { Session } from "./Session";
import { changes, tallyOf } from "./tally";

const choice = kept("drill", { drill: "lead" });

export function PractisePage({ visit }: PageProps) {
  const wanted = useShared(choice).drill;
  const drill = DRILL_NAMES.find((name) => name === wanted) ?? "lead";
  // What is due follows the records and the review.
  useShared(changes);
  useShared(session);
  useEffect(() => {
    const linked = visit?.settings.get("drill");
    if (linked) {
      choice.set({ drill: linked });
      showAddress(link("practise"));
    }
    if (tallyOf("own").repeats.length > 0) void open();
  }, [visit]);
  const due = DRILL_NAMES.map((name) => [name, dueIn(name).length] as const).filter(
    ([, count]) => count,
  );
  // A drill stays mounted once it is opened, and so keeps its problem.
  const opened = useRef(new Set<DrillName>()).current.add(drill);
  return (
    <>
      <div class="intro">
        <Select
          label="Drill"
          options={DRILL_NAMES.map((name) => [name, DRILLS[name].name])}
          value={drill}
          onChange={(drill) => choice.set({ drill })}
        />
        {due.length > 0 && (
          <p class="fields due">
            Due now:
            {due.map(([name, count]) => (
              <button class="plain" onClick={() => choice.set({ drill: name })}>
                {count} in {DRILLS[name].name}
              </button>
            ))}
          </p>
        )}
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
