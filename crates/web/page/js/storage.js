// Keeps the game over a reload, and in a link.

import * as api from "./api.js";
import { messageOf, NEWCOMER, Session } from "./session.js";

/** @import { Line } from "./types.js" */

const VERSION = 1;

/**
 * Opens the linked position, else this tab's game, else the last game of any tab, else a new one.
 * Games are filed under the server's own rules, so that `--variant` always gets its game.
 */
export async function openSession() {
  const { text: rules } = await api.ruleSet();
  const key = `ettu:${rules}`;
  const session = await resume(sessionStorage.getItem(key) ?? localStorage.getItem(key), rules);
  await followLink(session);
  addEventListener("hashchange", () => followLink(session));
  let saved = "";
  session.watch(() => {
    const text = JSON.stringify({ version: VERSION, ...session.snapshot() });
    if (text === saved) return;
    saved = text;
    // After the drawing, which a full store must not interrupt.
    queueMicrotask(() => {
      for (const store of [sessionStorage, localStorage]) store.setItem(key, text);
    });
  });
  return session;
}

/**
 * @param {string | null} saved
 * @param {string} rules
 */
async function resume(saved, rules) {
  let complaint = "";
  try {
    if (saved) {
      const { version, ...snapshot } = JSON.parse(saved);
      if (version !== VERSION) throw new Error("A later release of Ettu wrote it.");
      return await Session.open(snapshot);
    }
  } catch (error) {
    complaint = `The saved game cannot be opened. ${messageOf(error)}`;
  }
  const session = await Session.open({ sheet: await api.sheet({ rules, moves: [] }), path: [], settings: NEWCOMER });
  session.complain(complaint);
  return session;
}

/** @param {Session} session */
async function followLink(session) {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("rules") && !fields.has("fen")) return;
  // From here on the game is this tab's own, and a reload must not go back to the link.
  history.replaceState(null, "", location.pathname);
  const line = {
    rules: fields.get("rules") ?? session.rules.text,
    fen: fields.get("fen")?.replaceAll("_", " "),
    moves: fields.get("moves")?.split(",") ?? [],
  };
  await session
    .start(line, { mode: "analyse" })
    .catch((error) => session.complain(`The link cannot be opened. ${messageOf(error)}`));
}

/** @param {Line} line */
export function linkTo({ rules, fen = "", moves }) {
  const played = moves.length > 0 ? `&moves=${moves.join(",")}` : "";
  return `${location.origin}/#rules=${rules}&fen=${fen.replaceAll(" ", "_")}${played}`;
}
