// The page's requests. What answers them holds every rule and no game: each one says which position it means.

import { Refusal } from "./failures.js";
import * as transport from "./transport.js";

export { Refusal, Unreachable } from "./failures.js";

/** @import { Analysis, Color, Line, MoveView, PositionView, RuleSet, Sheet, SortedNotes, Verdict } from "./types.js" */

/** @typedef {{remaining: number, increment: number}} Clock Ettu's own, in milliseconds. */

/**
 * What the tables say, for the side to move.
 * @typedef {object} Exact
 * @property {"win" | "draw" | "loss"} result
 * @property {number | null} plies To the end of the game.
 * @property {boolean} late Whether it is a draw only by the move limit.
 * @property {string} text
 */

/** @typedef {{value: Exact, moves: (MoveView & Exact)[]}} Solution Every legal move, best first. */

export const MAX_REQUEST_BYTES = 8 << 20;
/** As many as `readGames` takes. */
export const MAX_GAMES_AT_ONCE = 2000;

/** @param {object} body A file, or a value to send as JSON. */
function pack(body) {
  const packed = body instanceof Blob ? body : new Blob([JSON.stringify(body)], { type: "application/json" });
  // The server would refuse it too, but by hanging up, which tells the user nothing.
  if (packed.size > MAX_REQUEST_BYTES) throw new Refusal("The board takes at most 8 MiB of PGN.");
  return packed;
}

/**
 * @param {string} route
 * @param {object} body
 */
async function ask(route, body) {
  return JSON.parse(await transport.ask(route, pack(body)));
}

/**
 * Yields values for as long as the search runs. Aborting stops the search.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {string} [rules] Those whose network it needs. The tables need none.
 */
async function* search(route, body, signal, rules) {
  for await (const json of transport.search(route, pack(body), signal, rules)) {
    signal.throwIfAborted();
    yield JSON.parse(json);
  }
  signal.throwIfAborted();
}

/**
 * The one value of a search, or null if it has none.
 * @param {Parameters<typeof search>} request
 */
async function find(...request) {
  let found = null;
  for await (const value of search(...request)) found = value;
  return found;
}

/** @type {(rules: string) => Promise<void>} Resolves when the engine can search under these rules. */
export const ready = transport.ready;

/** @type {(rules?: string) => Promise<RuleSet>} */
export const ruleSet = (rules) => ask("rules", { rules });

/** @type {(line: Line) => Promise<PositionView>} */
export const position = (line) => ask("position", line);

/** @type {(line: Line, text: string) => Promise<PositionView & {last: MoveView}>} */
export const move = (line, text) => ask("move", { line, text });

/** @type {(line: Line) => Promise<Sheet>} */
export const sheet = (line) => ask("sheet", line);

/** @type {(rules: string, text: Blob, index: number) => Promise<{titles: string[], sheet?: Sheet, error?: string}>} */
export const readPgn = (rules, text, index) => ask(`pgn/read/${rules}/${index}`, text);

/** @type {(rules: string, text: Blob) => Promise<{title: string, sheet?: Sheet, error?: string}[]>} */
export const readGames = (rules, text) => ask(`pgn/games/${rules}`, text);

/** @type {(line: Line) => Promise<(MoveView & {text: string})[]>} Best first, each with its score. */
export const book = (line) => ask("book", line);

/** @type {(rules: string) => ReturnType<typeof readGames>} Ettu's own, if it has any for these rules. */
export const puzzles = (rules) => ask("puzzles", { rules });

/** @type {(sheet: Sheet) => Promise<string>} */
export const writePgn = (sheet) => ask("pgn/write", sheet);

/** @type {(sheet: Sheet, index: number) => Promise<SortedNotes>} Of a move of the main line. */
export const sortNotes = (sheet, index) => ask("notes", { sheet, index });

/** @type {(line: Line, level: number, signal: AbortSignal, clock?: Clock) => AsyncIterable<MoveView>} */
export const reply = (line, level, signal, clock) => search("reply", { line, level, clock }, signal, line.rules);

/** @type {(line: Line, signal: AbortSignal) => Promise<MoveView | null>} */
export const hint = (line, signal) => find("hint", line, signal, line.rules);

/** @type {(line: Line, ettu: Color, signal: AbortSignal) => Promise<{accepted: boolean, text: string}>} */
export const offerDraw = (line, ettu, signal) => find("draw", { line, ettu }, signal, line.rules);

/** @type {(line: Line, lines: number, signal: AbortSignal) => AsyncIterable<Analysis>} */
export const analyse = (line, lines, signal) => search("analyse", { line, lines }, signal, line.rules);

/** @type {(line: Line, signal: AbortSignal) => AsyncIterable<Verdict>} From the last move to the first. */
export const review = (line, signal) => search("review", line, signal, line.rules);

/** @type {(line: Line, signal: AbortSignal) => Promise<Solution | null>} Null if no table has the position. */
export const solve = (line, signal) => find("solve", line, signal);

/** @type {(line: Line, signal: AbortSignal) => Promise<MoveView | null>} Perfect play, where a table has it. */
export const defend = async (line, signal) => (await solve(line, signal))?.moves[0] ?? null;

/**
 * A long win for White's king and one piece in a drill of these rules, or null if there is none.
 * @type {(rules: string, piece: string, signal: AbortSignal) => Promise<{fen: string, plies: number} | null>}
 */
export const practice = (rules, piece, signal) => find("practice", { rules, piece }, signal);
