// How a practice stands: the distance to the win, or the move with which it slipped.

import * as api from "./api.js";
import { onClick, part, setText } from "./dom.js";
import { moveNumber } from "./record/tree.js";
import { Task } from "./task.js";

/** @import { Match } from "./match.js" */
/** @import { MoveNode } from "./record/tree.js" */
/** @import { Session } from "./session.js" */

/** @type {(session: Session, match: Match) => void} */
export function setUpPractice(session, match) {
  const task = new Task(session);
  /** @type {MoveNode | undefined} */
  let slip;
  onClick("try-again", () => match.takeBack(slip));
  /** @type {(text: string, node?: MoveNode) => void} */
  const show = (text, node) => {
    slip = node;
    setText("practice-state", text);
    part("practice").hidden = !text;
    part("practice").classList.toggle("error", Boolean(slip));
    part("try-again").hidden = !slip;
    if (slip) part("practice").scrollIntoView({ block: "nearest" });
  };
  session.watch(() => {
    const { entry, game, mode, tree } = session;
    if (mode !== "play" || !game.terms?.practice) {
      task.cancel();
      return show("");
    }
    // What it said before stands while Ettu defends, which keeps the two from solving the same ending at once.
    if (match.isEttusTurn) return task.cancel();
    task.ensure([entry, tree.end.id], async (signal) => {
      const [text, node] = await assess(session, match.ownMoves(), signal);
      if (!signal.aborted) show(text, node);
    });
  });
}

/** @type {(session: Session, ownMoves: MoveNode[], signal: AbortSignal) => Promise<[text: string, slip?: MoveNode]>} */
async function assess({ tree, game }, ownMoves, signal) {
  const now = game.result ? null : await api.solve(tree.line(tree.end), signal);
  if (now?.value.result === "win") return [`${now.value.text} against perfect defence.`];
  for (const node of ownMoves.toReversed()) {
    const before = node.parent && (await api.solve(tree.line(node.parent), signal));
    if (before?.value.result !== "win") continue;
    const after = before.moves.find(({ uci }) => uci === node.move.uci);
    if (!after || after.result === "win") break;
    const move = `${moveNumber(node.ply)}\u00a0${node.move.san}`;
    const [was, is] = [before.value, after].map(({ text }) => text.toLowerCase());
    return [`The win slipped with ${move}. It was a ${was}, and became a ${is}.`, node];
  }
  return [""];
}
