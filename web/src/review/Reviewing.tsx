import { Progress } from "../parts/Progress";
import { useShared } from "../parts/shared";
import { counted } from "../parts/words";
import { cancel, goOn, session, stage } from "./session";

/** How far the review has come, or what a cancel has left undone. */
export function Reviewing() {
  const [now, { stopped }] = [useShared(stage), useShared(session)];
  if (now) return <Progress stage={now} onCancel={cancel} />;
  if (!stopped) return null;
  const left = (files: number, step: string) =>
    files > 0 && `${counted(files, "file is", "files are")} not yet ${step}.`;
  return (
    <p class="origin partial" role="status">
      The review was stopped. {left(stopped.unread, "added")} {left(stopped.ungraded, "reviewed")}{" "}
      <button onClick={goOn}>Go on</button>
    </p>
  );
}
