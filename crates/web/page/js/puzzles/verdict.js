// What the status line says of a puzzle.

import { solutionOf } from "./puzzle.js";

/** @import { Session } from "../session.js" */
/** @import { Attempt } from "./attempt.js" */

const TASKS = { win: "Find the win.", draw: "Find the move that saves the game.", best: "Find the best move." };

/** @type {(session: Session, attempt: Attempt) => [text: string, tone: "right" | "wrong" | ""]} */
export function verdictOn({ words, view }, { puzzle, stage, miss, isOpen, node }) {
  const ending = view.ending ? words.describe(view) : "";
  const state = words.describe(view);
  if (stage.outcome === "shown") return [`The solution is ${solutionOf(puzzle)}`, ""];
  if (stage.outcome) return [`${stage.hasSlipped ? "Solved, with some help." : "Solved!"} ${ending}`, "right"];
  if (miss)
    return [[`${miss.step.san} is not the move.`, miss.remark, "Try again."].filter(Boolean).join(" "), "wrong"];
  if (!isOpen) return [`${node.move.san} is right.`, "right"];
  if (node.parent) return [`${node.parent.move.san} is right. Keep going. ${state}`, "right"];
  return [`${state} ${TASKS[puzzle.goal ?? "best"]}`, ""];
}
