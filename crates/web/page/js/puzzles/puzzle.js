// A game of a PGN as a puzzle: its FEN is the position, with the solver to move, and its main line the solution.

import { fromSheet, isBlank } from "../record/sheet.js";
import { moveNumber, Tree } from "../record/tree.js";

/** @import { Game } from "../record/game.js" */
/** @import { Color, RuleSet, Sheet } from "../types.js" */
/** @import { Views } from "../views.js" */

/**
 * @typedef {object} Puzzle
 * @property {number} number Its place in its file, from 1.
 * @property {string} key The rules and the position, which stay when a set is put in another order.
 * @property {Game} game
 * @property {RuleSet} rules
 * @property {Color} solver
 * @property {"win" | "draw" | undefined} goal
 * @property {string[]} themes
 * @property {string} difficulty
 */

const PASS = "--";

/** @type {(sheet: Pick<Sheet, "tags">, name: string) => string} In any letter case, as people type tags. */
function tagOf({ tags }, name) {
  const value = tags.find(([key]) => key.toLowerCase() === name)?.[1].trim() ?? "";
  return isBlank(value) ? "" : value;
}

/**
 * A game that is no puzzle leaves the others to be solved.
 * @param {{sheet?: Sheet, error?: string}[]} games
 * @param {Views} views
 */
export async function puzzlesOf(games, views) {
  /** @type {{puzzles: Puzzle[], faults: string[], warnings: string[]}} */
  const read = { puzzles: [], faults: [], warnings: [] };
  for (const [index, { sheet, error }] of games.entries()) {
    const fault = sheet ? faultOf(sheet) : error;
    if (!sheet || fault) {
      read.faults.push(`Game ${index + 1}: ${fault}`);
      continue;
    }
    read.puzzles.push(puzzleOf(sheet, index + 1, await views.rules(sheet.rules)));
    read.warnings.push(...(sheet.warnings ?? []).map(({ text }) => `Game ${index + 1}: ${text}`));
  }
  return read;
}

/** @param {Sheet} sheet */
function faultOf(sheet) {
  const { played } = fromSheet(sheet, "study");
  if (!tagOf(sheet, "fen")) return "It has no FEN tag, and so no position to solve.";
  if (played.length === 0) return "It has no moves, and so no solution.";
  if (played.some(({ uci }, ply) => ply % 2 === 0 && uci === PASS)) return "The solver cannot pass.";
  const isMated = played.length % 2 === 0 && played[played.length - 1].san.endsWith("#");
  return isMated ? "The side that moves first is mated. The FEN must have the solver to move." : "";
}

/** @type {(sheet: Sheet, number: number, rules: RuleSet) => Puzzle} */
function puzzleOf(sheet, number, rules) {
  const position = sheet.fen.split(" ").slice(0, 4);
  const goal = tagOf(sheet, "goal").toLowerCase();
  const themes = tagOf(sheet, "theme").split(",");
  return {
    number,
    key: [sheet.rules, ...position].join(" "),
    // Any result is that of the game that the puzzle came from.
    game: { ...fromSheet(sheet, "study"), result: null },
    rules,
    solver: position[1] === "b" ? "black" : "white",
    goal: goal === "win" || goal === "draw" ? goal : undefined,
    themes: themes.map((theme) => theme.trim()).filter(Boolean),
    difficulty: tagOf(sheet, "difficulty").replace(/^[1-5]$/, "$& of 5"),
  };
}

/**
 * The main line as text.
 * @param {Puzzle} puzzle
 * @param {(comments: string[]) => string[]} remarks What to say of a move's comments.
 */
export function solutionOf({ game }, remarks = () => []) {
  const words = new Tree(game).end.path().flatMap(({ ply, move }, index) => {
    const number = index === 0 || ply % 2 ? `${moveNumber(ply)}\u00a0` : "";
    return [number + move.san, ...remarks(move.comments ?? [])];
  });
  return words.join(" ");
}
