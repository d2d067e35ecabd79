// How far the user has come with one puzzle. It is a value: each step returns a new one.

import { addLine, START } from "../record/game.js";
import { withoutCommands } from "../record/notes.js";
import { Tree } from "../record/tree.js";

/** @import { Placed, Step } from "../record/game.js" */
/** @import { Ending } from "../types.js" */
/** @import { Puzzle } from "./puzzle.js" */

/**
 * What is stored of an attempt.
 * @typedef {object} Stage
 * @property {Step[]} line The right moves so far, with their answers.
 * @property {boolean} hasSlipped By a wrong move, a hint or a look at the solution.
 * @property {"solved" | "shown"} [outcome]
 */

/** @typedef {{step: Step, remark: string, isOnBoard: boolean}} Miss The latest move, if it was wrong. */

/** The glyphs ! and !!, which make a variation another solution. */
const PRAISE = [1, 3];

export class Attempt {
  /**
   * @param {Puzzle} puzzle
   * @param {Stage} stage
   * @param {Miss} [miss]
   */
  constructor(puzzle, stage = { line: [], hasSlipped: false }, miss = undefined) {
    const [game, at] = addLine(puzzle.game, START, stage.line);
    this.puzzle = puzzle;
    this.stage = stage;
    this.miss = miss;
    /** The puzzle's own, with any other win that the user has found. */
    this.game = game;
    this.node = new Tree(game).node(at);
  }

  /** @type {(puzzle: Puzzle, stage: Stage) => Attempt} From the start, if the position now has another solution. */
  static resume(puzzle, stage) {
    const attempt = new Attempt(puzzle, stage);
    return stage.outcome || (attempt.game === puzzle.game && attempt.node.next()) ? attempt : attempt.restarted();
  }

  /** Whether the next move is the user's. */
  get isOpen() {
    return !this.stage.outcome && !this.miss?.isOnBoard && this.node.turn === this.puzzle.solver;
  }

  /**
   * After the user's move. One that reaches the goal at once is right, whatever the solution says.
   * @param {Step} step
   * @param {Ending | null} ending
   */
  tried({ uci, san }, ending) {
    const { puzzle, node, stage } = this;
    const step = { uci, san };
    const known = node.children.find(({ move }) => move.uci === uci);
    const hasArrived = ending && (ending.winner ? ending.winner === puzzle.solver : puzzle.goal === "draw");
    if (hasArrived) return new Attempt(puzzle, { ...stage, line: [...stage.line, step], outcome: "solved" });
    if (known && (known === node.next() || known.move.nags?.some((nag) => PRAISE.includes(nag)))) {
      return this.#after(step);
    }
    const remark = (known?.move.comments ?? []).map(withoutCommands).join(" ").trim();
    return new Attempt(puzzle, { ...stage, hasSlipped: true }, { step, remark, isOnBoard: true });
  }

  /** @returns {Attempt | undefined} What follows by itself: a wrong move is taken back, and a right one answered. */
  sequel() {
    const { puzzle, stage, miss, node } = this;
    if (miss?.isOnBoard) return new Attempt(puzzle, stage, { ...miss, isOnBoard: false });
    const answer = !stage.outcome && !this.isOpen && node.next();
    return answer ? this.#after(answer.move) : undefined;
  }

  /** @param {Step} step One that the puzzle has. */
  #after({ uci, san }) {
    const next = new Attempt(this.puzzle, { ...this.stage, line: [...this.stage.line, { uci, san }] });
    return next.node.next() ? next : new Attempt(this.puzzle, { ...next.stage, outcome: "solved" });
  }

  helped() {
    return new Attempt(this.puzzle, { ...this.stage, hasSlipped: true });
  }

  revealed() {
    return new Attempt(this.puzzle, { ...this.stage, hasSlipped: true, outcome: "shown" });
  }

  restarted() {
    return new Attempt(this.puzzle, { line: [], hasSlipped: this.stage.hasSlipped });
  }

  /** @returns {Placed} What the user may see: until the end, only the moves that have been made. */
  visible() {
    const { stage, node, miss } = this;
    if (stage.outcome) return [this.game, ((stage.outcome === "shown" && node.next()) || node).id];
    const [game, at] = addLine(this.game, node.id, miss?.isOnBoard ? [miss.step] : []);
    const path = new Tree(game).node(at).path();
    return [{ ...game, played: path.map(({ move }) => move), analysis: [] }, at];
  }
}
