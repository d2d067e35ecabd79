// A position and its moves, or a puzzle, in the page's address.

import { messageOf, Task } from "./task.js";

/** @import { Desk } from "./desk.js" */
/** @import { Puzzles } from "./puzzles/room.js" */
/** @import { Session } from "./session.js" */
/** @import { Line } from "./types.js" */

/** @param {Line} line */
export function linkTo({ rules, fen = "", moves }) {
  const played = moves.length > 0 ? `&moves=${moves.join(",")}` : "";
  return `${location.origin}${location.pathname}#rules=${rules}&fen=${fen.replaceAll(" ", "_")}${played}`;
}

/** @param {string} code */
export const linkToPuzzle = (code) => `${location.origin}${location.pathname}#puzzle=${code}`;

/**
 * Opens the link in the address, now and whenever it changes. Resolves after the first attempt.
 * @param {Session} session
 * @param {Desk} desk
 * @param {Puzzles} puzzles
 */
export function followLinks(session, desk, puzzles) {
  const task = new Task(session);
  const follow = () =>
    new Promise((attempted) => {
      task.cancel();
      task.ensure([location.hash], () => open(session, desk, puzzles).finally(() => attempted(undefined)));
    });
  addEventListener("hashchange", follow);
  return follow();
}

/** @type {(session: Session, desk: Desk, puzzles: Puzzles) => Promise<void>} */
async function open(session, desk, puzzles) {
  const { hash } = location;
  // A plus sign is read as a space, which parts moves as a comma does.
  const fields = new URLSearchParams(hash.slice(1));
  if (!["rules", "fen", "moves", "puzzle"].some((name) => fields.has(name))) return;
  const code = fields.get("puzzle");
  const line = {
    rules: fields.get("rules") || session.rules.text,
    fen: fields.get("fen")?.replaceAll("_", " "),
    moves: fields.get("moves")?.split(/[,_\s]+/) ?? [],
  };
  try {
    await (code === null ? desk.study(line) : puzzles.openLink(code));
  } catch (error) {
    if (error instanceof session.api.Unreachable) throw error;
    session.complain(`The link cannot be opened. ${messageOf(error)}`);
  }
  // From here on the game is this tab's own, and a reload must not go back to the link.
  if (location.hash === hash) history.replaceState(null, "", location.pathname + location.search);
}
