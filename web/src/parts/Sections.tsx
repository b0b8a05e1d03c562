// Text, tables and figures that the engine has made, as the command line gives them.

import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";

import type { Part, Section } from "../engine/types";
import { download, downloadPng, svgAddress } from "./download";
import { named } from "./words";

/** How the engine's words are shown. Where they may quote the user, they must stay as they are. */
export const Wording = createContext(named);

export const withKeys = (sections: Section[], ...keys: string[]) =>
  keys.flatMap((wanted) => sections.filter(({ key }) => key === wanted));

export function Table({ table }: { table: Omit<Part & { kind: "table" }, "kind"> }) {
  const worded = useContext(Wording);
  const align = (column: number) => (table.columns[column]?.is_text ? "text" : undefined);
  return (
    <>
      {table.caption && <p class="quiet">{worded(table.caption)}</p>}
      <div class="scroller">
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
            {table.rows.map((row) => (
              <tr>
                {row.map((cell, column) => (
                  <td class={align(column)}>{worded(cell)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function Figure({ name, title, caption, svg }: Part & { kind: "figure" }) {
  const address = useMemo(() => svgAddress(svg), [svg]);
  return (
    <figure class="picture">
      <div class="scroller">
        <img src={address} alt={title} />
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
