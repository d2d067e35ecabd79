// A game as a value: what was played, apart from the analysis around it. A change returns a new game that shares all
// else with the old one, which makes a history cheap to keep.

/** @import { Color, Score, Verdict } from "../types.js" */

/**
 * @typedef {object} Move
 * @property {number} id
 * @property {number} parent The id of the move before, or `START`.
 * @property {string} uci
 * @property {string} san
 * @property {string[]} [before] Comments that open a variation.
 * @property {string[]} [after] Comments that follow it.
 * @property {string[]} [comments]
 * @property {number[]} [nags]
 * @property {number} [clock] The mover's milliseconds after the move.
 * @property {Verdict} [verdict]
 */

/**
 * Who plays, and on what clock. They hold for the whole game.
 * @typedef {object} Terms
 * @property {Color | null} engine The side that Ettu plays, if any.
 * @property {number} level
 * @property {{base: number, increment: number} | null} control In milliseconds.
 * @property {boolean} [practice] Ettu defends from the tables.
 */

/** @typedef {{score: Score, reason: "rules" | "resignation" | "agreement" | "time" | "recorded"}} Result */

/**
 * @typedef {object} Game
 * @property {"game" | "study" | "setup"} kind Nobody played a study, so its main line grows with the user's moves.
 * @property {string} rules
 * @property {string} fen In a set-up it need not be a legal position.
 * @property {[string, string][]} tags
 * @property {string[]} comments
 * @property {Terms | null} terms Null unless the game is played on this board.
 * @property {Move[]} played
 * @property {Move[]} analysis Parents come first.
 * @property {Result | null} result
 */

/** @typedef {{uci: string, san: string}} Step */
/** @typedef {[game: Game, at: number]} Placed A game, and the move that a change leads to. */

export const START = 0;

/** @type {(kind: Game["kind"], rules: string, fen: string) => Game} */
export function blank(kind, rules, fen) {
  return { kind, rules, fen, tags: [], comments: [], terms: null, played: [], analysis: [], result: null };
}

/** @type {(rules: string, fen: string, terms: Terms) => Game} */
export function begin(rules, fen, terms) {
  const today = new Date();
  const date = [today.getFullYear(), today.getMonth() + 1, today.getDate()].map((n) => String(n).padStart(2, "0"));
  const { engine, control } = terms;
  let game = withTag({ ...blank("game", rules, fen), terms }, "Date", date.join("."));
  if (engine) game = withTag(game, nameTag(engine), engineName(terms));
  return control ? withTag(game, "TimeControl", `${control.base / 1000}+${control.increment / 1000}`) : game;
}

/** @param {Color} color */
export const nameTag = (color) => (color === "white" ? "White" : "Black");

/** @param {Pick<Terms, "level" | "practice">} terms */
export const engineName = ({ level, practice }) => (practice ? "Ettu, perfect defence" : `Ettu, level ${level}`);

/** @type {(game: Pick<Game, "tags">, name: string) => string | undefined} */
export function tag({ tags }, name) {
  const value = tags.find(([key]) => key === name)?.[1];
  return value && !/^[?.]+$/.test(value) ? value : undefined;
}

/** @type {(game: Game, name: string, value: string) => Game} An empty value removes the tag. */
export function withTag(game, name, value) {
  if (!value) return { ...game, tags: game.tags.filter(([key]) => key !== name) };
  const index = game.tags.findIndex(([key]) => key === name);
  return { ...game, tags: index < 0 ? [...game.tags, [name, value]] : game.tags.with(index, [name, value]) };
}

/** @type {(game: Game, tags: Record<string, string>) => Game} As the user has typed them. */
export function withNames(game, tags) {
  const changes = Object.entries(tags).filter(([name, value]) => value.trim() !== (tag(game, name) ?? ""));
  return changes.reduce((named, [name, value]) => withTag(named, name, value.trim()), game);
}

/** @type {(game: Game) => Game} Without its result, and the tags that speak of it. */
export function reopen(game) {
  return { ...game, tags: game.tags.filter(([name]) => name !== "Termination" && name !== "PlyCount"), result: null };
}

/** @param {Game} game */
export const lastPlayed = (game) => game.played.at(-1)?.id ?? START;

/** @type {(game: Game, id: number) => boolean} */
const isPlayed = (game, id) => id === START || game.played.some((move) => move.id === id);

