// The variant menu, the house rules, and a few sentences on how the chosen game differs from chess.

import { find, html, part, setOptions } from "./dom.js";
import { drawing, KINDS, pieceOf } from "./pieces.js";
import { changeDetector } from "./task.js";
import { ENGLISH, Words } from "./words.js";

/** @import { Session } from "./session.js" */
/** @import { RuleSet } from "./types.js" */

/**
 * For each switch its label, and for each of its values a label and the rule as a sentence.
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
      "en-passant": ["Two, with en passant", "A pawn may move two squares at first, and can be captured en passant."],
    },
  ],
  Promotion: [
    "Promotion",
    {
      any: ["Free choice", "On the last rank a pawn becomes a queen, rook, bishop or knight."],
      file: ["The file’s piece", "On the last rank a pawn becomes the piece that starts on that file."],
      "file-if-captured": [
        "The file’s piece, if captured",
        "On the last rank a pawn becomes the piece that starts on that file, if its side has lost one.",
      ],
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
      draw: ["A draw", "a player who is not in check but has no move draws."],
      win: ["A win", "a player who is not in check but has no move loses."],
    },
  ],
};

/** @type {(rules: RuleSet, name: string) => string} */
const setting = (rules, name) => rules.switches.find((entry) => entry.name === name)?.value ?? "";

/** @param {RuleSet} rules */
export const hasLeaps = (rules) => setting(rules, "KingLeap") !== "none";

/** @type {(session: Session, choose: (rules: string) => unknown) => void} */
export function setUpRules(session, choose) {
  const menu = find("variant", HTMLSelectElement);
  menu.addEventListener("change", () => choose(menu.value));
  part("switches").addEventListener("change", () => {
    const switches = [...part("switches").querySelectorAll("select")].map(({ name, value }) => `${name}=${value}`);
    choose([session.rules.variant, ...switches].join(","));
  });
  const changed = changeDetector();
  session.watch(() => {
    const { rules, words } = session;
    if (!changed(rules.text)) return;
    document.body.dataset.variant = rules.variant;
    document.title = `${words.own.title} · Ettu`;
    setOptions(
      menu,
      rules.variants.map((name) => [name, new Words(name).own.title]),
      rules.variant,
    );
    part("rules-title").textContent = words.own.title + (rules.text === rules.variant ? "" : ", with house rules");
    part("glossary").replaceChildren(...KINDS.map((kind, index) => glossaryEntry(kind, words, ENGLISH[index])));
    part("rules").replaceChildren(...sentences(rules, words).map((text) => html("li", {}, words.translate(text))));
    showSwitches(rules, words);
  });
}

/** @type {(kind: string, words: Words, english: string) => HTMLElement} */
function glossaryEntry(kind, words, english) {
  const gloss = words.kind(kind) === english ? "" : english;
  const names = html("span", {}, html("b", {}, words.kind(kind)), html("small", {}, gloss));
  return html("li", {}, drawing(pieceOf("white", kind)), names);
}

/** @type {(rules: RuleSet, words: Words) => string[]} */
function sentences(rules, words) {
  const rule = (/** @type {string} */ name) => SWITCHES[name][1][setting(rules, name)][1];
  const byFile = setting(rules, "Promotion") !== "any";
  const canFail = setting(rules, "Promotion") === "file-if-captured" || setting(rules, "KingFile") === "none";
  const promotion = [
    rule("Promotion"),
    byFile && rule("KingFile"),
    byFile && canFail && rule("Unpromotable"),
    byFile && "The board’s border shows what it would be now.",
  ];
  return [
    `${words.own.checkmate} wins. ${rules.castling ? "The king may castle." : "Pieces move as in chess, without castling."}`,
    rule("KingLeap") && `${rule("KingLeap")} A blue badge shows that it still may.`,
    rule("DoubleStep"),
    promotion.filter(Boolean).join(" "),
    `${words.own.stalemate}: ${rule("Stalemate")}`,
  ].filter(Boolean);
}

/** @type {(rules: RuleSet, words: Words) => void} */
function showSwitches(rules, words) {
  const focused = document.activeElement?.getAttribute("name");
  const fields = rules.switches.map(({ name, value, preset, values }) => {
    const [label, choices] = SWITCHES[name];
    const select = html("select", { name });
    const text = (/** @type {string} */ each) =>
      words.translate(choices[each][0]) + (each === preset ? " (usual)" : "");
    setOptions(
      select,
      values.map((each) => [each, text(each)]),
      value,
    );
    return html("label", { class: "field" }, words.translate(label), select);
  });
  part("switches").replaceChildren(...(rules.adjustable ? fields : [`${words.own.title} has no house rules.`]));
  [...part("switches").querySelectorAll("select")].find(({ name }) => name === focused)?.focus();
}
