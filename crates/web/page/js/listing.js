// How a stored game is named, described and found.

import { counted } from "./dom.js";
import { COLORS } from "./pieces.js";
import { playerName } from "./players.js";
import { tag } from "./record/game.js";
import { moveNumber, Tree } from "./record/tree.js";
import { vocabularyOf } from "./words.js";

/** @import { Row } from "./record/entry.js" */
/** @import { Game } from "./record/game.js" */

/** @typedef {{row: Row, title: string, details: string, words: string}} Listing */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Game} game */
export const wordsOf = (game) => vocabularyOf(game.rules.split(",")[0]);

/** @param {Game} game */
export function titleOf(game) {
  const players = COLORS.map((color) => playerName(game, color) ?? wordsOf(game).sides[color]).join(" – ");
  const analysis = COLORS.some((color) => playerName(game, color)) ? `Analysis of ${players}` : "Analysis";
  return (
    tag(game, "Title") ?? tag(game, "ChapterName") ?? { game: players, study: analysis, setup: "Set-up" }[game.kind]
  );
}

/** @param {Row} row */
function detailsOf({ game, changed }) {
  const length = game.played.length > 0 && counted(Math.ceil(game.played.length / 2), "move");
  const result = game.result?.score.replace("*", "").replaceAll("1/2", "½") ?? (game.terms && "in play");
  const rules = wordsOf(game).title + (game.rules.includes(",") ? ", house rules" : "");
  return [rules, tag(game, "Event"), length, result, WHEN.format(changed)].filter(Boolean).join(" · ");
}

/** @type {(row: Row) => Listing} */
export function listingOf(row) {
  const { game } = row;
  const [title, details] = [titleOf(game), detailsOf(row)];
  const moves = new Tree(game).end.path().map(({ ply, move }) => moveNumber(ply) + move.san);
  const words = ["", title, details, game.rules, game.result?.score, ...game.tags.map(([, value]) => value), ...moves];
  return { row, title, details, words: plain(words.join(" ")) };
}

/** @type {(listings: Listing[], query: string) => Listing[]} Those with every word of the query. */
export function search(listings, query) {
  const typed = plain(query)
    .replace(/(\d\.+)\s+(?=[a-z])/g, "$1")
    .split(/\s+/);
  // So that 1.e4 does not find 11.e4.
  const wanted = typed.map((word) => (/^\d+\.+[a-z]/.test(word) ? ` ${word}` : word));
  return listings.filter(({ words }) => wanted.every((word) => words.includes(word)));
}

/** @param {string} text Without case or accents, as people type a search. */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
