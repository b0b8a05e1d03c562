import { useContext } from "preact/hooks";

import { Sections } from "../parts/Sections";
import { Reference } from "./Field";

export const Help = () => (
  <details class="help">
    <summary>The language: what you can count</summary>
    <Sections sections={useContext(Reference)} />
  </details>
);
