import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { engine } from "../engine/client";
import type { Language, StudyDraft } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { type PageProps, link, showAddress } from "../parts/address";
import { FileButton, Segments, Select } from "../parts/controls";
import { download } from "../parts/download";
import { upload } from "../parts/files";
import { Progress, Stopped } from "../parts/Progress";
import { Wording } from "../parts/Sections";
import { Share } from "../parts/Share";
import { useShared } from "../parts/shared";
import { reason } from "../parts/words";
import { Fault, Faults, Reference } from "./Field";
import { FitResults } from "./FitResults";
import { Help } from "./Help";
import { type History, changeLater, history, isKept, noteLink, travel } from "./history";
import { linkSettings, openStudy, workIn } from "./links";
import { Order } from "./Order";
import { Search } from "./Search";
import { Shaping } from "./Shaping";
import { filesOf, readSources, sources } from "./sources";
import { StudyFields } from "./StudyFields";
import { Suggestions } from "./Suggestions";
import { Terms } from "./Terms";
import { fitter, useFit } from "./useFit";
import { isOwn, workOn } from "./work";

const TOOLS = [
  ["fit", "Fit"],
  ["search", "Search"],
  ["order", "Order of plays"],
] as const;

const asTyped = (text: string) => text;

export function LabPage({ visit }: PageProps) {
  const [steps, kept] = [useShared(history), useShared(sources)];
  const { answer: language, error } = useAnswer("language", {});
  const [linkFault, setLinkFault] = useState<string>();
  /** The visit whose link has been dealt with. */
  const [opened, setOpened] = useState<PageProps["visit"]>(null);
  useEffect(() => {
    if (!visit) return;
    const { settings } = visit;
    // After a reload the device has the same study as the link, and whatever was half typed too.
    const isLinked = settings.has("study") && settings.toString() !== history.value?.link;
    setLinkFault(undefined);
    void changeLater(async () => (isLinked ? workIn(settings) : undefined))
      .catch((cause: unknown) => setLinkFault(`this link cannot be opened: ${reason(cause)}`))
      .then(() =>
        changeLater(async (work) => work ?? workOn(await engine.ask("usual", { target: "rolls" }))),
      )
      .catch((cause: unknown) => setLinkFault(reason(cause)))
      .then(readSources)
      .then(() => setOpened(visit));
  }, [visit]);
  if (!steps || !language || !kept || !opened) {
    return error ? <Fault fault={error} /> : <p aria-busy="true">Opening the study…</p>;
  }
  return (
    <Wording value={asTyped}>
      <Reference value={language.reference}>
        <Lab steps={steps} language={language} isShown={visit === opened} linkFault={linkFault} />
      </Reference>
    </Wording>
  );
}

interface Props {
  steps: History;
  language: Language;
  isShown: boolean;
  linkFault: string | undefined;
}

function Lab({ steps: { past, present: work, future }, language, isShown, linkFault }: Props) {
  const [tool, setTool] = useState<(typeof TOOLS)[number][0]>("fit");
  const [refusal, setRefusal] = useState<string>();
  const { study } = work;
  const files = isOwn(study) ? filesOf(study.weights) : undefined;
  const fit = useFit(work, files);
  const { current, isBusy } = fit;

  const settings = current && linkSettings(current, work);
  const address = settings && link("lab", settings);
  useLayoutEffect(() => {
    if (!isShown) return;
    // While there is no fit, only the device has the study, and an older one's link would hide it.
    showAddress(address ?? link("lab"));
    if (settings) noteLink(new URLSearchParams(settings).toString());
  }, [address, isShown]);
  useEffect(() => setRefusal(undefined), [work]);

  const refuse = (cause: unknown) => setRefusal(reason(cause));
  const replace = (study: Promise<StudyDraft>) =>
    changeLater(async (old) => workOn(await study, old?.by)).catch(refuse);
  const saveRows = () =>
    fitter.ask("rows", { study }, { files }).then((csv) => download("rows.csv", csv), refuse);
  const isFaulty = !fit.isComplete || fit.faults.some(({ field }) => !/^(by|feature)/.test(field));
  return (
    <>
      <div class="intro fields">
        <Segments
          label="Make a formula of your own"
          options={[...TOOLS]}
          value={tool}
          onChange={setTool}
        />
        {tool !== "order" && (
          <div class="fields">
            <button disabled={past.length === 0} onClick={() => travel(-1)}>
              Undo
            </button>
            <button disabled={future.length === 0} onClick={() => travel(1)}>
              Redo
            </button>
          </div>
        )}
      </div>
      <Faults value={fit.faults}>
        <div class="tool" hidden={tool === "order"}>
          <div class="study">
            <Fault fault={linkFault} />
            <StudyFields study={study} files={files} language={language} onRefuse={refuse} />
            {work.otherTargets.length > 0 && (
              <p class="quiet">Your earlier study is kept. Set “Estimate” back to return to it.</p>
            )}
            <Terms terms={study.feature} fit={current} />{" "}
            <Suggestions study={current && study} files={files} />
            <Shaping study={study} />
            <Help />
            <div class="fields">
              <Select
                label="Start from"
                options={[
                  ["", "A built-in study…"],
                  ...language.starts.map((name) => [name, name] as const),
                ]}
                value=""
                onChange={(name) => void replace(engine.ask("start", { name }))}
              />
              <FileButton
                words="Open a study"
                onChoose={(file) =>
                  void replace(upload(file).then(({ bytes }) => openStudy(bytes)))
                }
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
              <Share address={address} holds="the study, but none of your files" />
              <Fault fault={refusal} />
            </div>
            {!isKept && (
              <p class="quiet">
                This browser will not keep the study, so save it before you close the page.
              </p>
            )}
          </div>
          <div class="results" hidden={tool !== "fit"}>
            <div class="headline" role="status" aria-busy={isBusy}>
              {fit.isFitting ? (
                <Progress stage={fit.stage} onCancel={() => fitter.stop()} />
              ) : (
                <div class="card">
                  {current?.change && <p>{current.change}</p>}
                  {current && <b>{current.headline}</b>}
                  {fit.isCancelled && <Stopped onRestart={fit.askAgain} />}
                  {!current && !isBusy && !fit.isCancelled && (
                    <b class="wrong">This study has no fit yet.</b>
                  )}
                  <Fault fault={fit.error} />
                  {fit.error && <button onClick={fit.askAgain}>Try again</button>}
                </div>
              )}
            </div>
            <div class={current || isBusy ? "details" : "details stale"} aria-busy={isBusy}>
              {fit.last && <FitResults fit={current ?? fit.last} by={work.by} />}
            </div>
          </div>
          <div class="results search" hidden={tool !== "search"}>
            <Search
              study={study}
              files={files}
              isFaulty={isFaulty}
              onAdopt={(found) => {
                void replace(Promise.resolve(found));
                setTool("fit");
              }}
            />
          </div>
        </div>
      </Faults>
      <div class="tool" hidden={tool !== "order"}>
        <Order language={language} />
      </div>
    </>
  );
}
