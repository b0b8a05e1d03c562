import { useEffect, useState } from "preact/hooks";

/** A value that several pages show. */
export class Shared<T> {
  private listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T) {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  /** Returns the way to stop listening. */
  listen(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useShared<T>(shared: Shared<T>): T {
  const [, show] = useState(shared.value);
  useEffect(() => {
    show(shared.value);
    return shared.listen(show);
  }, [shared]);
  return shared.value;
}
