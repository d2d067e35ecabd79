// The board, what a pawn would become on each last rank, and the moves that the user makes there.

import { Board } from "./board.js";
import { BoardInput } from "./board-input.js";
import { button, find, html, update } from "./dom.js";
import { FILES } from "./geometry.js";
import { movesBetween } from "./match.js";
import { colorOf, drawing, opposite } from "./pieces.js";
import { showPlayers } from "./players.js";
import { hasLeaps } from "./rule-texts.js";
import { changeDetector } from "./task.js";

/** @import { Arrows } from "./arrows.js" */
/** @import { Scene } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Match } from "./match.js" */
/** @import { Session } from "./session.js" */
/** @import { Color, MoveView, PositionView } from "./types.js" */

/** @typedef {Pick<Match, "move"> & {obstacle(): string}} Mover What takes the user's moves: the game, or a puzzle. */

export class Table {
  #promotion = find("promotion", HTMLDialogElement);
  /** @type {{view: PositionView, move: MoveView} | undefined} Drawn at once, ahead of the engine's account of it. */
  #pending;

  /**
   * @param {Session} session
   * @param {Match} match
   * @param {() => Mover} mover
   * @param {Editor} editor
   * @param {Arrows} arrows
   */
  constructor(session, match, mover, editor, arrows) {
    this.session = session;
    this.match = match;
    this.mover = mover;
    this.editor = editor;
    this.board = new Board(this.#scene());
    this.#promotion.addEventListener("keydown", ({ key }) => key === "Escape" && this.#promotion.close());
    new BoardInput(this.board, {
      press: (square) => {
        arrows.erase();
        this.#promotion.close();
        if (match.premove) match.setPremove(undefined);
        return session.mode === "edit" && editor.paint(square);
      },
      move: async (from, to) => {
        if (session.mode === "edit") await editor.move(from, to);
        else if (to) await this.#move(from, to);
      },
      draw: (from, to) => (match.premove ? match.setPremove(undefined) : arrows.toggle({ from, to })),
    });
    const [moved, replaced] = [changeDetector(), changeDetector()];
    session.watch(() => {
      const { bottom, view, mode, entry, game } = session;
      if (moved(view, mode, game.result)) this.#promotion.close();
      if (replaced(entry, mode)) this.board.select(undefined);
      this.board.show(this.#scene());
      showPlayers(session, this.board.scene.mayLeap);
      update("promotions-top", lastRank(session, bottom));
      update("promotions-bottom", lastRank(session, opposite(bottom)));
    });
  }

  /** @returns {Scene} */
  #scene() {
    const { view, words, rules, bottom, mode } = this.session;
    if (mode === "edit") return this.editor.scene();
    const { premove, takesPremoves } = this.match;
    const isFree = !this.mover().obstacle();
    const scene = {
      ...view,
      words,
      bottom,
      premove,
      contested: takesPremoves ? view.legal.map(({ to }) => to) : [],
      legal: isFree ? view.legal : [],
      movable: isFree ? [view.turn] : takesPremoves ? [opposite(view.turn)] : [],
      mayLeap: hasLeaps(rules) ? { white: view.white.mayLeap, black: view.black.mayLeap } : null,
    };
    if (this.#pending?.view !== view) return scene;
    const { move } = this.#pending;
    const { [move.from]: piece, ...others } = view.pieces;
    // A king that castles onto its rook waits for the rook to move.
    const isCastling = view.pieces[move.to] && colorOf(view.pieces[move.to]) === view.turn;
    const pieces = isCastling ? view.pieces : { ...others, [move.to]: piece };
    return { ...scene, pieces, legal: [], last: move, check: null };
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async #move(from, to) {
    const { session, match, board } = this;
    const isOwn = colorOf(board.scene.pieces[from]) !== match.terms?.engine;
    // A quick second move is meant for the position after the first.
    if (this.#pending) await session.enqueue(async () => {});
    const { view } = session;
    if (match.takesPremoves && isOwn) return match.setPremove({ from, to });
    const choices = this.mover().obstacle() ? [] : movesBetween(view.legal, from, to);
    const text = choices.length > 1 ? await choosePromotion(session, choices) : (choices[0]?.uci ?? from + to);
    if (!text) return;
    const move = choices.find(({ uci }) => uci === text);
    const pending = move && { view, move };
    this.#pending = pending;
    board.show(this.#scene());
    await this.mover().move(text, view);
    if (this.#pending === pending) this.#pending = undefined;
    board.show(this.#scene());
  }
}

/** @type {(session: Session, choices: MoveView[]) => Promise<string>} */
function choosePromotion({ view, words }, choices) {
  const dialog = find("promotion", HTMLDialogElement);
  const offers = [..."qrbn"].flatMap((kind) =>
    choices
      .filter(({ promotion }) => promotion === kind)
      .map(({ uci }) => {
        const name = words.kind(kind);
        return button(
          { "aria-label": name, title: name },
          () => dialog.close(uci),
          drawing(view.turn, words.familiar(kind)),
        );
      }),
  );
  dialog.replaceChildren(...offers);
  dialog.returnValue = "";
  dialog.show();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** @type {(session: Session, color: Color) => HTMLElement[]} */
function lastRank({ view, words, mode, bottom }, color) {
  if (mode === "edit") return [];
  const cells = view[color].lastRank.map((kind, file) => {
    const square = FILES[file] + (color === "white" ? 8 : 1);
    const fate = { x: "may not move to", p: "would stay a pawn on" }[kind] ?? `would become a ${words.kind(kind)} on`;
    const title = words.translate(`A ${color} pawn ${fate} ${square}`);
    const attributes = { role: "img", title, "aria-label": title, "data-becomes": kind, "data-on": square };
    return html("span", attributes, kind === "x" ? "✕" : drawing(color, words.familiar(kind)));
  });
  return bottom === "white" ? cells : cells.reverse();
}
