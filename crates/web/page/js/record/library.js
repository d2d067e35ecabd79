// Every game that this browser has kept. A save never replaces a version that this tab has not seen.

import { Entry, fingerprint, token } from "./entry.js";

/** @import { History, Row } from "./entry.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Store
 * @property {() => Promise<Row[]>} list
 * @property {(id: string) => Promise<[Row | undefined, History | undefined]>} get
 * @property {(row: Row, history: History, stamps: string[]) => Promise<boolean>} put
 *   Writes nothing and returns false if the stored row has none of these stamps.
 * @property {(id: string) => Promise<void>} remove
 */

/**
 * A value that is written at once, unlike the store's. `write` returns whether it could.
 * @template T
 * @typedef {{read: () => T | undefined, write: (value: T | undefined) => boolean}} Slot
 */

/** @typedef {{row: Row, stamps: string[]}[]} Journal */

const RETRY_MS = 3000;

export class Library {
  /** @type {Set<Entry>} Changed, and not yet in the store. */
  #unsaved = new Set();
  #writes = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** Why the latest changes are not stored, if they are not. */
  trouble = "";
  /** @type {(forked?: Entry) => void} Told of a change in `trouble`, and of an entry that became a copy. */
  listener = () => {};

  /**
   * @param {Store} store
   * @param {Slot<Journal>} journal Carries unsaved games over a reload.
   */
  constructor(store, journal) {
    this.store = store;
    this.journal = journal;
  }

  /** Takes up what the page had not stored when it was last closed. Call `flush` afterwards. */
  async recover() {
    for (const { row, stamps } of this.journal.read() ?? []) {
      const stored = await this.#load(row.id).catch(() => undefined);
      if (stored?.stamps[0] === row.stamp) continue;
      const entry = stored ?? Entry.from(row);
      if (JSON.stringify(entry.game) !== JSON.stringify(row.game)) entry.change(row.game, "last change", -1);
      this.#unsaved.add(Object.assign(entry, { stamps, spent: row.spent, changed: row.changed }));
    }
  }

  get isSaved() {
    return this.#unsaved.size === 0;
  }

  /** @param {string} id */
  async open(id) {
    return [...this.#unsaved].find((entry) => entry.id === id) ?? (await this.#load(id));
  }

  /** @param {string} id */
  async #load(id) {
    const [row, history] = await this.store.get(id).catch(unreadable);
    return row && Entry.from(row, history);
  }

  /** Latest first. If the store cannot be read, `failure` says so, and the unsaved games are still listed. */
  async list() {
    const unsaved = [...this.#unsaved].map((entry) => entry.row());
    let failure = "";
    const stored = await this.store.list().catch(() => {
      failure = UNREADABLE;
      return [];
    });
    const rows = new Map([...stored.filter(({ version }) => version === 1), ...unsaved].map((row) => [row.id, row]));
    return { rows: [...rows.values()].sort((a, b) => b.changed - a.changed), failure };
  }

  /**
   * The entry for a game from outside: the one it got before, if that is unchanged, or else a new one to be saved.
   * @param {Game} game
   */
  async entryFor(game) {
    const text = JSON.stringify(game);
    const known = await this.open(fingerprint(text)).catch(() => null);
    if (known === undefined) return new Entry(game, fingerprint(text));
    return known && JSON.stringify(known.game) === text ? known : new Entry(game);
  }

  /** @param {Entry[]} entries */
  save(...entries) {
    for (const entry of entries.filter(({ isDeleted }) => !isDeleted)) {
      entry.stamps = [...entry.stamps, token()];
      this.#unsaved.add(entry);
    }
    this.#note();
    return this.flush();
  }

  /** @param {Entry} entry */
  async remove(entry) {
    await this.#writes;
    await this.store.remove(entry.id).catch(() => {
      throw new Error("The browser’s storage failed, so the game is not deleted.");
    });
    entry.isDeleted = true;
    this.#unsaved.delete(entry);
    await this.flush();
  }

  /** @param {Entry} entry One that was removed. */
  restore(entry) {
    entry.isDeleted = false;
    return this.save(entry);
  }

  flush() {
    this.#writes = this.#writes.then(() => this.#writeAll());
    return this.#writes;
  }

  async #writeAll() {
    clearTimeout(this.#retry);
    let trouble = "";
    for (const entry of [...this.#unsaved]) await this.#write(entry).catch((error) => (trouble = unwritable(error)));
    this.#note();
    if (trouble) this.#retry = setTimeout(() => this.flush(), RETRY_MS);
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.listener();
  }

  /** @param {Entry} entry */
  async #write(entry) {
    let row = entry.row();
    while (!(await this.store.put(row, entry.history, entry.stamps))) {
      entry.id = token();
      row = entry.row();
      this.#note();
      this.listener(entry);
    }
    entry.stamps = entry.stamps.slice(entry.stamps.indexOf(row.stamp));
    if (entry.stamps.length === 1) this.#unsaved.delete(entry);
  }

  #note() {
    const journal = [...this.#unsaved].map((entry) => ({ row: entry.row(), stamps: entry.stamps }));
    // An older journal must not outlive one that does not fit.
    if (journal.length === 0 || !this.journal.write(journal)) this.journal.write(undefined);
  }
}

const UNREADABLE = "The browser’s storage cannot be read just now.";

/** @returns {never} */
function unreadable() {
  throw new Error(UNREADABLE);
}

/** @param {unknown} error */
function unwritable(error) {
  return error instanceof Error && error.name === "QuotaExceededError"
    ? "The browser’s storage is full, so your latest changes are not saved. Export your games, then delete some."
    : "The browser’s storage has failed, so your latest changes are not saved. Export your games to keep them.";
}
