// Arrows over the board: the engine's best moves, and those that the user draws.

import { find, svg } from "./dom.js";
import { place } from "./geometry.js";

/** @import { Session } from "./session.js" */
/** @typedef {{from: string, to: string}} Arrow */

export class Arrows {
  /** @type {Arrow[]} */
  #best = [];
  /** @type {Arrow[]} */
  #drawn = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    let node = session.node;
    session.watch(() => {
      if (node !== session.node) this.#drawn = [];
      node = session.node;
      this.#show();
    });
  }

  /** @param {Arrow[]} moves Best first. */
  suggest(moves) {
    this.#best = moves;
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
      ...this.#drawn.map((arrow) => this.#shape(arrow, "drawn", 0.08)),
    );
  }

  /**
   * @param {Arrow} arrow
   * @param {string} style
   * @param {number} half Half the shaft's width, in squares.
   */
  #shape({ from, to }, style, half) {
    const [[x, y], [toX, toY]] = [from, to].map((square) => place(square, this.session.settings.bottom));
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
