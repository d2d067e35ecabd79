// Reads the one game that the first release kept in Web Storage, under `ettu:` and the server's rules.

import { engineName, nameTag, START, withTag } from "./game.js";
import { fromSheet, ownTags } from "./sheet.js";

/** @import { Color, Mode, Sheet } from "../types.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {object} SavedGame
 * @property {number} version
 * @property {Sheet} sheet
 * @property {number[]} path Picks a child at each move, up to the one on the board.
 * @property {{mode: Mode, bottom: Color, engine: Color | null, level: number}} settings
 */

export const KEY_PREFIX = "ettu:";

/** @type {(saved: SavedGame) => {game: Game, at: number, mode: Mode, bottom: Color}} */
export function migrate({ version, sheet, path, settings }) {
  if (version !== 1) throw new Error("A later release of Ettu wrote it.");
  const { mode, bottom, engine, level } = settings;
  const isStudy = mode !== "play" && ownTags(sheet).length === 0;
  let game = fromSheet(sheet, isStudy ? "study" : "game");
  // It wrote no result where the rules gave one.
  if (game.result?.score === "*") game = { ...game, result: null };
  // The settings applied to whatever was on the board, so they are this game's terms only if its tags agree.
  const [seat, began] = seatOf(game) ?? [];
  if (!isStudy && (ownTags(sheet).length === 0 || seat === engine)) {
    game = { ...game, terms: { engine, level, control: null } };
    const name = began === undefined || began === level ? engineName({ level }) : `Ettu, level ${began}, then ${level}`;
    if (engine) game = withTag(game, nameTag(engine), name);
  }
  const moves = [...game.played, ...game.analysis];
  const at = path.reduce((id, index) => moves.filter(({ parent }) => parent === id)[index]?.id ?? id, START);
  return { game, at, mode, bottom };
}

/** @type {(game: Game) => [Color, number] | undefined} Ettu's side and first level, if the tags say no more than that. */
function seatOf(game) {
  const [[name, value] = [], ...others] = ownTags(game).filter(([key]) => key !== "Title");
  const level = others.length === 0 && /^Ettu, level (\d+)$/.exec(value ?? "")?.[1];
  return level && (name === "White" || name === "Black")
    ? [name === "White" ? "white" : "black", Number(level)]
    : undefined;
}

/**
 * The second release moved a game whose level had been changed into the library with no opponent. No other played game
 * lacks both terms and a result while it has tags.
 * @type {(game: Game) => Game}
 */
export function reseat(game) {
  const [engine, level = 0] = (game.kind === "game" && !game.terms && !game.result && seatOf(game)) || [];
  return engine ? { ...game, terms: { engine, level, control: null } } : game;
}
