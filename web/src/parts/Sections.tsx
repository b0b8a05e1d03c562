// Text and tables that the engine has worded, as the command line prints them.

import type { Part, Section } from "../engine/types";
import { named } from "./words";

export const withKeys = (sections: Section[], ...keys: string[]) =>
  sections.filter(({ key }) => keys.includes(key));

export function Table({ table }: { table: Omit<Part & { kind: "table" }, "kind"> }) {
  const align = (column: number) => (table.columns[column]?.is_text ? "text" : undefined);
  return (
    <>
      {table.caption && <p class="quiet">{named(table.caption)}</p>}
      <div class="scroller">
        <table>
          <thead>
            <tr>
              {table.columns.map(({ heading }, column) => (
                <th scope="col" class={align(column)}>
                  {named(heading)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((row) => (
              <tr>
                {row.map((cell, column) => (
                  <td class={align(column)}>{named(cell)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function Block({ block }: { block: Part }) {
  switch (block.kind) {
    case "text":
      return <p>{named(block.text)}</p>;
    case "list":
      return (
        <ul>
          {block.items.map((item) => (
            <li>{named(item)}</li>
          ))}
        </ul>
      );
    case "table":
      return <Table table={block} />;
    case "formula":
      return <pre>{block.text}</pre>;
  }
}

/** Sections that stay shut until asked for. */
export function Folded({ sections }: { sections: Section[] }) {
  return (
    <>
      {sections.map(({ heading, parts }) => (
        <section>
          <details>
            <summary>{heading}</summary>
            {parts.map((block) => (
              <Block block={block} />
            ))}
          </details>
        </section>
      ))}
    </>
  );
}

export function Sections({ sections }: { sections: Section[] }) {
  return (
    <>
      {sections.map(({ heading, parts }) => (
        <section>
          {heading && <h3>{named(heading)}</h3>}
          {parts.map((block) => (
            <Block block={block} />
          ))}
        </section>
      ))}
    </>
  );
}
