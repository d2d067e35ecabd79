// Whether one game says all that another does, however each of them came through PGN.

import { fingerprint } from "./entry.js";
import { betterLine, blames, marksOf, notesOf, ratingOf, withoutCommands } from "./notes.js";
import { ownTags } from "./sheet.js";
import { Tree } from "./tree.js";

/** @import { Game } from "./game.js" */
/** @import { MoveNode } from "./tree.js" */

/** @type {(game: Game, part: Game) => boolean} */
export function contains(game, part) {
  const known = new Set(facts(game));
  return [...facts(part)].every((fact) => known.has(fact));
}

/** @param {Game} game */
function* facts(game) {
  yield `${game.kind} ${game.rules} ${game.fen}`;
  if (game.result) yield game.result.score;
  // Writing a review adds such a tag.
  for (const [name, value] of ownTags(game)) if (!name.endsWith("Annotator")) yield `[${name} ${value}]`;
  yield* remarks(game.comments);
  /** @type {[MoveNode, string][]} */
  const queue = [[new Tree(game).root, ""]];
  for (const [{ children }, path] of queue) {
    const better = children[0] && betterLine(children[0]);
    // As PGN has it, with its score.
    let end = path;
    for (const [uci, comments] of (better && children[0].move.verdict?.notes?.lines[0]) || []) {
      end = fingerprint(end + uci);
      yield* [`${end} move`, ...remarks(comments)];
    }
    for (const node of children.filter((child) => child !== better)) {
      const { uci, before = [], after = [] } = node.move;
      const place = fingerprint(path + uci);
      const qualities = ["move", node.isPlayed && "played", ratingOf(node) && "rated", ...marksOf(node.move)];
      yield* qualities.filter(Boolean).map((quality) => `${place} ${quality}`);
      yield* remarks([...before, ...(notesOf(node.move).comments ?? []), ...after]);
      queue.push([node, place]);
    }
  }
}

/**
 * PGN may break a comment into lines, and move a promoted variation's to another move. A review's own words follow
 * from its marks.
 * @param {string[]} comments
 */
function remarks(comments) {
  const own = comments.filter((text) => !text.startsWith("[%eval") && !blames(text));
  const lines = own.flatMap((text) => text.split(/[\r\n]/)).map(withoutCommands);
  return lines.flatMap((line) => (line ? `{${line}}` : []));
}
