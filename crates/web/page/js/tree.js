// The game as a tree of moves. A node's first child continues its line; the others are variations.

/** @import { Line, PositionView, Sheet, SheetMove, Verdict } from "./types.js" */

export class MoveNode {
  /** @type {MoveNode[]} */
  children = [];
  /** Plies since move one: odd after White's moves. */
  ply = 0;
  /** @type {PositionView | undefined} What the server said of the position after this move. */
  view;

  /**
   * @param {MoveNode | null} parent
   * @param {Partial<SheetMove>} move
   */
  constructor(parent, { uci = "", san = "", before = [], after = [], comments = [], nags = [], verdict }) {
    this.parent = parent;
    if (parent) this.ply = parent.ply + 1;
    this.uci = uci;
    this.san = san;
    this.before = before;
    this.after = after;
    this.comments = comments;
    this.nags = nags;
    /** @type {Verdict | undefined} */
    this.verdict = verdict;
    parent?.children.push(this);
  }

  /** The moves from the start up to and including this one. */
  path() {
    const nodes = [];
    for (let node = /** @type {MoveNode} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The last move of this line. */
  end() {
    let node = /** @type {MoveNode} */ (this);
    while (node.children.length > 0) node = node.children[0];
    return node;
  }

  /** @param {string} uci */
  child(uci) {
    return this.children.find((child) => child.uci === uci);
  }

  siblings() {
    return this.parent?.children ?? [this];
  }

  isMainLine() {
    return this.path().every((node) => node.siblings()[0] === node);
  }
}

/**
 * The number written before the move that makes `ply`.
 * @param {number} ply
 */
export const moveNumber = (ply) => `${Math.ceil(ply / 2)}${ply % 2 ? "." : "…"}`;

export class Tree {
  /** Counts changes, so that a view can tell when to redraw. */
  revision = 0;

  /** @param {Sheet} sheet */
  constructor({ rules, fen, tags, comments, moves }) {
    this.rules = rules;
    this.fen = fen;
    this.tags = tags;
    this.root = new MoveNode(null, { comments });
    const [, turn, , , , number] = fen.split(" ");
    this.root.ply = 2 * (Number(number) - 1) + (turn === "b" ? 1 : 0);
    /** @type {MoveNode[]} */
    const nodes = [];
    for (const move of moves) nodes.push(new MoveNode(move.parent === null ? this.root : nodes[move.parent], move));
  }

  /** @returns {Sheet} */
  toSheet() {
    /** @type {SheetMove[]} */
    const moves = [];
    /** @type {[MoveNode, number | null][]} */
    const queue = this.root.children.map((child) => [child, null]);
    for (const [{ uci, san, before, after, comments, nags, verdict, children }, parent] of queue) {
      for (const child of children) queue.push([child, moves.length]);
      moves.push({ parent, uci, san, before, after, comments, nags, verdict });
    }
    return { rules: this.rules, fen: this.fen, tags: this.tags, comments: this.root.comments, moves };
  }

  /**
   * @param {MoveNode} node
   * @returns {Line}
   */
  line(node) {
    return { rules: this.rules, fen: this.fen, moves: node.path().map(({ uci }) => uci) };
  }

  /** @param {string} name */
  tag(name) {
    const value = this.tags.find(([key]) => key === name)?.[1];
    return value === "?" ? undefined : value;
  }

  /**
   * Gives a tag a value, unless it has one.
   * @param {string} name
   * @param {string} value
   */
  suggestTag(name, value) {
    if (this.tag(name)) return;
    this.tags = this.tags.filter(([key]) => key !== name);
    this.tags.push([name, value]);
  }

  /**
   * @param {MoveNode} parent
   * @param {{uci: string, san: string}} move
   */
  add(parent, { uci, san }) {
    return parent.child(uci) ?? this.#change(() => new MoveNode(parent, { uci, san }));
  }

  /**
   * Adds the moves one after another, and returns the last.
   * @param {MoveNode} parent
   * @param {{uci: string, san: string}[]} moves
   */
  addLine(parent, moves) {
    return moves.reduce((/** @type {MoveNode} */ node, move) => this.add(node, move), parent);
  }

  /** @param {MoveNode} node */
  remove(node) {
    this.#change(() => node.siblings().splice(node.siblings().indexOf(node), 1));
  }

  /** @param {MoveNode} last */
  makeMainLine(last) {
    if (last.isMainLine()) return;
    this.#change(() => {
      for (const node of last.path()) node.siblings().sort((a, b) => Number(b === node) - Number(a === node));
    });
  }

  /**
   * Records a review's verdict on a move: its mark, and the better line as a variation.
   * @param {MoveNode} node
   * @param {Verdict} verdict
   */
  judge(node, verdict) {
    this.revision++;
    node.verdict = verdict;
    if (!verdict.fault || !node.parent) return;
    if (!node.nags.some((nag) => nag <= 6)) node.nags.push(verdict.fault.nag);
    this.addLine(node.parent, verdict.fault.better);
  }

  /**
   * A recorded result holds only for the main line that it came with.
   * @template T
   * @param {() => T} edit
   */
  #change(edit) {
    const end = this.root.end();
    const result = edit();
    if (this.root.end() !== end) this.tags = this.tags.filter(([name]) => name !== "Result");
    this.revision++;
    return result;
  }
}
