import { useLayoutEffect, useState } from "preact/hooks";

import { Select } from "./controls";
import { load, save } from "./storage";

const THEMES = [
  ["device", "As the device"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function Footer() {
  const [theme, setTheme] = useState(
    () => THEMES.find(([name]) => name === load("theme"))?.[0] ?? "device",
  );
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <footer>
      <p>Everything here is in this one file, and works without a network.</p>
      <Select
        label="Theme"
        options={[...THEMES]}
        value={theme}
        onChange={(chosen) => {
          setTheme(chosen);
          save("theme", chosen);
        }}
      />
    </footer>
  );
}
