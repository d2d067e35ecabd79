// Sets of puzzles: Ettu's own, a file's, and the one in a link.

import * as api from "../api.js";
import { toSheet } from "../record/sheet.js";
import { vocabularyOf } from "../words.js";
import { blobOf, bytesOf, sources } from "./progress.js";
import { puzzlesOf } from "./puzzle.js";

/** @import { Session } from "../session.js" */
/** @import { Mark, Source } from "./progress.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** @typedef {{id: string, name: string, puzzles: Puzzle[], faults: string[], warnings: string[]}} PuzzleSet */

/** @type {(session: Session) => [id: string, name: string][]} Ettu's own come first, under their games' names. */
export function setsOf({ rules }) {
  const own = rules.puzzleSets.map((id) => [id, vocabularyOf(id).title]);
  const others = Object.entries(sources).map(([id, source]) => [id, source.read().name]);
  return /** @type {[string, string][]} */ ([...own, ...others].filter(([, name]) => name));
}

/** @type {(session: Session, id: string, source?: Source) => Promise<PuzzleSet>} It has at least one puzzle. */
export async function readSet({ views, rules }, id, source = sources[id]?.read()) {
  const name = source?.name ?? vocabularyOf(id).title;
  const games = await (source ? api.readGames(rules.text, blobOf(source.bytes)) : api.puzzles(id));
  if (games.length === 0) throw new Error(`Ettu has no puzzles for ${name}, but you can open a file of them.`);
  const read = await puzzlesOf(games, views);
  if (read.puzzles.length === 0) throw new Error(`There is no puzzle in it. ${read.faults[0]}`);
  return { id, name, ...read };
}

/** @type {(puzzles: Puzzle[], after: number, marks: Record<string, Mark | undefined>) => Puzzle} */
export function nextOf(puzzles, after, marks) {
  const round = [...puzzles.filter(({ number }) => number > after), ...puzzles.filter(({ number }) => number < after)];
  const first = (/** @type {Mark | undefined} */ mark) => round.find(({ key }) => marks[key] === mark);
  return first(undefined) ?? first("missed") ?? round[0] ?? puzzles[0];
}

/**
 * The whole puzzle as PGN, so that a link needs no file and outlives a set. Base64 keeps the solution from the eye.
 * @param {Puzzle} puzzle
 */
export async function codeOf({ game }) {
  const pgn = (await api.writePgn(toSheet(game))).replace(/^\[\w+ "[?.*]*"\]\n/gm, "").trim();
  const code = btoa(await bytesOf(new Blob([pgn])));
  return code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @type {(code: string) => Source} */
export function sourceOf(code) {
  try {
    const bytes = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    // Without its end, it would pass for a shorter puzzle.
    if (/\s(\*|1-0|0-1|1\/2-1\/2)$/.test(bytes)) return { name: "From a link", bytes };
  } catch {
    // It is not Base64.
  }
  throw new Error("Its puzzle is cut off or damaged.");
}
