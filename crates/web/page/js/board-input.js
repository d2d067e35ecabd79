// Turns drags, clicks and keys on the board into moves from one square to another.

import { putAt } from "./board.js";
import { place, squareAt } from "./geometry.js";
import { movesBetween } from "./match.js";
import { colorOf } from "./pieces.js";

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Handlers
 * @property {(square: string) => boolean} press Returns true if it used the press up.
 * @property {(from: string, to: string | undefined) => Promise<void>} move `to` is missing off the board.
 * @property {(from: string, to: string) => void} draw A drag with the right button.
 */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How far a finger may slide in a tap, in pixels. */
const SLOP = 10;

export class BoardInput {
  /** @type {{square: string, x: number, y: number} | undefined} A touch that may yet become a scroll. */
  #tap;
  /** @type {{from: string, man?: HTMLElement, wasSelected?: boolean} | undefined} */
  #drag;

  /**
   * @param {Board} board
   * @param {Handlers} handlers
   */
  constructor(board, handlers) {
    this.board = board;
    this.handlers = handlers;
    for (const [square, element] of board.squares) {
      element.addEventListener("pointerdown", (event) => this.#down(event, square));
      element.addEventListener("keydown", (event) => this.#key(event, square));
      // A click without a pointer comes from the keyboard or a screen reader.
      element.addEventListener("click", (event) => event.detail === 0 && this.#choose(square));
      // The focus stays off the board, where the arrow keys would no longer step through the game.
      element.addEventListener("mousedown", (event) => event.preventDefault());
      element.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    addEventListener("pointermove", (event) => this.#follow(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", () => {
      this.#tap = undefined;
      this.#release(this.#drag?.man);
    });
  }

  /**
   * Selects a piece, or moves the selected one here.
   * @param {string} square
   */
  #choose(square) {
    const { selected, scene } = this.board;
    if (this.handlers.press(square)) return;
    const piece = scene.pieces[square];
    if (selected && this.#isDestination(selected, square)) {
      this.board.select(undefined);
      this.handlers.move(selected, square);
    } else {
      this.board.select(piece && square !== selected ? square : undefined);
    }
  }

  /**
   * Whether a press on `square` means a move of the selected piece, rather than the choice of another.
   * @param {string} selected
   * @param {string} square
   */
  #isDestination(selected, square) {
    const { pieces, legal, movable, contested = [] } = this.board.scene;
    if (!pieces[square] || movesBetween(legal, selected, square).length > 0) return true;
    const [own, other] = [selected, square].map((each) => colorOf(pieces[each]));
    if (own === other) return square !== selected && movable.includes(own) && contested.includes(square);
    return movable.includes(own) || !movable.includes(other);
  }

  /**
   * @param {PointerEvent} event
   * @param {string} square
   */
  #down(event, square) {
    if (!event.isPrimary) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (event.button === 2) this.#drag = { from: square };
    if (event.button !== 0) return;
    const { selected, squares } = this.board;
    const picksUp =
      squares.get(square)?.classList.contains("movable") && !(selected && this.#isDestination(selected, square));
    if (event.pointerType !== "mouse" && !picksUp) {
      this.#tap = { square, x: event.clientX, y: event.clientY };
      return;
    }
    const wasSelected = selected === square;
    if (!wasSelected) this.#choose(square);
    if (this.board.selected === square) this.#drag = { from: square, man: this.board.men.get(square), wasSelected };
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const man = this.#drag?.man;
    if (!man) return;
    const [x, y] = this.#point(event);
    man.classList.add("held");
    putAt(man, x - 0.5, y - 0.5);
    this.#hover(this.#square(event));
  }

  /** @param {PointerEvent} event */
  async #up(event) {
    const tap = this.#tap;
    this.#tap = undefined;
    if (tap && Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < SLOP) this.#choose(tap.square);
    if (!this.#drag) return;
    const { from, man, wasSelected } = this.#drag;
    const to = this.#square(event);
    this.#drag = undefined;
    if (!man) return to && this.handlers.draw(from, to);
    if (to !== from || wasSelected) this.board.select(undefined);
    // The piece may have been captured while it was held.
    if (to !== from && this.board.men.get(from) === man) await this.handlers.move(from, to);
    this.#release(man);
  }

  /** @param {HTMLElement | undefined} man */
  #release(man) {
    if (this.#drag?.man === man) this.#drag = undefined;
    this.#hover(undefined);
    man?.classList.remove("held");
    this.board.show(this.board.scene);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} square
   */
  #key(event, square) {
    if (event.key === "Escape") this.board.select(undefined);
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const { bottom } = this.board.scene;
    const [column, row] = place(square, bottom);
    const next = squareAt(column + step[0], row + step[1], bottom) ?? square;
    for (const [name, element] of this.board.squares) element.tabIndex = name === next ? 0 : -1;
    this.board.squares.get(next)?.focus();
  }

  /** @param {string | undefined} square */
  #hover(square) {
    for (const [name, element] of this.board.squares) element.classList.toggle("hovered", name === square);
  }

  /**
   * The pointer's place, in squares from the top left.
   * @param {PointerEvent} event
   */
  #point({ clientX, clientY }) {
    const { left, top, width } = this.board.element.getBoundingClientRect();
    return [((clientX - left) / width) * 8, ((clientY - top) / width) * 8];
  }

  /** @param {PointerEvent} event */
  #square(event) {
    const [x, y] = this.#point(event);
    return squareAt(Math.floor(x), Math.floor(y), this.board.scene.bottom);
  }
}
