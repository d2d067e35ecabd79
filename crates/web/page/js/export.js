// The whole library as PGN files, each small enough to be added again in one go.

import * as api from "./api.js";
import { toBackup } from "./record/backup.js";

/** @import { Row } from "./record/entry.js" */

/**
 * A game that is refused leaves the others to be written.
 * @param {Row[]} rows
 */
export async function writeLibrary(rows) {
  /** @type {{games: string[], bytes: number}[]} */
  const files = [];
  /** @type {{row: Row, message: string}[]} */
  const refused = [];
  for (const row of rows) {
    try {
      const text = await write(row);
      const { size } = new Blob([text]);
      const last = files.at(-1);
      if (last && last.games.length < api.MAX_GAMES_AT_ONCE && last.bytes + size <= api.MAX_REQUEST_BYTES) {
        last.games.push(text);
        last.bytes += size;
      } else {
        files.push({ games: [text], bytes: size });
      }
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      refused.push({ row, message: error.message });
    }
  }
  return { texts: files.map(({ games }) => games.join("")), refused };
}

/** @param {Row} row */
async function write(row) {
  const sheet = toBackup(row);
  return api.writePgn(sheet).catch(async (error) => {
    if (row.game.kind !== "setup") throw error;
    // It is no position yet, so it travels in its own tag alone.
    const { fen } = await api.position({ rules: sheet.rules, moves: [] });
    return api.writePgn({ ...sheet, fen });
  });
}
