// A game in the library, with the steps that undo and redo its changes.

import { lastPlayed } from "./game.js";

/** @import { Game } from "./game.js" */

/**
 * A game before a change, the move then shown, and the time then spent on the turn.
 * @typedef {{label: string, game: Game, at: number, spent?: number}} Version
 */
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
  isDeleted = false;
  #spent = 0;
  /** @type {number | undefined} Since when the clock has added to `#spent`. */
  #since;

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

  /** Milliseconds that the side to move has thought. */
  get spent() {
    return this.#spent + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  set spent(milliseconds) {
    this.#spent = milliseconds;
    if (this.isTicking) this.#since = performance.now();
  }

  get isTicking() {
    return this.#since !== undefined;
  }

  set isTicking(isOn) {
    this.#spent = this.spent;
    this.#since = isOn ? performance.now() : undefined;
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
    const past = [...this.history.past, { label, game: this.game, at, spent: this.spent }].slice(-UNDO_STEPS);
    if (label) this.history = { past, future: [] };
    this.#become(game);
  }

  /**
   * Lets a change that goes on in the background reach the versions since it began, so that undoing another keeps it.
   * @param {string} label The change's own.
   * @param {(game: Game) => Game} addition
   */
  amendSince(label, addition) {
    const first = this.history.past.findLastIndex((version) => version.label === label);
    const past = this.history.past.map((each, index) =>
      index > first ? { ...each, game: addition(each.game) } : each,
    );
    this.history = { ...this.history, past };
  }

  /** @param {Entry} stored This game, as another tab has left it. */
  follow({ game, history, stamps, changed, spent }) {
    if (!this.isTicking || lastPlayed(game) !== lastPlayed(this.game) || spent > this.spent) this.spent = spent;
    if (stamps.at(-1) !== this.stamps.at(-1)) Object.assign(this, { game, history, stamps, changed });
  }

  /**
   * Undoes or redoes a change.
   * @param {keyof History} direction
   * @param {number} at
   */
  travel(direction, at) {
    const other = direction === "past" ? "future" : "past";
    const { label, game, spent } = this.history[direction][this.history[direction].length - 1];
    const history = { ...this.history };
    history[direction] = history[direction].slice(0, -1);
    history[other] = [...history[other], { label, game: this.game, at, spent: this.spent }];
    this.history = history;
    this.#become(game, spent);
  }

  /**
   * A turn keeps the time spent on it. Only one that ran out starts anew, since it would else end again at once.
   * @param {Game} game
   */
  #become(game, spent = 0) {
    if (lastPlayed(game) !== lastPlayed(this.game)) this.spent = spent;
    else if (this.game.result?.reason === "time" && !game.result) this.spent = 0;
    this.game = game;
    this.changed = Date.now();
  }
}
