// The match files that the device keeps: in the database `pipple`, store `matches`, by name.

import type { Upload } from "../engine/questions";

/** A later pipple's database does not open, and so is left alone. */
const VERSION = 1;
const STORE = "matches";

async function inStore<T>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => IDBRequest<T>,
) {
  const opening = indexedDB.open("pipple", VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    [opening.onsuccess, opening.onerror] = [() => resolve(opening.result), reject];
  });
  const transaction = database.transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  database.close();
  return new Promise<T>((resolve, reject) => {
    [transaction.oncomplete, transaction.onabort] = [() => resolve(request.result), reject];
  });
}

/** Each of these fails if the browser forbids storage, or has no room. */
export const keptMatches = () =>
  inStore("readonly", (store) => store.getAll() as IDBRequest<Upload[]>);

export const keepMatch = (file: Upload) => inStore("readwrite", (store) => store.add(file));

export const forgetMatch = (name: string) => inStore("readwrite", (store) => store.delete(name));
