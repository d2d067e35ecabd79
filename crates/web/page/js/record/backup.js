// The library as PGN. Tags of Ettu's own carry what PGN has no words for, so that each game comes back as itself.

import { wellFormed } from "../draft.js";
import { Entry, fingerprint } from "./entry.js";
import { promote, rewind, START, tag } from "./game.js";
import { clockOf, faultText, marksOf } from "./notes.js";
import { clockComment, explain, fromSheet, isBlank, OF_THE_POSITION, toSheet } from "./sheet.js";

/** @import { Color, Sheet } from "../types.js" */
/** @import { Row } from "./entry.js" */
/** @import { Game, Move, Result, Terms } from "./game.js" */

const TERMS = /^(white|black|nobody) (1?\d|20)(?: (\d{1,8})\+(\d{1,6}))?( practice)?$/;

/** @type {Record<string, (value: string) => unknown>} Whether each tag's value is one that Ettu writes. */
const TAGS = {
  EttuId: (value) => /^[\w-]{1,64}$/.test(value),
  EttuKind: (value) => /^(game|study|setup)$/.test(value),
  EttuChanged: (value) => Date.parse(value) >= 0,
  EttuTerms: (value) => TERMS.test(value),
  EttuSpent: (value) => /^\d{1,10}$/.test(value),
  EttuEnd: (value) => /^(rules|resignation|agreement|time|recorded)$/.test(value),
  EttuPlayed: (value) => value === "0",
  EttuFEN: wellFormed,
};

/** @type {(row: Row) => Sheet} */
export function toBackup({ id, changed, spent, game }) {
  const { kind, terms, result } = game;
  // PGN has no place for a variation in a game without moves, so there the first one stands in for them.
  const standIn = game.played.length === 0 && game.analysis.find(({ parent }) => parent === START);
  const { played, analysis } = standIn ? promote(game, [standIn]) : game;
  const sheet = toSheet({ ...game, played: played.map(spelledOut), analysis });
  const own = {
    EttuId: id,
    EttuKind: kind,
    EttuChanged: new Date(changed).toISOString(),
    EttuTerms: terms && writeTerms(terms),
    EttuSpent: spent >= 1 && Math.round(spent),
    EttuEnd: result?.reason,
    EttuPlayed: standIn && "0",
    EttuFEN: kind === "setup" && game.fen,
  };
  for (const [name, value] of Object.entries(own)) if (value) sheet.tags.push([name, String(value)]);
  return { ...sheet, result: result?.score ?? "*" };
}

/** @type {(move: Move) => Move} With its exact time, and with a verdict that has no notes to be written from. */
function spelledOut({ clock, ...move }) {
  const time = clock === undefined ? [] : [clockComment(clock, true)];
  const { verdict, comments = [] } = move;
  if (!verdict || verdict.notes) return { ...move, comments: [...time, ...comments] };
  const score = `[%eval ${verdict.evaluation.text.replace("+", "").replace(/^(1-0|0-1)$/, "#0")}]`;
  const blame = verdict.fault ? [faultText(verdict.fault)] : [];
  return { ...move, nags: marksOf(move), comments: [score, ...time, ...comments, ...blame] };
}

/** @param {Terms} terms */
function writeTerms({ engine, level, control, practice }) {
  const time = control ? ` ${control.base}+${control.increment}` : "";
  return `${engine ?? "nobody"} ${level}${time}${practice ? " practice" : ""}`;
}

/** @type {(text: string) => Terms} */
function readTerms(text) {
  const [, side, level, base, increment, practice] = TERMS.exec(text) ?? [];
  return {
    engine: side === "nobody" ? null : /** @type {Color} */ (side),
    level: Number(level),
    control: base ? { base: Number(base), increment: Number(increment) } : null,
    ...(practice && { practice: true }),
  };
}

/** @type {(game: Game) => Entry} The same game always gets the same id. */
export const entryOfGame = (game) => new Entry(game, fingerprint(JSON.stringify(game)));

/** @param {Sheet} sheet */
export const isBackup = (sheet) => Boolean(tag(sheet, "EttuId"));

/** @type {(sheet: Sheet) => Entry} A game from a PGN, which may be a backup. */
export function entryOf(sheet) {
  if (!isBackup(sheet)) {
    const isPlayed = sheet.moves.length > 0 || (tag(sheet, "Result") ?? "*") !== "*";
    return entryOfGame(fromSheet(sheet, isPlayed ? "game" : "study"));
  }
  const own = Object.fromEntries(sheet.tags.filter(([name]) => Object.hasOwn(TAGS, name)));
  const damaged = Object.entries(own).find(([name, value]) => !TAGS[name](value));
  if (damaged) throw new Error(`The tag [${damaged[0]} "${damaged[1]}"] is damaged. Mend it, or take it out.`);
  const entry = new Entry(restore(sheet, own), own.EttuId);
  if (own.EttuChanged) entry.changed = Date.parse(own.EttuChanged);
  entry.spent = Number(own.EttuSpent ?? 0);
  return entry;
}

/** @type {(sheet: Sheet, own: Record<string, string>) => Game} */
function restore(sheet, own) {
  const kind = /** @type {Game["kind"]} */ (own.EttuKind ?? "game");
  const reason = /** @type {Result["reason"]} */ (own.EttuEnd ?? "recorded");
  const read = fromSheet(sheet, "study");
  const score = read.result?.score ?? (own.EttuEnd ? "*" : undefined);
  const result = score ? { score, reason } : null;
  const terms = own.EttuTerms && kind === "game" ? readTerms(own.EttuTerms) : null;

  // What the export derived from the game would be written twice, and would outlive its cause.
  const derived = [...Object.keys(TAGS), ...(kind === "setup" ? OF_THE_POSITION : [])];
  if (reason === "time") derived.push("Termination");
  const closing = result ? explain(result) : [];
  /** @type {(move: Move) => Move} */
  const asPlayed = (written) => {
    const { comments: all = [], ...move } = written;
    const clock = terms?.control ? clockOf(written) : undefined;
    const time = clock === undefined ? [] : [clockComment(clock, true)];
    const comments = all.filter((text) => !closing.includes(text) && !time.includes(text));
    return { ...move, ...(comments.length > 0 && { comments }), ...(clock !== undefined && { clock }) };
  };
  const game = {
    ...read,
    fen: (kind === "setup" && wellFormed(own.EttuFEN ?? "")) || read.fen,
    tags: read.tags.filter(([name, value]) => !derived.includes(name) && !isBlank(value)),
    comments: read.comments.filter((text) => !closing.includes(text)),
    played: read.played.map(asPlayed),
  };
  return { ...(own.EttuPlayed ? rewind(game, START) : game), kind, terms, result };
}
