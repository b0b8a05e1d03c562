import { useState } from "preact/hooks";

import { Complaint, FileButton } from "../parts/controls";
import { download } from "../parts/download";
import { load, save } from "../parts/storage";
import { counted, reason } from "../parts/words";
import { today } from "../practise/repeats";
import { everything, restore } from "./file";

function lastSaved(day: unknown): string {
  if (typeof day !== "number") return "You have not yet saved them to a file.";
  const days = today() - day;
  return `You last saved them to a file ${["today", "yesterday"][days] ?? `${counted(days, "day")} ago`}.`;
}

/** A browser may drop what a page has stored, so the user can keep it all in a file. */
export function Backup() {
  const [day, setDay] = useState(() => load("backup"));
  const [outcome, setOutcome] = useState<{ news?: string; complaint?: string }>({});
  const refuse = (cause: unknown) => setOutcome({ complaint: reason(cause) });
  const saveAll = (text: string) => {
    download(`pipple-backup-${new Date().toLocaleDateString("sv")}.json`, text);
    save("backup", today());
    setDay(today());
    setOutcome({});
  };
  return (
    <div class="backup">
      <p>
        This browser keeps your matches, drills and study. It may drop them if this page is moved or
        replaced, or is not used for a week. <b>{lastSaved(day)}</b>
      </p>
      <div class="fields">
        <button onClick={() => void everything().then(saveAll, refuse)}>Save everything</button>
        <FileButton
          words="Load a saved file"
          onChoose={(file) => void restore(file).then((news) => setOutcome({ news }), refuse)}
        />
      </div>
      <p role="status">{outcome.news}</p>
      <Complaint message={outcome.complaint} />
    </div>
  );
}
