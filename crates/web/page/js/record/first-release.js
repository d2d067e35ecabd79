// Reads the one game that the first release kept in Web Storage, under `ettu:` and the server's rules.

import { engineName, nameTag, START, tag, withTag } from "./game.js";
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
  const name = engineName({ level });
  const agrees = ownTags(sheet).every(([key, value]) => engine && key === nameTag(engine) && value === name);
  if (agrees && !isStudy) {
    game = { ...game, terms: { engine, level, control: null } };
    if (engine && !tag(game, nameTag(engine))) game = withTag(game, nameTag(engine), name);
  }
  const moves = [...game.played, ...game.analysis];
  const at = path.reduce((id, index) => moves.filter(({ parent }) => parent === id)[index]?.id ?? id, START);
  return { game, at, mode, bottom };
}
