// The state of one tab, and what can be done to it. Every panel draws from here.

import * as api from "./api.js";
import { opposite } from "./pieces.js";
import { Tree } from "./tree.js";
import { Words } from "./words.js";

/** @import { MoveNode } from "./tree.js" */
/** @import { Color, Line, Mode, Sheet } from "./types.js" */

/**
 * @typedef {object} Settings
 * @property {Mode} mode
 * @property {Color} bottom The side nearest the user.
 * @property {Color | null} engine The side that Ettu plays, if any.
 * @property {number} level
 */

/** @typedef {{sheet: Sheet, path: number[], settings: Settings}} Snapshot `path` picks a child at each move. */

/** @type {Settings} */
export const NEWCOMER = { mode: "play", bottom: "white", engine: "black", level: 3 };

export class Session {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** A move waits for the one before it, however quickly it follows. */
  #lastMove = Promise.resolve(true);
  /** Why the last thing that the user tried did not work. */
  complaint = "";
  /** @type {Snapshot | null} The game that the present one replaced. */
  previous = null;

  /** @param {Awaited<ReturnType<typeof prepare>>} game */
  constructor(game) {
    this.rules = game.rules;
    this.words = game.words;
    this.tree = game.tree;
    this.settings = game.settings;
    /** The move on the board. */
    this.node = game.node;
    this.view = game.view;
    /** The move asked for. It runs ahead of `node` while the server is asked about it. */
    this.target = game.target;
  }

  /** @param {Snapshot} snapshot */
  static async open(snapshot) {
    return new Session(await prepare(snapshot));
  }

  /** @param {() => void} listener Called now and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  changed() {
    for (const listener of this.#listeners) listener();
  }

  /** @param {string} sentence */
  complain(sentence) {
    this.complaint = sentence;
    this.changed();
  }

  /** @returns {Snapshot} */
  snapshot() {
    const path = this.node.path().map((node) => node.siblings().indexOf(node));
    return { sheet: this.tree.toSheet(), path, settings: this.settings };
  }

  /** @param {Snapshot} snapshot */
  async restore(snapshot) {
    const game = await prepare(snapshot);
    if (this.previous === snapshot) this.previous = null;
    if (this.tree.root.children.length > 0) this.previous = this.snapshot();
    Object.assign(this, game, { complaint: "" });
    this.changed();
  }

  /**
   * Replaces the game by one that has reached the end of `line`.
   * @param {Line} line
   * @param {Partial<Settings>} settings
   */
  async start(line, settings = {}) {
    const sheet = await api.sheet(line);
    const path = sheet.moves.map(() => 0);
    await this.restore({ sheet, path, settings: { ...this.settings, ...settings } });
  }

  /** @param {Partial<Settings>} settings */
  set(settings) {
    this.settings = { ...this.settings, ...settings };
    this.complain("");
  }

  flip() {
    this.set({ bottom: opposite(this.settings.bottom) });
  }

  /** @param {MoveNode} node */
  async viewOf(node) {
    node.view ??= await api.position(this.tree.line(node));
    return node.view;
  }

  /** @param {MoveNode | null | undefined} node */
  async goTo(node) {
    if (!node) return;
    this.target = node;
    const view = node.view ?? (await this.viewOf(node));
    if (this.target !== node) return;
    this.node = node;
    this.view = view;
    this.complain("");
  }

  /** Why the user may not move now, if that is so. */
  obstacle() {
    if (this.settings.mode !== "play") return "";
    if (this.view.ending) return `The game is over. ${this.words.describe(this.view)}`;
    return this.view.turn === this.settings.engine ? "It is Ettu’s turn." : "";
  }

  /**
   * Plays a move in SAN or by its squares, or says why not. Returns whether it was played.
   * @param {string} text
   */
  play(text) {
    this.#lastMove = this.#lastMove.then(() => this.#play(text));
    return this.#lastMove;
  }

  /** @param {string} text */
  async #play(text) {
    const { tree, node } = this;
    try {
      if (this.obstacle()) throw new Error(this.obstacle());
      const view = await api.move(tree.line(node), text);
      if (this.target !== node) return false;
      const child = tree.add(node, view.last);
      child.view = view;
      if (this.settings.mode === "play") tree.makeMainLine(child);
      this.previous = null;
      await this.goTo(child);
      return true;
    } catch (error) {
      this.complain(this.words.translate(messageOf(error)));
      return false;
    }
  }

  /**
   * Deletes a move and all that follow it.
   * @param {MoveNode} node
   */
  async cut(node) {
    if (!node.parent) return;
    await this.viewOf(node.parent);
    if (!node.siblings().includes(node)) return;
    this.tree.remove(node);
    await this.goTo(node.parent);
  }
}

/**
 * Asks the server all that is needed to show a game, so that a bad one changes nothing.
 * @param {Snapshot} snapshot
 */
async function prepare({ sheet, path, settings }) {
  const tree = new Tree(sheet);
  const node = path.reduce((parent, index) => parent.children[index] ?? parent, tree.root);
  const [rules, view] = await Promise.all([api.ruleSet(sheet.rules), api.position(tree.line(node))]);
  node.view = view;
  return { rules, words: new Words(rules.variant), tree, settings, node, view, target: node };
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
