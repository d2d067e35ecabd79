// In an ending that the tables hold: each legal move's exact result, and the offer to practise it.

import { choice } from "./analysis.js";
import * as api from "./api.js";
import { onClick, part, scrollToBoard, setText } from "./dom.js";
import { PRACTICE } from "./exercises.js";
import { opposite } from "./pieces.js";
import { sleep, Task } from "./task.js";

/** @import { Solution } from "./api.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Session } from "./session.js" */

/** No table has more. */
const MOST_MEN = 7;
/** An answer that takes longer than this is being worked out, and is not just a “no”. */
const PROMPT_MS = 300;

/** @type {(session: Session, desk: Desk) => void} */
export function setUpSolution(session, desk) {
  /** @type {Solution | null} */
  let solution = null;
  const practise = onClick("practise", () => {
    const { view, game } = session;
    const engine = solution?.value.result === "win" ? opposite(view.turn) : view.turn;
    desk.start(game.rules, view.fen, { ...PRACTICE, engine }).then(scrollToBoard, (error) => session.complain(error));
  });

  /** @type {(latest: Solution | null, isSolving?: boolean) => void} */
  const show = (latest, isSolving = false) => {
    solution = latest;
    part("solution").hidden = !solution && !isSolving;
    part("solved-moves").replaceChildren(...(solution?.moves.map((move) => choice(session, move)) ?? []));
    const value = solution?.value;
    const side = session.words.side(session.view.turn);
    setText("solved", value ? `Solved for ${side}: ${value.text.toLowerCase()}` : "Solving this ending…");
    practise.hidden = !value || value.result === "draw";
  };

  const task = new Task(session);
  session.watch(() => {
    const { mode, view } = session;
    if (mode !== "analyse" || view.ending || Object.keys(view.pieces).length > MOST_MEN) {
      task.cancel();
      return show(null);
    }
    task.ensure([view], async (signal) => {
      // From one solved position to the next, the panel keeps its place.
      show(null, !part("solution").hidden);
      const solving = api.solve(session.line(), signal);
      const isSlow = await Promise.race([solving.then(() => false), sleep(PROMPT_MS).then(() => true)]);
      if (isSlow && !signal.aborted) show(null, true);
      const answer = await solving;
      if (!signal.aborted) show(answer);
    });
  });
}
