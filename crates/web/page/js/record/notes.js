// A move's clock time and its review: as this board noted them, or as the comments of a PGN have them.

import { addLine, remove } from "./game.js";

/** @import { SortedNotes, Verdict } from "../types.js" */
/** @import { Game, Move } from "./game.js" */
/** @import { MoveNode } from "./tree.js" */

/** @typedef {NonNullable<Verdict["fault"]>["name"]} FaultName */
/** @typedef {{text: string, lead: number, fault?: FaultName}} Rating What the page shows of a review. */

const CLOCK = /\[%clk\s+(\d+):(\d\d?):(\d\d?(?:\.\d+)?)\s*\]/;
const EVAL = /\[%eval\s+(#?)([-+]?\d+(?:\.\d+)?)/;
const FAULT = /\b(Inaccuracy|Mistake|Blunder)\. (\S+) was best\./;

/** @type {(move: Move, pattern: RegExp) => RegExpExecArray | null} */
const inComments = ({ comments = [] }, pattern) => pattern.exec(comments.join("\n"));

/** @param {string} comment Its text, without commands such as `[%clk 0:01:00]`. */
export const withoutCommands = (comment) => comment.replace(/\[%[^\]]*\]/g, "").trim();

/** @param {Move} move The mover's milliseconds after it, if they are known. */
export function clockOf(move) {
  const [hours, minutes, seconds] = inComments(move, CLOCK)?.slice(1).map(Number) ?? [];
  return move.clock ?? (hours === undefined ? undefined : Math.round(((hours * 60 + minutes) * 60 + seconds) * 1000));
}

/** @type {(node: MoveNode) => Rating | undefined} */
export function ratingOf({ move, turn }) {
  if (move.verdict) return { ...move.verdict.evaluation, fault: move.verdict.fault?.name };
  const [, isMate, number] = inComments(move, EVAL) ?? [];
  if (!number) return undefined;
  const fault = /** @type {FaultName | undefined} */ (inComments(move, FAULT)?.[1].toLowerCase());
  const value = Number(number);
  if (!isMate) return { text: (value > 0 ? "+" : "") + value.toFixed(2), lead: Math.round(100 * value), fault };
  if (value !== 0) return { text: `#${value}`, lead: value * Infinity, fault };
  return turn === "black" ? { text: "1-0", lead: Infinity, fault } : { text: "0-1", lead: -Infinity, fault };
}

/** @type {(move: Move) => {comments?: string[], nags?: number[]}} But for a replaced review's. */
export const notesOf = (move) => move.verdict?.others ?? move;

/** @type {(move: Move) => number[]} Its glyphs, with a review's unless it has a judgement of its own. */
export function marksOf(move) {
  const [{ nags = [] }, fault] = [notesOf(move), move.verdict?.fault];
  return fault && !nags.some((nag) => nag <= 6) ? [fault.nag, ...nags] : nags;
}

/** @param {string} comment */
export const blames = (comment) => FAULT.test(comment);

/** @type {(fault: NonNullable<Verdict["fault"]>) => string} */
export const faultText = ({ name, better }) => `${name[0].toUpperCase()}${name.slice(1)}. ${better[0].san} was best.`;

/** @param {Move} move */
export const isBare = (move) => !(move.before || move.after || move.comments || move.nags);

/** @type {(first: MoveNode) => string[]} A line's moves, or none if it has branches or notes. */
function bareLine(first) {
  const moves = [];
  for (let node = first; node; node = node.children[0]) {
    if (node.children.length > 1 || !isBare(node.move)) return [];
    moves.push(node.move.uci);
  }
  return moves;
}

/** @type {(node: MoveNode) => MoveNode | undefined} The review's line beside a move, if it is as it came. */
export function betterLine(node) {
  const { verdict } = node.move;
  if (!verdict?.notes || !verdict.fault) return undefined;
  const better = String(verdict.fault.better.map(({ uci }) => uci));
  return node.siblings().find((first) => !first.isPlayed && String(bareLine(first)) === better);
}

/**
 * Notes the review of a played move, in place of an earlier one. That one's comments stay in the game, unseen, since
 * the engine leaves them out when it writes this one's.
 * @type {(game: Game, index: number, verdict: Verdict, earlier?: SortedNotes) => Game}
 */
export function judge(game, index, verdict, earlier) {
  const move = game.played[index];
  const outdated = game.analysis.filter(({ parent, uci }) => parent === move.parent && earlier?.ownLines.includes(uci));
  for (const line of outdated) [game] = remove(game, line);
  if (earlier && !isBare(move)) verdict = { ...verdict, others: earlier.others };
  const judged = { ...game, played: game.played.with(index, { ...move, verdict }) };
  return addLine(judged, move.parent, verdict.fault?.better ?? [])[0];
}