/** @type {(game: Game, parent: number, step: Step) => Move} The move as the game has it, or else a new one. */
function moveAfter({ played, analysis }, parent, { uci, san }) {
  const moves = [...played, ...analysis];
  const known = moves.find((move) => move.parent === parent && move.uci === uci);
  return known ?? { id: moves.reduce((highest, { id }) => Math.max(highest, id), START) + 1, parent, uci, san };
}

/**
 * Ends the played line at `id`. The later moves turn into analysis, and the result goes with them.
 * @type {(game: Game, id: number) => Game}
 */
export function rewind(game, id) {
  const count = game.played.findIndex((move) => move.id === id) + 1;
  const abandoned = game.played.slice(count).map(({ clock: _clock, verdict: _verdict, ...move }) => move);
  return { ...reopen(game), played: game.played.slice(0, count), analysis: [...abandoned, ...game.analysis] };
}

/**
 * Plays a move after a played one. If that is not the last, the game goes on from there.
 * @type {(game: Game, parent: number, step: Step, clock?: number) => Placed}
 */
export function play(before, parent, step, clock) {
  const game = rewind(before, parent);
  const known = moveAfter(game, parent, step);
  const played = [...game.played, clock === undefined ? known : { ...known, clock }];
  const analysis = game.analysis.includes(known) ? game.analysis.filter((move) => move !== known) : game.analysis;
  return [{ ...game, played, analysis }, known.id];
}

/** @type {(game: Game, parent: number, steps: Step[]) => Placed} Adds a line of analysis. */
export function addLine(game, parent, steps) {
  for (const step of steps) {
    const move = moveAfter(game, parent, step);
    const isKnown = game.played.includes(move) || game.analysis.includes(move);
    if (!isKnown) game = { ...game, analysis: [...game.analysis, move] };
    parent = move.id;
  }
  return [game, parent];
}

/** @type {(game: Game, parent: number, steps: Step[]) => Placed} Tries moves out, which never changes a played game. */
export function explore(game, parent, steps) {
  // A game that has not begun has nothing to keep apart. A practice has its task.
  if (game.terms && !game.terms.practice && game.played.length === 0 && !game.result) {
    const tags = game.tags.filter(([name]) => name === "Title");
    game = { ...game, kind: "study", terms: null, tags };
  }
  for (const step of steps) {
    const grows = game.kind === "study" && parent === lastPlayed(game);
    [game, parent] = grows ? play(game, parent, step) : addLine(game, parent, [step]);
  }
  return [game, parent];
}

/** @type {(game: Game, move: Move) => Placed} Deletes a move and all that follow it. No other takes its place. */
export function remove(before, { id, parent }) {
  const game = isPlayed(before, id) ? rewind(before, parent) : before;
  const gone = new Set([id]);
  for (const move of game.analysis) if (gone.has(move.parent)) gone.add(move.id);
  return [{ ...game, analysis: game.analysis.filter((move) => !gone.has(move.id)) }, parent];
}

/** @type {(game: Game, path: Move[]) => Game} A study whose main line is `path`, and whatever continues it. */
export function promote(game, path) {
  const fork = path.findLast(({ id }) => isPlayed(game, id))?.id ?? START;
  const { played, analysis, tags } = rewind(game, fork);
  const line = new Set([...played, ...path.slice(played.length)]);
  let end = path.at(-1)?.id;
  for (const move of analysis) {
    if (move.parent !== end) continue;
    line.add(move);
    end = move.id;
  }
  return {
    ...game,
    kind: "study",
    terms: null,
    // A name stays with the game that it was given to.
    tags: game.kind === "study" ? tags : tags.filter(([name]) => name !== "Title"),
    played: [...line].map(({ clock: _clock, ...move }) => move),
    analysis: analysis.filter((move) => !line.has(move)),
    result: null,
  };
}

/** @type {(game: Game, winner: Color | null, reason: Result["reason"]) => Game} */
export function finish(game, winner, reason) {
  return { ...game, result: { score: winner ? (winner === "white" ? "1-0" : "0-1") : "1/2-1/2", reason } };
}

/** @type {(result: Result) => Color | null} */
export const winnerOf = ({ score }) => (score === "1-0" ? "white" : score === "0-1" ? "black" : null);
