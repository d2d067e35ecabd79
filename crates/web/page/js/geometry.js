// Where squares lie on the screen. Columns and rows count from the top left.

/** @import { Color } from "./types.js" */

export const FILES = [..."abcdefgh"];
export const RANKS = [..."87654321"];
/** In reading order, seen from White's side. */
export const SQUARES = RANKS.flatMap((rank) => FILES.map((file) => file + rank));

/** @type {(square: string, bottom: Color) => [column: number, row: number]} */
export function place(square, bottom) {
  const [column, row] = [FILES.indexOf(square[0]), RANKS.indexOf(square[1])];
  return bottom === "white" ? [column, row] : [7 - column, 7 - row];
}

/** @type {(column: number, row: number, bottom: Color) => string | undefined} */
export function squareAt(column, row, bottom) {
  if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return undefined;
  return bottom === "white" ? FILES[column] + RANKS[row] : FILES[7 - column] + RANKS[7 - row];
}

/** @type {(a: string, b: string) => number} */
export function distance(a, b) {
  const [[ax, ay], [bx, by]] = [place(a, "white"), place(b, "white")];
  return Math.hypot(ax - bx, ay - by);
}
