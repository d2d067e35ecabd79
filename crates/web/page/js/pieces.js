// Pieces are FEN letters, drawn from pieces.svg.

import { parseSvg, svg } from "./dom.js";

/** @import { Color } from "./types.js" */

export const KINDS = [..."kqrbnp"];

/** @type {Color[]} */
export const COLORS = ["white", "black"];

/** @type {(piece: string) => Color} */
export const colorOf = (piece) => (piece === piece.toUpperCase() ? "white" : "black");

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "white" ? "black" : "white");

/** @type {(color: Color, kind: string) => string} */
export const pieceOf = (color, kind) => (color === "white" ? kind.toUpperCase() : kind);

/** Adds them to the page, and returns their text. */
export async function loadDrawings() {
  const response = await fetch("pieces.svg");
  if (!response.ok) throw new Error(response.statusText);
  const text = await response.text();
  document.body.append(parseSvg(text));
  return text;
}

/** @type {(color: Color, name: string) => SVGElement} By the piece's familiar name, since Q is a queen or a ferz. */
export function drawing(color, name) {
  const href = `#piece-${name}`;
  const attributes = { viewBox: "0 0 100 100", class: `man ${color}`, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href, class: "halo" }), svg("use", { href }));
}
