// Games to and from the sheets that the engine reads and writes as PGN.

import { blank, nameTag, START, winnerOf } from "./game.js";
import { betterLine, blames, isBare } from "./notes.js";
import { moveNumber, Tree } from "./tree.js";

/** @import { Score, Sheet, SheetMove } from "../types.js" */
/** @import { Game, Move, Result } from "./game.js" */
/** @import { MoveNode } from "./tree.js" */

/** @type {Score[]} */
const SCORES = ["1-0", "0-1", "1/2-1/2"];

export const OF_THE_POSITION = ["Variant", "Rules", "SetUp", "FEN"];

/** @param {string} value Of a tag that nobody has filled in. */
export const isBlank = (value) => /^[?.*]*$/.test(value);

/** @param {Pick<Sheet, "tags">} sheet The tags that somebody filled in, as against those that every sheet gets. */
export const ownTags = ({ tags }) => tags.filter(([name, value]) => !OF_THE_POSITION.includes(name) && !isBlank(value));

/**
 * The main line is what was played. A move's id is its place in the sheet, counted from 1.
 * @type {(sheet: Sheet, kind: Game["kind"]) => Game}
 */
export function fromSheet(sheet, kind) {
  const game = blank(kind, sheet.rules, sheet.fen);
  for (const [index, { parent, uci, san, verdict, ...notes }] of sheet.moves.entries()) {
    const present = Object.entries(notes).filter(([, list]) => list.length > 0);
    /** @type {Move} */
    const move = { id: index + 1, parent: parent === null ? START : parent + 1, uci, san };
    Object.assign(move, Object.fromEntries(present), verdict && { verdict });
    (move.parent === (game.played.at(-1)?.id ?? START) ? game.played : game.analysis).push(move);
  }
  const tags = sheet.tags.filter(([name]) => name !== "Result");
  const recorded = sheet.tags.find(([name]) => name === "Result")?.[1];
  // Bare moves have no result to keep: the rules give theirs.
  const score =
    SCORES.find((each) => each === recorded) ?? (kind === "game" && ownTags(sheet).length > 0 ? "*" : undefined);
  return joinSequel({ ...game, tags, comments: sheet.comments, result: score ? { score, reason: "recorded" } : null });
}

/** @type {(game: Game) => Game} Undoes the way in which `toSheet` writes analysis after the game's end. */
function joinSequel(game) {
  const last = game.played.at(-1);
  const twin = game.analysis.find((move) => move.parent === last?.parent && move.uci === last.uci && isBare(move));
  if (!last || !twin) return game;
  const others = game.analysis.filter((move) => move !== twin);
  return { ...game, analysis: others.map((move) => (move.parent === twin.id ? { ...move, parent: last.id } : move)) };
}

/** @type {(game: Game) => Sheet} */
export function toSheet(game) {
  const { root, end } = new Tree(game);
  const comments = [...game.comments];
  /** @type {SheetMove[]} */
  const moves = [];
  /** @type {[MoveNode, number | null][]} */
  const queue = end === root ? [] : written(root).map((child) => [child, null]);
  // PGN has no place for a variation in a game without moves.
  if (end === root) comments.push(...root.children.map(spell));
  let closing = comments;
  for (const [node, parent] of queue) {
    moves.push(sheetMove({ ...node.move, verdict: verdictToWrite(node) }, parent));
    if (node === end) closing = moves[moves.length - 1].comments;
    // Analysis after the end would lengthen the game, so it follows the last move played once more, as a variation.
    if (node === end && node.children.length > 0)
      moves.push(sheetMove({ uci: end.move.uci, san: end.move.san }, parent));
    for (const child of written(node)) queue.push([child, moves.length - 1]);
  }
  const { rules, fen, result } = game;
  // Before a review's comment that came as PGN, as it is before one that the engine adds.
  const blame = closing.findIndex(blames);
  closing.splice(blame < 0 ? closing.length : blame, 0, ...(result ? explain(result) : []));
  const tags = [...game.tags];
  if (result?.reason === "time") tags.push(["Termination", "time forfeit"]);
  return { rules, fen, tags, comments, moves, result: result?.score };
}

/**
 * A node's children, but for a review's better line as it came, which the engine writes with its score.
 * @param {MoveNode} node
 */
function written({ children }) {
  const better = children[0] && betterLine(children[0]);
  return children.filter((child) => child !== better);
}

/** @param {MoveNode} node Its verdict, without the better line if the user has changed or deleted that. */
function verdictToWrite(node) {
  const { verdict } = node.move;
  return verdict?.notes && !betterLine(node) ? { ...verdict, notes: { ...verdict.notes, lines: [] } } : verdict;
}

/** @type {(milliseconds: number, isExact?: boolean) => string} */
export function clockComment(milliseconds, isExact = false) {
  const digits = new Date(milliseconds).toISOString().slice(11, isExact ? 23 : 19);
  return `[%clk ${digits.replace(/^0|\.000$/g, "")}]`;
}

/** @type {(move: Omit<Move, "id" | "parent">, parent: number | null) => SheetMove} */
function sheetMove({ uci, san, before = [], after = [], comments = [], nags = [], clock, verdict }, parent) {
  const time = clock === undefined ? [] : [clockComment(clock)];
  return { parent, uci, san, before, after, comments: [...time, ...comments], nags, verdict };
}

/** @type {(first: MoveNode) => string} A line with its variations, as text. */
function spell(first) {
  const words = [];
  for (let node = first; node; node = node.children[0]) {
    const others = node === first ? [] : node.siblings().slice(1);
    words.push(moveNumber(node.ply), node.move.san, ...(node.move.comments ?? []));
    words.push(...others.map((other) => `(${spell(other)})`));
  }
  return words.join(" ");
}

/** @param {Result} result */
export function explain(result) {
  const winner = winnerOf(result);
  if (result.reason === "resignation") return [`${nameTag(winner === "white" ? "black" : "white")} resigns.`];
  return result.reason === "agreement" ? ["Draw agreed."] : [];
}
