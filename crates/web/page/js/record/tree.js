// A game's moves as a tree, to walk and to draw. It is made anew from the game, and never changed.

import { START } from "./game.js";

/** @import { Color, Line } from "../types.js" */
/** @import { Game, Move } from "./game.js" */

export class MoveNode {
  /** @type {MoveNode[]} The played move comes first, if there is one. */
  children = [];
  /** Plies since move one: odd after White's moves. */
  ply = 0;

  /**
   * @param {MoveNode | null} parent
   * @param {Move} move
   * @param {boolean} isPlayed
   */
  constructor(parent, move, isPlayed) {
    this.parent = parent;
    this.move = move;
    this.id = move.id;
    this.isPlayed = isPlayed;
    if (parent) this.ply = parent.ply + 1;
    parent?.children.push(this);
  }

  /** @returns {Color} The side to move after this move. */
  get turn() {
    return this.ply % 2 ? "black" : "white";
  }

  /** The moves from the start up to and including this one. */
  path() {
    const nodes = [];
    for (let node = /** @type {MoveNode} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** @returns {MoveNode | undefined} The next move of this line. Analysis does not continue a game. */
  next() {
    return this.children.find(({ isPlayed }) => isPlayed === this.isPlayed);
  }

  /** The last move of this line. */
  end() {
    let node = /** @type {MoveNode} */ (this);
    for (let next = node.next(); next; next = next.next()) node = next;
    return node;
  }

  siblings() {
    return this.parent?.children ?? [this];
  }
}

/**
 * The number written before the move that makes `ply`.
 * @param {number} ply
 */
export const moveNumber = (ply) => `${Math.ceil(ply / 2)}${ply % 2 ? "." : "…"}`;

export class Tree {
  root = new MoveNode(null, { id: START, parent: START, uci: "", san: "" }, true);
  #nodes = new Map([[START, this.root]]);

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const [, turn, , , , number] = game.fen.split(" ");
    this.root.ply = 2 * (Number(number) - 1) + (turn === "b" ? 1 : 0);
    for (const move of game.played) this.#nodes.set(move.id, new MoveNode(this.node(move.parent), move, true));
    for (const move of game.analysis) this.#nodes.set(move.id, new MoveNode(this.node(move.parent), move, false));
    /** The last move that was played. */
    this.end = this.root.end();
  }

  /**
   * @param {number} id
   * @returns {MoveNode} The end of the game, if there is no such move.
   */
  node(id) {
    return this.#nodes.get(id) ?? this.root.end();
  }

  /**
   * @param {MoveNode} node
   * @returns {Line}
   */
  line(node) {
    return { rules: this.game.rules, fen: this.game.fen, moves: node.path().map(({ move }) => move.uci) };
  }

  /**
   * Whether the record says that no draw was claimed here, whatever the rules would allow.
   * @param {MoveNode} node
   */
  isPlayedOn(node) {
    const { result } = this.game;
    return node.isPlayed && (node !== this.end || (result?.reason === "recorded" && result.score !== "1/2-1/2"));
  }
}
