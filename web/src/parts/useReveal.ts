import { useLayoutEffect, useRef } from "preact/hooks";

/** Brings an element wholly into sight whenever something new is chosen for it to show. */
export function useReveal(chosen: unknown) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = element.current?.getBoundingClientRect();
    if (chosen === null || !box) return;
    if (box.top < 0 || box.bottom > innerHeight)
      element.current?.scrollIntoView({ block: "start" });
  }, [chosen]);
  return element;
}
