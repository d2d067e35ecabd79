// Play mode: who sits opposite, and the engine's replies.

import * as api from "./api.js";
import { find, onClick, part, setOptions } from "./dom.js";
import { COLORS, opposite } from "./pieces.js";
import { Task } from "./task.js";

/** @import { Session } from "./session.js" */
/** @import { MoveNode } from "./tree.js" */
/** @import { Color } from "./types.js" */

/** An answer that came at once would be missed. */
const PAUSE_MS = 400;

/** @param {Session} session */
export function setUpOpponent(session) {
  const opponent = find("opponent", HTMLSelectElement);
  const colour = find("colour", HTMLSelectElement);
  const level = find("level", HTMLInputElement);
  const seat = () => {
    const bottom = /** @type {Color} */ (colour.value);
    session.set({ bottom, engine: opponent.value === "engine" ? opposite(bottom) : null });
  };
  opponent.addEventListener("change", seat);
  colour.addEventListener("change", seat);
  level.addEventListener("input", () => session.set({ level: level.valueAsNumber }));
  onClick("new-game", () => session.start({ rules: session.rules.text, moves: [] }));
  const takeBack = onClick("take-back", () => session.cut(lastOwnMove(session) ?? session.tree.root));

  const thinking = new Task();
  session.watch(() => {
    const { settings, words } = session;
    opponent.value = settings.engine ? "engine" : "person";
    const own = settings.engine ? opposite(settings.engine) : settings.bottom;
    setOptions(
      colour,
      COLORS.map((color) => [color, words.side(color)]),
      own,
    );
    level.valueAsNumber = settings.level;
    level.disabled = !settings.engine;
    part("level-shown").textContent = String(settings.level);
    takeBack.disabled = !lastOwnMove(session);

    const end = session.tree.root.end();
    if (settings.mode === "play" && settings.engine === moverAfter(end)) {
      thinking.ensure([end, settings.level], (signal) => answer(session, end, signal));
    } else {
      thinking.cancel();
    }
  });
}

/** @type {(node: MoveNode) => Color} */
const moverAfter = (node) => COLORS[node.ply % 2];

/** @param {Session} session */
function lastOwnMove({ tree, settings }) {
  return tree.root
    .end()
    .path()
    .findLast((node) => opposite(moverAfter(node)) !== settings.engine);
}

/** @type {(session: Session, end: MoveNode, signal: AbortSignal) => Promise<void>} */
async function answer(session, end, signal) {
  const { tree, settings } = session;
  if ((await session.viewOf(end)).ending) return;
  const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  for await (const move of api.reply(tree.line(end), settings.level, signal)) {
    const view = await api.move(tree.line(end), move.uci);
    await pause;
    signal.throwIfAborted();
    const node = tree.add(end, move);
    node.view = view;
    tree.suggestTag(settings.engine === "white" ? "White" : "Black", `Ettu, level ${settings.level}`);
    // Someone who is looking back through the game is left there.
    if (session.target === end) await session.goTo(node);
    else session.changed();
  }
}

/**
 * The settings for a game from the shown position, in which the user has the move.
 * @param {Session} session
 * @param {Color} turn
 * @returns {Partial<import("./session.js").Settings>}
 */
export function playAs({ settings }, turn) {
  return { mode: "play", bottom: turn, engine: settings.engine && opposite(turn) };
}
