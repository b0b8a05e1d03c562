// What is too large for local storage: a database with one store, whose items go by their names.

/** A later pipple's database does not open, and so is left alone. */
const VERSION = 1;

/** Each method fails if the browser forbids storage, or has no room. */
export class Shelf<T extends { name: string }> {
  constructor(
    private database: string,
    private store: string,
  ) {}

  all = () => this.inStore("readonly", (store) => store.getAll() as IDBRequest<T[]>);

  names = () => this.inStore("readonly", (store) => store.getAllKeys()) as Promise<string[]>;

  /** It also fails if the name is taken. */
  add = (item: T) => this.inStore("readwrite", (store) => store.add(item));

  put = (item: T) => this.inStore("readwrite", (store) => store.put(item));

  delete = (name: string) => this.inStore("readwrite", (store) => store.delete(name));

  private async inStore<R>(
    mode: IDBTransactionMode,
    work: (store: IDBObjectStore) => IDBRequest<R>,
  ) {
    const opening = indexedDB.open(this.database, VERSION);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore(this.store, { keyPath: "name" });
    const database = await new Promise<IDBDatabase>((resolve, reject) => {
      [opening.onsuccess, opening.onerror] = [() => resolve(opening.result), reject];
    });
    const transaction = database.transaction(this.store, mode);
    const request = work(transaction.objectStore(this.store));
    database.close();
    return new Promise<R>((resolve, reject) => {
      [transaction.oncomplete, transaction.onabort] = [() => resolve(request.result), reject];
    });
  }
}
