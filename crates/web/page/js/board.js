// Draws squares and pieces. It knows no rule: it marks what it is told to.

import { html, part } from "./dom.js";
import { distance, place, SQUARES } from "./geometry.js";
import { colorOf, drawing } from "./pieces.js";

/** @import { Color, MoveView, Placement } from "./types.js" */
/** @import { Words } from "./words.js" */

/**
 * @typedef {object} Scene
 * @property {Placement} pieces
 * @property {Color} bottom
 * @property {Words} words
 * @property {Record<Color, boolean> | null} mayLeap Null in a game without leaps.
 * @property {MoveView[]} legal The moves open to the user.
 * @property {Color[]} movable The sides whose pieces the user may pick up.
 * @property {{from: string, to: string}} [premove]
 * @property {string[]} [contested] While the user may premove: where the other side can go, and so be captured.
 * @property {MoveView | null} [last]
 * @property {string | null} [check]
 */

export class Board {
  element = part("board");
  squares = new Map(SQUARES.map((square) => [square, squareButton(square)]));
  /** @type {Map<string, HTMLElement>} */
  men = new Map();
  /** @type {string | undefined} */
  selected;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    part("squares").append(...this.squares.values());
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.words !== this.scene.words) this.#clearMen();
    if (this.selected && scene.pieces[this.selected] !== this.scene.pieces[this.selected]) this.selected = undefined;
    this.scene = scene;
    this.element.dataset.bottom = scene.bottom;
    this.#moveMen();
    this.#markSquares();
  }

  /** @param {string | undefined} square */
  select(square) {
    this.selected = square;
    this.#markSquares();
  }

  /** Another game may draw the same letter as another piece. */
  #clearMen() {
    this.men.clear();
    part("pieces").replaceChildren();
  }

  /** Keeps the element of a piece that moved, so that it slides. */
  #moveMen() {
    const { pieces, mayLeap, bottom, words } = this.scene;
    const lifted = [...this.men].filter(([square, man]) => man.dataset.piece !== pieces[square]);
    for (const [square] of lifted) this.men.delete(square);
    for (const [square, piece] of Object.entries(pieces)) {
      const man = this.men.get(square) ?? takeNearest(lifted, piece, square) ?? newMan(piece, words);
      this.men.set(square, man);
      man.dataset.at = square;
      man.dataset.leap = mayLeap && piece.toLowerCase() === "k" ? String(mayLeap[colorOf(piece)]) : "";
      if (!man.classList.contains("held")) putAt(man, ...place(square, bottom));
    }
    for (const [, man] of lifted) man.remove();
  }

  #markSquares() {
    const { pieces, words, legal, movable, premove, last, check, bottom } = this.scene;
    const moves = legal.filter(({ from }) => from === this.selected);
    for (const [square, element] of this.squares) {
      const [column, row] = place(square, bottom);
      const target = moves.find(({ to, alsoTo }) => to === square || alsoTo === square);
      const marks = {
        selected: square === this.selected,
        last: square === last?.from || square === last?.to,
        premove: square === premove?.from || square === premove?.to,
        check: square === check,
        target: Boolean(target),
        leap: Boolean(target?.leap),
        occupied: square in pieces,
        movable: square in pieces && movable.includes(colorOf(pieces[square])),
        "shows-file": row === 7,
        "shows-rank": column === 0,
      };
      for (const [name, on] of Object.entries(marks)) element.classList.toggle(name, on);
      element.style.order = String(row * 8 + column);
      const facts = [square, pieces[square] && words.piece(pieces[square]), target && (target.leap ? "leap" : "legal")];
      const label = facts.filter(Boolean).join(", ");
      if (element.ariaLabel === label) continue;
      element.ariaLabel = label;
      element.title = pieces[square] ? words.piece(pieces[square]) : "";
    }
  }
}

/** @type {(man: HTMLElement, column: number, row: number) => void} */
export function putAt(man, column, row) {
  man.style.transform = `translate(${column * 100}%, ${row * 100}%)`;
}

/** @param {string} square */
function squareButton(square) {
  const [column, row] = place(square, "white");
  const shade = (column + row) % 2 ? "dark" : "light";
  const attributes = { type: "button", class: shade, "data-square": square, tabindex: square === "e2" ? 0 : -1 };
  return html("button", attributes, html("i", { class: "file" }, square[0]), html("i", { class: "rank" }, square[1]));
}

/** @type {(piece: string, words: Words) => HTMLElement} */
function newMan(piece, words) {
  const man = html("div", { class: "piece", "data-piece": piece }, drawing(colorOf(piece), words.familiar(piece)));
  if (piece.toLowerCase() === "k") man.append(leapBadge());
  return part("pieces").appendChild(man);
}

/** A small horse: the sign of a king's right to leap. */
export const leapBadge = () => html("span", { class: "badge" }, drawing("white", "knight"));

/**
 * @param {[string, HTMLElement][]} lifted
 * @param {string} piece
 * @param {string} square
 */
function takeNearest(lifted, piece, square) {
  lifted.sort(([a], [b]) => distance(a, square) - distance(b, square));
  const index = lifted.findIndex(([, man]) => man.dataset.piece === piece);
  return index < 0 ? undefined : lifted.splice(index, 1)[0][1];
}
