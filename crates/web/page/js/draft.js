// The fields of a FEN that is being set up. Only the engine can tell whether they make a position.

import { FILES, RANKS, SQUARES } from "./geometry.js";

/** @import { Placement, RuleSet } from "./types.js" */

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

// XBoard's FEN of Shatranj has the counters right after the side to move.
const FIELDS = /^([pnbrqk1-8/]+)(?: ([wb])(?: (-|[a-hkq]{1,4})(?: (-|[a-h][36]))?)?(?: (\d{1,3})(?: (\d{1,4}))?)?)?$/i;

/** @type {(text: string) => string | undefined} The FEN with all its fields, if the editor can show it. */
export function wellFormed(text) {
  const fields = FIELDS.exec(text.trim().split(/\s+/).join(" "));
  const [, placement = "", turn = "w", rights = "-", passant = "-", quiet = "0", number = "1"] = fields ?? [];
  const ranks = placement.replace(/\d/g, (gap) => " ".repeat(Number(gap))).split("/");
  if (ranks.length !== 8 || ranks.some((rank) => rank.length !== 8)) return undefined;
  return [placement, turn.toLowerCase(), rights, passant.toLowerCase(), quiet, number].join(" ");
}

/**
 * A position for other rules, where one start stands for the other. The FEN's third field means castling in some rules,
 * the leap in others, and nothing with Shatranj's pieces.
 * @type {(fen: string, from: RuleSet, to: RuleSet) => string}
 */
export function carried(fen, from, to) {
  if (fen === from.start && to.start) return to.start;
  const keepsRights = from.castling === to.castling && from.pieces === to.pieces;
  return keepsRights ? fen : writeDraft({ ...readDraft(fen), rights: "" });
}
