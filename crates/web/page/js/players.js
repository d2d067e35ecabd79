// The players' names, leap rights and clocks, above and below the board.

import { leapBadge } from "./board.js";
import { html, part, setText, update } from "./dom.js";
import { opposite } from "./pieces.js";
import { nameTag, tag } from "./record/game.js";

/** @import { Scene } from "./board.js" */
/** @import { Clock } from "./clock.js" */
/** @import { Game } from "./record/game.js" */
/** @import { Session } from "./session.js" */
/** @import { Color } from "./types.js" */

const LOW_MS = 20_000;

/** @type {(game: Game, color: Color) => string | undefined} */
export const playerName = (game, color) => tag(game, nameTag(color)) ?? (game.terms?.engine ? "You" : undefined);

/** @type {(session: Session) => [edge: string, color: Color][]} */
const seats = ({ bottom }) => [
  ["top", opposite(bottom)],
  ["bottom", bottom],
];

/** @type {(session: Session, mayLeap: Scene["mayLeap"]) => void} */
export function showPlayers(session, mayLeap) {
  const { words, game, mode, view, node, tree } = session;
  const isOver = view.ending || (node === tree.end && game.result && game.result.score !== "*");
  for (const [edge, color] of seats(session)) {
    const name = playerName(game, color);
    const side = [words.side(color), words.own.nativeSides[color]].filter(Boolean).join(" · ");
    const toMove = mode !== "edit" && view.turn === color && !isOver;
    const parts = [
      html("span", { class: `token ${color}${toMove ? " to-move" : ""}` }),
      html("strong", {}, name || side),
      html("span", { class: "side" }, name ? side : ""),
    ];
    if (mayLeap) {
      const title = `${words.kind("k")} ${mayLeap[color] ? "may leap" : "cannot leap"}`;
      const attributes = { class: "right", title, "data-leap": String(mayLeap[color]) };
      parts.push(html("span", attributes, leapBadge(), html("span", {}, title)));
    }
    update(`player-${edge}`, parts);
  }
}

/** @type {(session: Session, clock: Clock) => void} */
export function setUpClocks(session, clock) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let tick;
  const show = () => {
    const { mode, node, tree, entry } = session;
    for (const [edge, color] of seats(session)) {
      const left = clock.left(color, mode === "play" ? tree.end : node);
      const face = part(`clock-${edge}`);
      face.hidden = left === undefined;
      face.classList.toggle("running", entry.isTicking && tree.end.turn === color);
      face.classList.toggle("low", Number(left) < LOW_MS);
      setText(face.id, left === undefined ? "" : time(left));
    }
    clearTimeout(tick);
    if (entry.isTicking) tick = setTimeout(show, 100);
  };
  session.watch(show);
}

/** @param {number} milliseconds */
function time(milliseconds) {
  const hours = Math.floor(milliseconds / 3_600_000);
  const digits = new Date(milliseconds % 3_600_000).toISOString().slice(14, milliseconds < LOW_MS ? 21 : 19);
  return hours > 0 ? `${hours}:${digits}` : digits.replace(/^0/, "");
}
