// Arrows over the board: the engine's best moves, and those that the user draws.

import { find, svg } from "./dom.js";
import { place } from "./geometry.js";
import { changeDetector } from "./task.js";

/** @import { Session } from "./session.js" */
/** @typedef {{from: string, to: string}} Arrow */

export class Arrows {
  /** @type {Arrow[]} */
  #best = [];
  /** @type {Arrow[]} */
  #drawn = [];
  /** @type {Arrow[]} */
  #hints = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const moved = changeDetector();
    session.watch(() => {
      if (moved(session.view, session.mode)) [this.#drawn, this.#hints] = [[], []];
      this.#show();
    });
  }

  /** @param {Arrow[]} moves Best first. */
  suggest(moves) {
    this.#best = moves;
    this.#show();
  }

  /** @param {Arrow} arrow */
  hint(arrow) {
    this.#hints = [arrow];
    this.#show();
  }

  /** @param {Arrow} arrow */
  toggle(arrow) {
    const others = this.#drawn.filter(({ from, to }) => from !== arrow.from || to !== arrow.to);
    this.#drawn = others.length < this.#drawn.length ? others : [...others, arrow];
    this.#show();
  }

  erase() {
    this.#drawn = [];
    this.#show();
  }

  #show() {
    find("arrows", SVGSVGElement).replaceChildren(
      ...this.#best.map((arrow, rank) => this.#shape(arrow, rank ? "other" : "best", rank ? 0.05 : 0.09)).reverse(),
      ...this.#hints.map((arrow) => this.#shape(arrow, "best hint", 0.09)),
      ...this.#drawn.map((arrow) => this.#shape(arrow, "drawn", 0.08)),
    );
  }

  /**
   * @param {Arrow} arrow
   * @param {string} style
   * @param {number} half Half the shaft's width, in squares.
   */
  #shape({ from, to }, style, half) {
    const [[x, y], [toX, toY]] = [from, to].map((square) => place(square, this.session.bottom));
    if (from === to) return svg("circle", { class: style, cx: x + 0.5, cy: y + 0.5, r: 0.46 });
    const tip = Math.hypot(toX - x, toY - y);
    const [neck, barb] = [tip - 0.2 - 2.5 * half, 0.09 + 2 * half];
    return svg("path", {
      class: style,
      d: `M0.25 ${-half}H${neck}V${-barb}L${tip} 0L${neck} ${barb}V${half}H0.25z`,
      transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`,
    });
  }
}
