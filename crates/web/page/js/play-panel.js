// The buttons of a game in play, and a line about its terms.

import * as api from "./api.js";
import { onClick, setText } from "./dom.js";
import { opposite } from "./pieces.js";
import { changeDetector, Task } from "./task.js";

/** @import { Arrows } from "./arrows.js" */
/** @import { Match } from "./match.js" */
/** @import { NewGame } from "./new-game.js" */
/** @import { Review } from "./review.js" */
/** @import { Session } from "./session.js" */

/** @type {(session: Session, match: Match, newGame: NewGame, review: Review, arrows: Arrows) => void} */
export function setUpPlayPanel(session, match, newGame, review, arrows) {
  /** A hint or an offer, which lapses with its position. */
  const asking = new Task(session);
  /** @type {(waiting: string, job: (signal: AbortSignal) => Promise<void>) => void} */
  const ask = (waiting, job) => {
    session.tell(waiting);
    asking.cancel();
    asking.ensure([job], job);
  };
  onClick("new-game", () => newGame.ask().catch((error) => session.complain(error)));
  const takeBack = onClick("take-back", () => match.takeBack());
  const resign = onClick("resign", () => match.resign());
  const resume = onClick("resume", () => match.resume());
  const draw = onClick("offer-draw", () => ask("You offer a draw…", (signal) => match.offerDraw(signal)));
  const hint = onClick("hint", () =>
    ask("Ettu is looking for a hint…", async (signal) => {
      const move = await api.hint(session.line(), signal);
      if (!move || signal.aborted) return;
      arrows.hint(move);
      session.tell(`Hint: ${move.san}.`);
    }),
  );
  const reviewAfter = onClick("review-after", async () => {
    if (await session.act(() => session.look({ mode: "analyse" }))) review.start();
  });

  const moved = changeDetector();
  session.watch(() => {
    const { game, view, mode, isWatching } = session;
    const { terms } = match;
    if (moved(view, mode, game.result)) asking.cancel();
    takeBack.disabled = isWatching || (match.ownMoves().length === 0 && !match.hasEndedOffBoard);
    hint.disabled = Boolean(match.obstacle());
    draw.disabled = !terms || match.isEttusTurn || game.played.length === 0 || Boolean(terms?.practice);
    resign.disabled = !terms || game.played.length === 0;
    for (const each of [hint, draw, resign]) each.hidden = Boolean(game.result);
    setText("offer-draw", game.terms?.engine ? "Offer draw" : "Agree draw");
    reviewAfter.hidden = !game.result;
    reviewAfter.disabled = game.played.length === 0;
    resume.hidden = !terms || !match.isHeld;
    setText("terms", describeTerms(session));
  });
}

/** @param {Session} session */
function describeTerms({ game: { terms }, words }) {
  if (!terms) return "";
  const { engine, level, control, practice } = terms;
  if (practice) return "Practice against perfect defence.";
  const players = engine ? `You play ${words.side(opposite(engine))} at level ${level}` : "Two people at one board";
  const time = control && `${+(control.base / 60_000).toFixed(2)} min + ${control.increment / 1000} s a move`;
  return `${players}\n${time ?? "No clock"}`;
}
