// The board and what surrounds it: the players, and what a pawn would become on each last rank.

import { Board, leapBadge } from "./board.js";
import { BoardInput } from "./board-input.js";
import { button, find, html, update } from "./dom.js";
import { FILES } from "./geometry.js";
import { drawing, opposite, pieceOf } from "./pieces.js";
import { hasLeaps } from "./rules-panel.js";
import { changeDetector } from "./task.js";

/** @import { Arrows } from "./arrows.js" */
/** @import { Scene } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Session } from "./session.js" */
/** @import { Color, MoveView } from "./types.js" */

/** @type {(session: Session, editor: Editor, arrows: Arrows) => void} */
export function setUpTable(session, editor, arrows) {
  const editing = () => session.settings.mode === "edit";
  const scene = () => (editing() ? editor.scene() : sceneOf(session));
  const board = new Board(scene());
  const promotion = find("promotion", HTMLDialogElement);
  promotion.addEventListener("keydown", ({ key }) => key === "Escape" && promotion.close());
  new BoardInput(board, {
    press(square) {
      arrows.erase();
      promotion.close();
      return editing() && editor.paint(square);
    },
    move: async (from, to) => (editing() ? editor.move(from, to) : to ? move(session, board, from, to) : undefined),
    draw: (from, to) => arrows.toggle({ from, to }),
  });
  const moved = changeDetector();
  session.watch(() => {
    const { bottom } = session.settings;
    if (moved(session.node)) promotion.close();
    board.show(scene());
    update("player-top", player(session, opposite(bottom), board.scene));
    update("player-bottom", player(session, bottom, board.scene));
    update("promotions-top", lastRank(session, bottom));
    update("promotions-bottom", lastRank(session, opposite(bottom)));
  });
}

/** @type {(session: Session) => Scene} */
function sceneOf(session) {
  const { view, words, rules, settings } = session;
  return {
    ...view,
    words,
    bottom: settings.bottom,
    legal: session.obstacle() ? [] : view.legal,
    mayLeap: hasLeaps(rules) ? { white: view.white.mayLeap, black: view.black.mayLeap } : null,
  };
}

/** @type {(session: Session, board: Board, from: string, to: string) => Promise<void>} */
async function move(session, board, from, to) {
  const choices = board.scene.legal.filter((legal) => legal.from === from && legal.to === to);
  if (choices.length === 1) board.anticipate(choices[0]);
  const text = choices.length > 1 ? await choosePromotion(session, choices) : (choices[0]?.uci ?? from + to);
  if (text) await session.play(text);
}

/** @type {(session: Session, choices: MoveView[]) => Promise<string>} */
function choosePromotion({ view, words }, choices) {
  const dialog = find("promotion", HTMLDialogElement);
  const offers = [..."qrbn"].flatMap((kind) =>
    choices
      .filter(({ promotion }) => promotion === kind)
      .map(({ uci }) => {
        const name = words.kind(kind);
        return button({ "aria-label": name, title: name }, () => dialog.close(uci), drawing(pieceOf(view.turn, kind)));
      }),
  );
  dialog.replaceChildren(...offers);
  dialog.returnValue = "";
  dialog.show();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** @type {(session: Session, color: Color, scene: Scene) => HTMLElement[]} */
function player({ words, tree, settings, view }, color, { mayLeap }) {
  const { mode, engine, level } = settings;
  const against = mode === "play" && engine && (engine === color ? `Ettu, level ${level}` : "You");
  const name = against || (mode !== "edit" && tree.tag(color === "white" ? "White" : "Black"));
  const side = [words.side(color), words.own.nativeSides[color]].filter(Boolean).join(" · ");
  const toMove = mode !== "edit" && view.turn === color && !view.ending;
  const parts = [
    html("span", { class: `token ${color}${toMove ? " to-move" : ""}` }),
    html("strong", {}, name || side),
    html("span", { class: "side" }, name ? side : ""),
  ];
  if (mayLeap) {
    const text = `${words.kind("k")} ${mayLeap[color] ? "may leap" : "cannot leap"}`;
    parts.push(html("span", { class: "right", "data-leap": String(mayLeap[color]) }, leapBadge(), text));
  }
  return parts;
}

/** @type {(session: Session, color: Color) => HTMLElement[]} */
function lastRank({ view, words, settings }, color) {
  if (settings.mode === "edit") return [];
  const cells = view[color].lastRank.map((kind, file) => {
    const square = FILES[file] + (color === "white" ? 8 : 1);
    const fate = { x: "may not move to", p: "would stay a pawn on" }[kind] ?? `would become a ${words.kind(kind)} on`;
    const title = words.translate(`A ${color} pawn ${fate} ${square}`);
    const attributes = { role: "img", title, "aria-label": title, "data-becomes": kind, "data-on": square };
    return html("span", attributes, kind === "x" ? "✕" : drawing(pieceOf(color, kind)));
  });
  return settings.bottom === "white" ? cells : cells.reverse();
}
