import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { Engine } from "../engine/client";
import type { Upload } from "../engine/questions";
import type { StudyDraft } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { type PageProps, showAddress } from "../parts/address";
import { FileButton, Segments } from "../parts/controls";
import { download } from "../parts/download";
import { upload } from "../parts/files";
import { Progress } from "../parts/Progress";
import { Wording } from "../parts/Sections";
import { reason } from "../parts/words";
import { Fault, Help } from "./ExpressionField";
import { FitResults } from "./FitResults";
import { Order } from "./Order";
import { isMissing } from "./Positions";
import { Search } from "./Search";
import { article, linkTo, openStudy, studyIn } from "./study";
import { StudyFields } from "./StudyFields";
import { Terms } from "./Terms";

/** A word half typed is no mistake yet. */
const PAUSE_MS = 350;
const TOOLS = [
  ["fit", "Fit"],
  ["search", "Search"],
  ["order", "Order of plays"],
] as const;

const fitter = new Engine();
const asTyped = (text: string) => text;

export function LabPage({ visit }: PageProps) {
  const [tool, setTool] = useState<(typeof TOOLS)[number][0]>("fit");
  const [study, setStudy] = useState<StudyDraft>();
  /** The study once the typing has paused. */
  const [asked, setAsked] = useState<StudyDraft>();
  /** What a whole new study has replaced. */
  const [replaced, setReplaced] = useState<StudyDraft>();
  const [files, setFiles] = useState<Upload[]>([]);
  const [notice, setNotice] = useState<{ fault?: string; link?: string }>({});
  const language = useAnswer("language", {}).answer;

  const refuse = (cause: unknown) => setNotice({ fault: reason(cause) });
  const change = (next: StudyDraft | Promise<StudyDraft>, chosen?: Upload[]): void => {
    setNotice({});
    if (chosen) setFiles(chosen);
    if (!(next instanceof Promise)) return setStudy(next);
    next.then((whole) => {
      setReplaced(study);
      setStudy(whole);
      setAsked(whole);
    }, refuse);
  };
  useEffect(() => {
    const linked = visit && studyIn(visit.settings);
    // A damaged link is explained, beside the study that there was.
    if (linked) change(linked.catch((cause: unknown) => (refuse(cause), study ?? article())));
    else if (visit && !study) change(article());
  }, [visit]);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(study), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [study]);

  const question = asked && !isMissing(asked.weights, files) ? { study: asked } : null;
  const {
    answer,
    error,
    isBusy: isFitting,
    stage,
    askAgain,
  } = useAnswer("fit", question, fitter, files);
  const isBusy = isFitting || asked !== study || !study;
  const fitting = isBusy || !question ? undefined : answer;
  // A mistake leaves the last good fit in sight, marked as such.
  const [fit, setFit] = useState(answer?.fit);
  useEffect(() => setFit((kept) => answer?.fit ?? kept), [answer]);
  const current = fitting?.fit;
  const address = current && study && linkTo(current, study);
  useLayoutEffect(() => {
    if (visit && address) showAddress(address);
  }, [address, visit]);

  if (!study || !language) {
    return notice.fault ? (
      <Fault fault={notice.fault} />
    ) : (
      <p aria-busy="true">Opening the study…</p>
    );
  }
  const share = () => {
    setNotice({ link: location.href });
    // A host without HTTPS has no clipboard, and then the link is only shown.
    void Promise.resolve()
      .then(() => navigator.clipboard.writeText(location.href))
      .catch(() => undefined);
  };
  const saveRows = () =>
    fitter.ask("rows", { study }, { files }).then((csv) => download("rows.csv", csv), refuse);
  return (
    <Wording value={asTyped}>
      <div class="intro">
        <Segments
          label="Make a formula of your own"
          options={[...TOOLS]}
          value={tool}
          onChange={setTool}
        />
      </div>
      <div class="tool" hidden={tool === "order"}>
        <div class="study">
          <StudyFields
            study={study}
            files={files}
            language={language}
            fault={fitting?.faults.find(({ term }) => term === null)?.message}
            onChange={change}
          />
          <Terms
            study={study}
            fitting={fitting}
            language={language.reference}
            onChange={(feature) => change({ ...study, feature, title: null })}
          />
          <Help language={language} />
          <div class="fields">
            <FileButton
              words="Open a study"
              onChoose={(file) => change(upload(file).then(({ bytes }) => openStudy(bytes)))}
            />
            <button
              disabled={!current}
              onClick={() => download("study.toml", current?.saved ?? "")}
            >
              Save study.toml
            </button>
            <button disabled={!current} onClick={() => void saveRows()}>
              Save rows.csv
            </button>
            <button disabled={!current} onClick={share}>
              Copy a link
            </button>
            <button class="plain" onClick={() => change(article())}>
              Back to the article's study
            </button>
            {replaced && (
              <button class="plain" onClick={() => change(Promise.resolve(replaced))}>
                Bring back the study before
              </button>
            )}
          </div>
          <Fault fault={notice.fault} />
          {notice.link && (
            <p class="quiet ids" role="status">
              This link holds the study, but none of your files: <code>{notice.link}</code>
            </p>
          )}
        </div>
        <div class="results" hidden={tool !== "fit"}>
          <div class="headline" role="status" aria-busy={isBusy}>
            {isFitting ? (
              <Progress stage={stage} onCancel={() => fitter.stop()} />
            ) : (
              <div class="card">
                {current ? (
                  <>
                    {current.change && <p>{current.change}</p>}
                    <b>{current.headline}</b>
                  </>
                ) : (
                  !isBusy && <b class="wrong">This study has no fit yet.</b>
                )}
                {!isBusy && question && <Fault fault={error} />}
                {!isBusy && question && error && <button onClick={askAgain}>Try again</button>}
              </div>
            )}
          </div>
          <div class={current || isBusy ? "details" : "details stale"} aria-busy={isBusy}>
            {fit && <FitResults fit={current ?? fit} />}
          </div>
        </div>
        <div class="results search" hidden={tool !== "search"}>
          <Search
            study={study}
            files={files}
            onAdopt={(found) => {
              change(Promise.resolve(found));
              setTool("fit");
            }}
          />
        </div>
      </div>
      <div class="tool" hidden={tool !== "order"}>
        <Order language={language} />
      </div>
    </Wording>
  );
}
