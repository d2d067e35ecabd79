// In an ending that the tables hold: each legal move's exact result, and the offer to practise it.

import { follow } from "./analysis.js";
import * as api from "./api.js";
import { button, html, onClick, part, setText } from "./dom.js";
import { PRACTICE } from "./new-game.js";
import { opposite } from "./pieces.js";
import { Task } from "./task.js";

/** @import { Solution } from "./api.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Session } from "./session.js" */

/** No table has more. */
const MOST_MEN = 7;

/** @type {(session: Session, desk: Desk) => void} */
export function setUpSolution(session, desk) {
  /** @type {Solution | null} */
  let solution = null;
  const practise = onClick("practise", () => {
    const { view, game } = session;
    const engine = solution?.value.result === "win" ? opposite(view.turn) : view.turn;
    desk.start(game.rules, view.fen, { ...PRACTICE, engine }).catch((error) => session.complain(error));
  });

  /** @param {Solution | null} latest */
  const show = (latest) => {
    solution = latest;
    part("solution").hidden = !solution;
    part("solved-moves").replaceChildren(...(solution?.moves.map((move) => row(session, move)) ?? []));
    if (!solution) return;
    const { result, text } = solution.value;
    setText("solved", `Solved for ${session.words.side(session.view.turn)}: ${text.toLowerCase()}`);
    practise.hidden = result === "draw";
  };

  const task = new Task(session);
  session.watch(() => {
    const { mode, view } = session;
    if (mode !== "analyse" || view.ending || Object.keys(view.pieces).length > MOST_MEN) {
      task.cancel();
      return show(null);
    }
    task.ensure([view], async (signal) => {
      show(null);
      const answer = await api.solve(session.line(), signal);
      if (!signal.aborted) show(answer);
    });
  });
}

/** @type {(session: Session, move: Solution["moves"][number]) => HTMLElement} */
function row(session, move) {
  const [name, value] = [html("b", {}, move.san), html("span", {}, move.text)];
  return button({ class: move.result }, () => follow(session, [move]), name, value);
}
