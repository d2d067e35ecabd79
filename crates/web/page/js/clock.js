// The clocks of the open game. Time counts only as far as the engine has shown that it was there to play.

import { clockOf } from "./record/notes.js";
import { sleep, Task } from "./task.js";

/** @import { MoveNode } from "./record/tree.js" */
/** @import { Session } from "./session.js" */
/** @import { Color } from "./types.js" */

/** How often a running clock asks the engine for a sign of life, and how long it waits for one. */
const BEAT_MS = 500;
const PATIENCE_MS = 1000;

export class Clock {
  #task;

  /**
   * @param {Session} session
   * @param {() => Promise<unknown>} onFlag
   */
  constructor(session, onFlag) {
    this.session = session;
    this.onFlag = onFlag;
    this.#task = new Task(session);
  }

  /** @param {boolean} running */
  set(running) {
    const { entry, tree } = this.session;
    if (running) this.#task.ensure([entry, tree.end.id], (signal) => this.#run(signal));
    else this.#task.cancel();
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    const { session } = this;
    const { entry, library, tree } = session;
    const left = () => this.left(tree.end.turn) ?? 0;
    entry.isTicking = true;
    signal.addEventListener("abort", () => {
      entry.isTicking = false;
      library.noteTime(entry);
    });
    for (let witnessed = entry.spent; ; ) {
      await sleep(Math.min(BEAT_MS, Math.ceil(left())));
      if (signal.aborted) return;
      const [spent, isOut] = [entry.spent, left() === 0];
      const failure = await this.#beat();
      if (signal.aborted) return;
      if (failure) {
        entry.spent = witnessed;
        return session.complain(failure);
      }
      witnessed = spent;
      library.noteTime(entry);
      if (isOut) await this.onFlag();
    }
  }

  /** @returns {Promise<unknown>} Why the engine is out of reach, if it is. A suspended one fails no request. */
  #beat() {
    const { api } = this.session;
    const silence = sleep(PATIENCE_MS).then(() => new api.Unreachable("Ettu does not answer."));
    return Promise.race([api.ruleSet().then(() => undefined), silence]).catch((error) => error);
  }

  /**
   * A side's milliseconds after a move, if the game has a clock or its PGN has the times.
   * @param {Color} color
   * @param {MoveNode} node
   */
  left(color, node = this.session.tree.end) {
    const { game, entry, tree } = this.session;
    const own = node.path().findLast(({ turn, isPlayed }) => isPlayed && turn !== color);
    const before = (own && clockOf(own.move)) ?? game.terms?.control?.base;
    if (before === undefined || node !== tree.end || node.turn !== color) return before;
    return game.result?.reason === "time" ? 0 : Math.max(0, before - entry.spent);
  }
}
