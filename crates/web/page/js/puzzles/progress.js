// What the browser keeps of the puzzles: which are done, where the user is in each set, and the user's own sets.

import { slot } from "../record/storage.js";

/** @import { Stage } from "./attempt.js" */

/** @typedef {"solved" | "missed"} Mark */

/**
 * @typedef {object} Progress
 * @property {Record<string, Mark | undefined>} marks By the puzzles' keys.
 * @property {Record<string, {key: string, theme: string, stage: Stage} | undefined>} places By the sets' ids.
 * @property {string} set The latest.
 * @property {string} from The game that was on the board when the user last came to the puzzles.
 */

/** @typedef {{name: string, bytes: string}} Source A PGN with a character for each byte, so in its own encoding. */

const VERSION = 1;

/**
 * A stored value that every tab shares. Where it cannot be stored, it lasts as long as the page.
 * @template {object} T
 */
class Kept {
  /** @type {import("../record/library.js").Slot<T & {version: number}>} */
  #slot;
  #own;
  isSaved = true;

  /**
   * @param {string} key
   * @param {T} blank
   */
  constructor(key, blank) {
    this.#slot = slot("localStorage", key);
    this.#own = blank;
  }

  /** @returns {T} */
  read() {
    const stored = this.isSaved ? this.#slot.read() : undefined;
    return stored?.version === VERSION ? { ...this.#own, ...stored } : this.#own;
  }

  /** @param {Partial<T>} change */
  write(change) {
    this.#own = { ...this.read(), ...change };
    const isOfLaterRelease = Number(this.#slot.read()?.version) > VERSION;
    this.isSaved = !isOfLaterRelease && this.#slot.write({ ...this.#own, version: VERSION });
  }
}

export const progress = new Kept(
  "ettu-puzzles",
  /** @type {Progress} */ ({ marks: {}, places: {}, set: "", from: "" }),
);

/** @type {Record<string, Kept<Source>>} The latest file and the latest link, by their ids as sets. */
export const sources = {
  file: new Kept("ettu-puzzles-file", { name: "", bytes: "" }),
  link: new Kept("ettu-puzzles-link", { name: "", bytes: "" }),
};

/** @param {Blob} text */
export async function bytesOf(text) {
  return Array.from(new Uint8Array(await text.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");
}

/** @param {string} bytes */
export const blobOf = (bytes) => new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
