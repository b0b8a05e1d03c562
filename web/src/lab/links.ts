// A study in a link, or in a file.

import { engine } from "../engine/client";
import type { Upload } from "../engine/questions";
import type { Fitted } from "../engine/types";
import { USUAL_GROUPINGS, type Work, workOn } from "./work";

const FILE = "study.toml";

/** `judged` names the terms that are to get a verdict, and `loaded` is the study that it changes. */
export const openStudy = (
  bytes: Upload["bytes"],
  judged: string[] = [],
  loaded: string | null = null,
) => engine.ask("open", { name: FILE, judged, loaded }, { files: [{ name: FILE, bytes }] });

export async function workIn(settings: URLSearchParams): Promise<Work> {
  const text = new TextEncoder().encode(settings.get("study") ?? "");
  const study = await openStudy(text, settings.getAll("new"), settings.get("loaded"));
  return workOn(study, settings.has("by") ? settings.getAll("by").filter(Boolean) : undefined);
}

export function linkSettings({ toml, loaded }: Fitted, { study, by }: Work): string[][] {
  const judged = study.feature.filter((term) => term.is_new && term.expression.trim());
  // An empty grouping stands for none at all.
  const groupings = by.join() === USUAL_GROUPINGS.join() ? [] : by.length > 0 ? by : [""];
  return [
    ["study", toml],
    ...judged.map(({ name }) => ["new", name.trim().replace(/\s+/g, " ")]),
    ...(loaded ? [["loaded", loaded]] : []),
    ...groupings.map((grouping) => ["by", grouping]),
  ];
}
