// Every game that this browser has kept. A save never replaces a version that this tab has not seen.

import { Entry, fingerprint, token } from "./entry.js";
import { reseat } from "./first-release.js";
import { contains } from "./likeness.js";

/** @import { History, Row } from "./entry.js" */
/** @import { Area } from "./storage.js" */
/** @import { Tabs } from "./tabs.js" */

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
   * @param {<T>(area: Area, key: string) => Slot<T>} slot
   * @param {Tabs} tabs
   */
  constructor(store, slot, tabs) {
    this.store = store;
    this.tabs = tabs;
    /** @type {Slot<Journal>} Carries unsaved games over a reload. */
    this.journal = slot("sessionStorage", "ettu-unsaved");
    /** @type {(id: string) => Slot<{stamp?: string, spent: number}>} */
    this.clock = (id) => slot("localStorage", `ettu-clock:${id}`);
  }

  /** Takes up what the page had not stored when it was last closed. Call `flush` afterwards. */
  async recover() {
    for (const { row, stamps } of this.journal.read() ?? []) {
      const stored = await this.#load(row.id).catch(() => undefined);
      if (stored?.stamps[0] === row.stamp) continue;
      const entry = stored ?? Entry.from(row);
      if (JSON.stringify(entry.game) !== JSON.stringify(row.game)) entry.change(row.game, "last change", -1);
      this.#unsaved.add(Object.assign(entry, { stamps, spent: this.#current(row).spent, changed: row.changed }));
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
    return row && Entry.from(row.version === 1 ? this.#current(row) : row, history);
  }

  /** @type {(row: Row) => Row} */
  #current = (row) => {
    const clock = this.clock(row.id).read();
    return { ...row, game: reseat(row.game), spent: clock?.stamp === row.stamp ? clock.spent : row.spent };
  };

  /**
   * Keeps a turn's time apart from the game. So it is written even as the tab closes, and is no change to collide with
   * another tab's.
   * @param {Entry} entry
   */
  noteTime({ id, stamps, spent, isDeleted }) {
    if (!isDeleted) this.clock(id).write({ stamp: stamps.at(-1), spent });
    this.tabs.announce(id);
  }

  /** Latest first. If the store cannot be read, `failure` says so, and the unsaved games are still listed. */
  async list() {
    const unsaved = [...this.#unsaved].map((entry) => entry.row());
    let failure = "";
    const stored = await this.store.list().catch(() => {
      failure = UNREADABLE;
      return [];
    });
    const readable = stored.filter(({ version }) => version === 1).map(this.#current);
    const rows = new Map([...readable, ...unsaved].map((row) => [row.id, row]));
    return { rows: [...rows.values()].sort((a, b) => b.changed - a.changed || a.id.localeCompare(b.id)), failure };
  }

  /**
   * The place of a game from outside, to be saved unless it is known. One that has come before is the entry that it got
   * then, and one that has only grown elsewhere is a change to that. One that has gone another way is a copy.
   * @param {Entry} incoming
   * @returns {Promise<{entry: Entry, status: "new" | "known" | "grown"}>}
   */
  async place(incoming) {
    const { game } = incoming;
    for (; ; incoming.id = fingerprint(incoming.id + JSON.stringify(game))) {
      const entry = await this.open(incoming.id).catch(() => {
        incoming.id = token();
      });
      if (!entry) return { entry: incoming, status: "new" };
      const versions = [entry, ...entry.history.past, ...entry.history.future];
      if (versions.some((version) => contains(version.game, game))) return { entry, status: "known" };
      if (contains(game, entry.game)) {
        entry.change(game, "import", -1);
        return { entry: Object.assign(entry, { spent: incoming.spent, changed: incoming.changed }), status: "grown" };
      }
    }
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
    this.clock(entry.id).write(undefined);
    this.tabs.announce(entry.id);
    await this.flush();
  }

  /** @param {Entry[]} entries Ones that were removed. */
  restore(entries) {
    for (const entry of entries) entry.isDeleted = false;
    return this.save(...entries);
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
    if (row.game.result) this.clock(row.id).write(undefined);
    this.tabs.announce(row.id);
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
