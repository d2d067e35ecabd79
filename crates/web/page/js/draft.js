// The fields of a FEN that is being set up. Only the engine can tell whether they make a position.

import { FILES, RANKS, SQUARES } from "./geometry.js";

/** @import { Placement } from "./types.js" */

/** @typedef {{pieces: Placement, turn: string, rights: string, passant: string, quiet: string, number: string}} Draft */

/** @type {(fen: string) => Draft} */
export function readDraft(fen) {
  const [placement, turn, rights, passant, quiet, number] = fen.split(" ");
  const cells = placement.replaceAll("/", "").replace(/\d/g, (gap) => " ".repeat(Number(gap)));
  const pieces = Object.fromEntries(
    SQUARES.flatMap((square, index) => (cells[index] === " " ? [] : [[square, cells[index]]])),
  );
  return { pieces, turn, rights: rights.replace("-", ""), passant, quiet, number };
}

/** @type {(draft: Draft) => string} */
export function writeDraft({ pieces, turn, rights, passant, quiet, number }) {
  const rows = RANKS.map((rank) => FILES.map((file) => pieces[file + rank] ?? "1").join(""));
  const placement = rows.join("/").replace(/1+/g, (gap) => String(gap.length));
  return [placement, turn, rights || "-", passant, quiet, number].join(" ");
}
