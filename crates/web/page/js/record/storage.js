// The browser's storage: IndexedDB for the library, and Web Storage for small values that must be written at once.

/** @import { Slot, Store } from "./library.js" */

/** Apart, so that listing the games does not read their histories. */
const TABLES = ["games", "histories"];

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open("ettu", 1);
  request.onupgradeneeded = () => TABLES.map((name) => request.result.createObjectStore(name));
  const database = await answer(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Resolves once the transaction is complete, since a full disk shows only then.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore, histories: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(TABLES, mode);
    const complete = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [games, histories] = TABLES.map((name) => transaction.objectStore(name));
    return (await Promise.all([work(games, histories), complete]))[0];
  } catch (error) {
    // The browser may have closed it.
    connection = undefined;
    throw error;
  }
}

/** Whether the browser has promised not to clear the games by itself. Only a secure site can be promised that. */
export const isPersistent = async () => Boolean(await navigator.storage?.persisted().catch(() => false));

let hasAsked = false;

/** Once a visit, since some browsers ask the user. */
function askToPersist() {
  if (!hasAsked) navigator.storage?.persist().catch(() => {});
  hasAsked = true;
}

/** @type {Store} */
export const database = {
  list: () => transact("readonly", (games) => answer(games.getAll())),
  get: (id) =>
    transact("readonly", (games, histories) => Promise.all([answer(games.get(id)), answer(histories.get(id))])),
  put: (row, history, stamps) =>
    transact("readwrite", async (games, histories) => {
      const stored = await answer(games.get(row.id));
      if (stored && !stamps.includes(stored.stamp)) return false;
      games.put(row, row.id);
      histories.put(history, row.id);
      askToPersist();
      return true;
    }),
  remove: (id) =>
    transact("readwrite", async (games, histories) => {
      games.delete(id);
      histories.delete(id);
    }),
};

/** @typedef {"localStorage" | "sessionStorage"} Area For every tab, or for this one. */

/**
 * A browser that forbids storage throws at the mere mention of it.
 * @template T
 * @param {Area} area
 * @param {string} key
 * @returns {Slot<T>}
 */
export function slot(area, key) {
  return {
    read() {
      try {
        return JSON.parse(window[area].getItem(key) ?? "");
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        if (value === undefined) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** @param {Area} area */
export function keysOf(area) {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}
