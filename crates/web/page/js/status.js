// The line that says what happened, and the banners for a game that another tab has, or that cannot be stored.

import { wording } from "./desk.js";
import { onClick, part, revealResult, setText } from "./dom.js";
import { opposite } from "./pieces.js";
import { verdictOn } from "./puzzles/verdict.js";
import { changeDetector } from "./task.js";

/** @import { Match } from "./match.js" */
/** @import { Puzzles } from "./puzzles/room.js" */
/** @import { Session } from "./session.js" */
/** @import { PositionView } from "./types.js" */

const EDITING = "Drag pieces onto, around and off the board, or pick one and click its squares.";
const WATCHING = "This game is in play in another tab, and this one follows it.";
const FORKED = "Another tab changed this game at the same time, so this is a copy of it. Games has both.";

/** @type {(session: Session, match: Match, puzzles: Puzzles) => void} */
export function setUpStatus(session, match, puzzles) {
  const buttons = {
    past: onClick("undo", () => session.travel("past")),
    future: onClick("redo", () => session.travel("future")),
  };
  onClick("take-over", () => match.takeOver());
  const [complained, ended] = [changeDetector(), changeDetector()];
  /** @type {{view: PositionView, id: number} | undefined} */
  let shown;
  /** @type {PositionView | undefined} The position after the user's move, if Ettu's answer has replaced it. */
  let earlier;
  session.watch(() => {
    const { complaint, troubles, notice, words, view, node, entry, library, isWatching } = session;
    if (shown?.view !== view) {
      const isAnswer = match.terms?.engine === opposite(view.turn) && shown?.id === node.parent?.id;
      earlier = isAnswer ? shown?.view : undefined;
      shown = { view, id: node.id };
    }
    const [trouble] = troubles.values();
    const failure = complaint || (trouble && match.terms?.control ? `${trouble} The clock waits.` : trouble);
    const ending = session.mode !== "edit" && endingOf(session);
    const ofGame = () => (ending ? [ending, "ending"] : [progress(session, match, earlier), ""]);
    const [state, tone] = puzzles.state ? verdictOn(session, puzzles.state.attempt) : ofGame();
    setText("status", failure || [words.translate(notice), state].filter(Boolean).join(" "));
    part("status").className = failure ? "complaint" : tone;
    if (complained(complaint) && complaint) part("status").scrollIntoView({ block: "nearest" });
    if (ended(ending, tone)) revealResult();

    for (const direction of /** @type {const} */ (["past", "future"])) {
      const label = entry.history[direction].at(-1)?.label;
      buttons[direction].disabled = !label || isWatching;
      buttons[direction].title = [buttons[direction].ariaLabel, label].filter(Boolean).join(": ");
    }
    part("elsewhere").hidden = !isWatching && session.forked !== entry;
    part("take-over").hidden = !isWatching;
    setText("elsewhere-text", part("elsewhere").hidden ? "" : isWatching ? WATCHING : FORKED);
    part("storage").hidden = !library.trouble;
    setText("storage-trouble", library.trouble);
  });
}

/**
 * A recorded result stands, whatever the last position would give.
 * @param {Session} session
 */
function endingOf({ game: { result }, node, tree, view, words }) {
  const differs = node === tree.end && result && result.score !== "*" && result.score !== view.ending?.result;
  if (differs || (node === tree.end && result?.reason === "time")) return words.result(result);
  return view.ending && words.describe(view);
}

/** @type {(session: Session, match: Match, earlier: PositionView | undefined) => string} */
function progress({ mode, view, words, notice }, match, earlier) {
  if (mode === "edit") return notice ? "" : EDITING;
  if (match.isLoading) return "Loading the engine…";
  if (match.terms && match.isHeld) return "The clock is stopped until you resume or move.";
  return [notice ? "" : words.translate(wording(view.warnings)), words.describe(view, earlier)].join(" ").trim();
}
