// What the page keeps on the device. A browser may forbid that, or have no room.

import { Shared } from "./shared";

export function load(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`pipple.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether it was kept. */
export function save(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`pipple.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Whether a value has the same kinds of thing in the same places. Any null stands for anything. */
function isLike(value: unknown, model: unknown): boolean {
  if (model === null || typeof model !== "object")
    return model === null || typeof value === typeof model;
  if (Array.isArray(model)) return value === null || Array.isArray(value);
  const fields = Object(value) as Record<string, unknown>;
  return Object.entries(model).every(([key, part]) => isLike(fields[key], part));
}

/** Settings that outlive a reload. Those of another shape give way to `initial`. */
export function kept<T extends object>(key: string, initial: T): Shared<T> {
  const stored = load(key);
  const shared = new Shared(isLike(stored, initial) ? (stored as T) : initial);
  shared.listen((value) => save(key, value));
  return shared;
}
