import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { Select } from "./controls";
import { useShared } from "./shared";
import { kept } from "./storage";

const THEMES = [
  ["device", "As the device"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

const choice = kept("theme", "device");

export function Footer({ children }: { children: ComponentChildren }) {
  const wanted = useShared(choice);
  const theme = THEMES.find(([name]) => name === wanted)?.[0] ?? "device";
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <footer>
      {children}
      <p>Everything here is in this one file, and works without a network.</p>
      <Select
        label="Theme"
        options={[...THEMES]}
        value={theme}
        onChange={(chosen) => choice.set(chosen)}
      />
    </footer>
  );
}
