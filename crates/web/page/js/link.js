// A position and its moves in the page's address.

import { messageOf, Task } from "./task.js";

/** @import { Desk } from "./desk.js" */
/** @import { Session } from "./session.js" */
/** @import { Line } from "./types.js" */

/** @param {Line} line */
export function linkTo({ rules, fen = "", moves }) {
  const played = moves.length > 0 ? `&moves=${moves.join(",")}` : "";
  return `${location.origin}${location.pathname}#rules=${rules}&fen=${fen.replaceAll(" ", "_")}${played}`;
}

/**
 * Opens the link in the address, now and whenever it changes. Resolves after the first attempt.
 * @param {Session} session
 * @param {Desk} desk
 */
export function followLinks(session, desk) {
  const task = new Task(session);
  const follow = () =>
    new Promise((attempted) => {
      task.cancel();
      task.ensure([location.hash], () => open(session, desk).finally(() => attempted(undefined)));
    });
  addEventListener("hashchange", follow);
  return follow();
}

/** @type {(session: Session, desk: Desk) => Promise<void>} */
async function open(session, desk) {
  const { hash } = location;
  // A plus sign is read as a space, which parts moves as a comma does.
  const fields = new URLSearchParams(hash.slice(1));
  if (!["rules", "fen", "moves"].some((name) => fields.has(name))) return;
  try {
    await desk.study({
      rules: fields.get("rules") || session.rules.text,
      fen: fields.get("fen")?.replaceAll("_", " "),
      moves: fields.get("moves")?.split(/[,_\s]+/) ?? [],
    });
  } catch (error) {
    if (error instanceof session.api.Unreachable) throw error;
    session.complain(`The link cannot be opened. ${messageOf(error)}`);
  }
  // From here on the game is this tab's own, and a reload must not go back to the link.
  if (location.hash === hash) history.replaceState(null, "", location.pathname + location.search);
}
