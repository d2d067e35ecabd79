// How a rule set differs from chess in a few sentences, and the menus for its house rules.

import { html, setOptions } from "./dom.js";
import { readDraft } from "./draft.js";
import { KINDS } from "./pieces.js";

/** @import { RuleSet } from "./types.js" */
/** @import { Words } from "./words.js" */

/**
 * The words for the engine's switches: for each its label, and for each of its values a label and, unless it is as in
 * chess, a sentence. The engine says which there are, and which of them a game lets house rules change.
 * @type {Record<string, [string, Record<string, [label: string, rule: string]>]>}
 */
const SWITCHES = {
  KingLeap: [
    "The king’s leap",
    {
      none: ["Never", ""],
      "until-checked": [
        "Until first checked",
        "Until it is first checked, the king may also leap like a knight, to capture or give check too.",
      ],
      once: ["Once a game", "Once a game the king may leap like a knight to an empty square, even out of check."],
      "once-unchecked": [
        "Once, if never checked",
        "Once a game, if it has never been checked, the king may leap like a knight to an empty square.",
      ],
    },
  ],
  DoubleStep: [
    "A pawn’s first move",
    {
      off: ["One square", "A pawn moves one square, on its first move too."],
      on: ["One or two squares", "A pawn may move two squares at first, and is not captured en passant."],
      "en-passant": ["Two, with en passant", ""],
    },
  ],
  Promotion: [
    "Promotion",
    {
      any: ["Free choice", ""],
      file: ["The file’s piece", "On the last rank a pawn becomes the piece that starts on that file."],
      "file-if-captured": [
        "The file’s piece, if captured",
        "On the last rank a pawn becomes the piece that starts on that file, if its side has lost one.",
      ],
      ferz: ["A ferz", "On the last rank a pawn always becomes a ferz."],
    },
  ],
  KingFile: [
    "On the king’s file",
    { none: ["No promotion", "The king’s file gives nothing."], queen: ["A queen", "The king’s file gives a queen."] },
  ],
  Unpromotable: [
    "A pawn that cannot promote",
    {
      stays: ["Stays a pawn", "With nothing to become, it stays a pawn for good."],
      blocked: ["May not move there", "With nothing to become, it may not move there."],
    },
  ],
  Stalemate: [
    "Stalemate",
    {
      draw: ["A draw", ""],
      win: ["A win", "a player who is not in check but has no move loses."],
    },
  ],
  BareKing: [
    "A bare king",
    {
      none: ["Plays on", ""],
      loss: [
        "Loses, unless it replies",
        "Taking all the other side’s men wins, unless its bare king at once takes your last man too, which draws.",
      ],
      "loss-at-once": ["Loses at once", "Taking all the other side’s men wins at once: a bare king has no reply."],
      draw: ["Is a draw", "Taking all the other side’s men only draws, unless it mates: leave the king a man."],
    },
  ],
};

/** @type {Record<string, string | undefined>} The pieces that chess does not have. */
const PIECES = {
  ferz: "There is no queen. The ferz steps one square diagonally, and is Q in moves.",
  alfil: "There is no bishop. The alfil jumps exactly two squares diagonally, over any man, and is B in moves.",
};

const CHESS_MOVE_LIMIT = 100;

/** @type {(rules: RuleSet, name: string) => string} */
const setting = (rules, name) => rules.switches.find((entry) => entry.name === name)?.value ?? "";

/** @param {RuleSet} rules */
export const hasLeaps = (rules) => setting(rules, "KingLeap") !== "none";

/** @type {(rules: RuleSet, words: Words) => string[]} */
export function differences(rules, words) {
  if (rules.castling) {
    const shuffled = "The pieces start in one of 960 orders. Castling ends on the same squares as in chess.";
    return [
      rules.start ? "The usual rules of chess." : shuffled,
      "To castle, click the king and then its rook or its square.",
    ];
  }
  const rule = (/** @type {string} */ name) => SWITCHES[name][1][setting(rules, name)][1];
  const canFail = setting(rules, "Promotion") === "file-if-captured" || setting(rules, "KingFile") === "none";
  const border = "The board’s border shows what it would be now.";
  const byFile = setting(rules, "Promotion").startsWith("file")
    ? [rule("KingFile"), canFail && rule("Unpromotable"), border]
    : [];
  const sentences = [
    ...KINDS.map((kind) => PIECES[words.familiar(kind)] ?? ""),
    rules.start && readDraft(rules.start).pieces.d1 === "K" ? "The king starts on the d-file." : "",
    rule("KingLeap") && `${rule("KingLeap")} A blue badge shows that it still may.`,
    rule("Stalemate") && `${words.own.stalemate} wins: ${rule("Stalemate")}`,
    rule("BareKing"),
    rule("DoubleStep"),
    [rule("Promotion"), ...byFile].filter(Boolean).join(" "),
    rules.moveLimit === CHESS_MOVE_LIMIT
      ? ""
      : `It takes ${rules.moveLimit / 2} moves each without a capture or a pawn move to draw, not 50.`,
    `There is no castling. All else is as in chess, and ${words.own.checkmate.replace("Checkmate", "checkmate")} wins.`,
  ];
  return sentences.filter(Boolean).map((sentence) => words.gloss(sentence));
}

/** @type {(holder: HTMLElement, rules: RuleSet, words: Words) => void} */
export function showSwitches(holder, rules, words) {
  const focused = holder.querySelector(":focus")?.getAttribute("name");
  const fields = rules.switches
    .filter(({ applies }) => applies)
    .map(({ name, value, preset, values }) => {
      const [label, choices] = SWITCHES[name];
      const select = html("select", { name });
      const text = (/** @type {string} */ each) => words.gloss(choices[each][0]) + (each === preset ? " · usual" : "");
      setOptions(
        select,
        values.map((each) => [each, text(each)]),
        value,
      );
      return html("label", { class: "field" }, words.gloss(label), select);
    });
  holder.replaceChildren(...(rules.adjustable ? fields : [`${words.own.title} has no house rules.`]));
  [...holder.querySelectorAll("select")].find(({ name }) => name === focused)?.focus();
}

/** @type {(holder: HTMLElement, variant: string) => string} The rule set that the menus spell. */
export function readSwitches(holder, variant) {
  return [variant, ...[...holder.querySelectorAll("select")].map(({ name, value }) => `${name}=${value}`)].join(",");
}
