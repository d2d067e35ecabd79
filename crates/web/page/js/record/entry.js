// A game in the library, with the steps that undo and redo its changes.

import { lastPlayed } from "./game.js";

/** @import { Game } from "./game.js" */

/** @typedef {{label: string, game: Game, at: number}} Version A game before a change, and the move then shown. */
/** @typedef {{past: Version[], future: Version[]}} History */

/**
 * What is stored of an entry, besides its history.
 * @typedef {object} Row
 * @property {1} version
 * @property {string} id
 * @property {string} stamp New with every save, which shows whether another tab has saved since.
 * @property {number} changed
 * @property {number} spent
 * @property {Game} game
 */

const UNDO_STEPS = 100;

/** Not `crypto.randomUUID`, which a site on plain HTTP lacks. */
export const token = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * An id that the same text always gets, so that opening a game twice files it once.
 * @param {string} text
 */
export function fingerprint(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 16777619);
  return `${text.length}-${hash >>> 0}`;
}

export class Entry {
  /** @type {History} */
  history = { past: [], future: [] };
  /** @type {string[]} The stamps of the stored version and of this tab's saves since. None before the first save. */
  stamps = [];
  changed = Date.now();
  /** Milliseconds that the side to move had thought when its clock last stopped. */
  spent = 0;
  isDeleted = false;

  /** @param {Game} game */
  constructor(game, id = token()) {
    this.game = game;
    this.id = id;
  }

  /** @type {(row: Row, history?: History) => Entry} */
  static from({ version, id, stamp, changed, spent, game }, history = { past: [], future: [] }) {
    if (version !== 1) throw new Error("A later release of Ettu wrote this game.");
    return Object.assign(new Entry(game, id), { stamps: [stamp], changed, spent, history });
  }

  /** @returns {Row} */
  row() {
    const { id, changed, spent, game } = this;
    return { version: 1, id, stamp: this.stamps.at(-1) ?? "", changed, spent, game };
  }

  /**
   * @param {Game} game
   * @param {string} label What undoing it is called. Without one it is part of the change before.
   * @param {number} at
   */
  change(game, label, at) {
    const past = [...this.history.past, { label, game: this.game, at }].slice(-UNDO_STEPS);
    if (label) this.history = { past, future: [] };
    this.#become(game);
  }

  /**
   * Undoes or redoes a change.
   * @param {keyof History} direction
   * @param {number} at
   */
  travel(direction, at) {
    const other = direction === "past" ? "future" : "past";
    const { label, game } = this.history[direction][this.history[direction].length - 1];
    const history = { ...this.history };
    history[direction] = history[direction].slice(0, -1);
    history[other] = [...history[other], { label, game: this.game, at }];
    this.history = history;
    this.#become(game);
  }

  /** @param {Game} game */
  #become(game) {
    const isNewTurn = lastPlayed(game) !== lastPlayed(this.game) || (this.game.result && !game.result);
    if (isNewTurn) this.spent = 0;
    this.game = game;
    this.changed = Date.now();
  }
}
