// The clocks of the open game. They run from its first move, while it is on the board and the engine is in reach.

import { lastPlayed } from "./record/game.js";

/** @import { Entry } from "./record/entry.js" */
/** @import { MoveNode } from "./record/tree.js" */
/** @import { Session } from "./session.js" */
/** @import { Color } from "./types.js" */

export class Clock {
  /** @type {{entry: Entry, turn: number, since: number} | undefined} */
  #run;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #alarm;

  /**
   * @param {Session} session
   * @param {() => void} onFlag
   */
  constructor(session, onFlag) {
    this.session = session;
    this.onFlag = onFlag;
  }

  get isRunning() {
    return Boolean(this.#run);
  }

  /** @param {boolean} running */
  set(running) {
    const { entry, tree } = this.session;
    if (running && this.#isCurrent()) return;
    this.#stop();
    if (!running) return;
    this.#run = { entry, turn: tree.end.id, since: performance.now() };
    this.#wind();
  }

  #isCurrent() {
    return this.#run?.entry === this.session.entry && this.#run.turn === this.session.tree.end.id;
  }

  #wind() {
    const left = this.left(this.session.tree.end.turn) ?? 0;
    this.#alarm = setTimeout(() => (left > 0 ? this.#wind() : this.onFlag()), Math.ceil(left));
  }

  /** The time used on a turn that is not over is kept with the game. */
  #stop() {
    clearTimeout(this.#alarm);
    const run = this.#run;
    this.#run = undefined;
    if (!run || run.turn !== lastPlayed(run.entry.game)) return;
    run.entry.spent += performance.now() - run.since;
    this.session.library.save(run.entry);
  }

  /**
   * A side's milliseconds after a move, if the game has a clock.
   * @param {Color} color
   * @param {MoveNode} node
   */
  left(color, node = this.session.tree.end) {
    const { game, entry, tree } = this.session;
    if (!game.terms?.control) return undefined;
    const own = node.path().findLast(({ turn, isPlayed }) => isPlayed && turn !== color);
    const before = own?.move.clock ?? game.terms.control.base;
    if (node !== tree.end || node.turn !== color) return before;
    const running = this.#run && this.#isCurrent() ? performance.now() - this.#run.since : 0;
    return Math.max(0, before - entry.spent - running);
  }
}
