// Text, tables and figures that the engine has made, as the command line gives them.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";

import type { Part, Section } from "../engine/types";
import { download, downloadPng, svgAddress } from "./download";
import { named } from "./words";

/** How the engine's words are shown. Where they may quote the user, they must stay as they are. */
export const Wording = createContext(named);

/** What the names of saved figures end with, such as the score that they are for. */
export const FileSuffix = createContext("");

/** A table of thousands of rows would hold the page up. */
const ROWS_AT_ONCE = 200;

export const withKeys = (sections: Section[], ...keys: string[]) =>
  keys.flatMap((wanted) => sections.filter(({ key }) => key === wanted));

interface TableProps {
  table: Omit<Part & { kind: "table" }, "kind">;
  /** What to show in a cell, in place of its text alone. */
  cell?: (text: string, row: number, column: number) => ComponentChildren;
}

export function Table({ table, cell = (text) => text }: TableProps) {
  const worded = useContext(Wording);
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const align = (column: number) => (table.columns[column]?.is_text ? "text" : undefined);
  return (
    <>
      {table.caption && <p class="quiet">{worded(table.caption)}</p>}
      <div class="scroller headed">
        <table>
          <thead>
            <tr>
              {table.columns.map(({ heading }, column) => (
                <th scope="col" class={align(column)}>
                  {worded(heading)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.slice(0, shown).map((texts, row) => (
              <tr>
                {texts.map((text, column) => (
                  <td class={align(column)}>{cell(worded(text), row, column)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {table.rows.length > shown && (
        <button class="plain" onClick={() => setShown(shown + ROWS_AT_ONCE)}>
          Show more of the {table.rows.length} rows
        </button>
      )}
    </>
  );
}

function Figure({ title, caption, svg, narrow, ...figure }: Part & { kind: "figure" }) {
  const name = figure.name + useContext(FileSuffix);
  const address = useMemo(() => svgAddress(svg), [svg]);
  const narrowAddress = useMemo(() => narrow && svgAddress(narrow), [narrow]);
  return (
    <figure class={narrow ? "picture fitting" : "picture"}>
      <div class="scroller">
        <picture>
          {narrowAddress && <source media="(width < 36rem)" srcset={narrowAddress} />}
          <img src={address} alt={title} />
        </picture>
      </div>
      <figcaption class="quiet">
        {caption}
        <button
          class="plain"
          aria-label={`Save ${name}.png`}
          onClick={() => void downloadPng(`${name}.png`, svg)}
        >
          PNG
        </button>
        <button
          class="plain"
          aria-label={`Save ${name}.svg`}
          onClick={() => download(`${name}.svg`, svg)}
        >
          SVG
        </button>
      </figcaption>
    </figure>
  );
}

export function Parts({ parts }: { parts: Part[] }) {
  const worded = useContext(Wording);
  const shown = (part: Part) => {
    switch (part.kind) {
      case "text":
        return <p>{worded(part.text)}</p>;
      case "list":
        return (
          <ul>
            {part.items.map((item) => (
              <li>{worded(item)}</li>
            ))}
          </ul>
        );
      case "table":
        return <Table table={part} />;
      case "formula":
        return <pre>{part.text}</pre>;
      case "figure":
        return <Figure {...part} />;
    }
  };
  return <>{parts.map(shown)}</>;
}

/** Sections that stay shut until asked for. */
export function Folded({ sections }: { sections: Section[] }) {
  return (
    <>
      {sections.map(({ heading, parts }) => (
        <section>
          <details>
            <summary>{heading}</summary>
            <Parts parts={parts} />
          </details>
        </section>
      ))}
    </>
  );
}

export function Sections({ sections }: { sections: Section[] }) {
  const worded = useContext(Wording);
  return (
    <>
      {sections.map(({ heading, parts }) => (
        <section>
          {heading && <h3>{worded(heading)}</h3>}
          <Parts parts={parts} />
        </section>
      ))}
    </>
  );
}
