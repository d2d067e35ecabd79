// The moves that Ettu's opening book has for the position under analysis.

import { choice } from "./analysis.js";
import * as api from "./api.js";
import { part } from "./dom.js";
import { Task } from "./task.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function setUpBook(session) {
  /** @param {Awaited<ReturnType<typeof api.book>>} moves */
  const show = (moves) => {
    part("book").hidden = moves.length === 0;
    part("book-moves").replaceChildren(...moves.map((move) => choice(session, move)));
  };

  const task = new Task(session);
  session.watch(() => {
    if (session.mode !== "analyse") {
      task.cancel();
      return show([]);
    }
    task.ensure([session.view], async (signal) => {
      // The panel keeps its place until the answer comes, but not moves that are for another position.
      part("book-moves").replaceChildren();
      const moves = await api.book(session.line());
      if (!signal.aborted) show(moves);
    });
  });
}
