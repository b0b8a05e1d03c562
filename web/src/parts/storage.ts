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

export const fields = (value: unknown) => Object(value) as Record<string, unknown>;

/**
 * Whether a value has the same kinds of thing in the same places. Any null stands for anything,
 * and a list's first item for all of its items.
 */
export function isLike<T>(value: unknown, model: T): value is T {
  if (model === null || typeof model !== "object")
    return model === null || typeof value === typeof model;
  if (!Array.isArray(model))
    return Object.entries(model).every(([key, part]) => isLike(fields(value)[key], part));
  return Array.isArray(value) && value.every((item) => isLike(item, model[0] ?? null));
}

/** Keeps a record of some version, unless a later pipple's is there. Returns whether it did. */
export const saveRecord = (key: string, record: { version: number }) =>
  !(Number(fields(load(key)).version) > record.version) && save(key, record);

/** Each setting by its key, for the backup file. */
export const settings = new Map<string, { read(): unknown; write(value: unknown): void }>();

/** A setting that outlives a reload. One of another shape than `model` is passed over. */
export function kept<T>(key: string, initial: T, model = initial): Shared<T> {
  const shared = new Shared(initial);
  const write = (value: unknown) => isLike(value, model) && shared.set(value);
  write(load(key));
  shared.listen((value) => save(key, value));
  settings.set(key, { read: () => shared.value, write });
  return shared;
}
