// Each game's own words, and the sentences that tell what happened.

import { colorOf, KINDS, opposite } from "./pieces.js";
import { winnerOf } from "./record/game.js";

/** @import { Result } from "./record/game.js" */
/** @import { Color, Ending, PositionView } from "./types.js" */

export const ENGLISH = ["king", "queen", "rook", "bishop", "knight", "pawn"];

/**
 * @typedef {object} Vocabulary
 * @property {string} title
 * @property {string[]} pieces In the order of `KINDS`.
 * @property {Record<Color, string>} sides
 * @property {Partial<Record<Color, string>>} nativeSides
 * @property {string} check
 * @property {string} checkmate
 * @property {string} stalemate
 */

/** @type {Vocabulary} */
const CHESS = {
  title: "Chess",
  pieces: ENGLISH,
  sides: { white: "White", black: "Black" },
  nativeSides: {},
  check: "Check",
  checkmate: "Checkmate",
  stalemate: "Stalemate",
};

/** @type {Record<string, Vocabulary>} */
const VOCABULARIES = {
  chess: CHESS,
  chess960: { ...CHESS, title: "Chess960" },
  shatren: {
    ...CHESS,
    title: "Shatren",
    pieces: ["Shah", "Farthir", "Rukh", "Fil", "Ghoda", "Piyatha"],
    sides: { white: "Green", black: "Red" },
  },
  chadarangam: {
    ...CHESS,
    title: "Chadarangam",
    pieces: ["Rāju", "Mantri", "Enugu", "Śakaṭamu", "Gurramu", "Banṭu"],
    nativeSides: { white: "Tella", black: "Nalla" },
    check: "Rāju (check)",
    checkmate: "Āṭakaṭṭu (checkmate)",
    stalemate: "Āṭataṭṭu (stalemate)",
  },
};

export class Words {
  /** @param {string} variant */
  constructor(variant) {
    this.own = VOCABULARIES[variant] ?? { ...CHESS, title: variant };
  }

  /** @param {Color} color */
  side(color) {
    return this.own.sides[color];
  }

  /** @param {string} piece */
  kind(piece) {
    return this.own.pieces[KINDS.indexOf(piece.toLowerCase())];
  }

  /** @param {string} piece */
  piece(piece) {
    return `${this.side(colorOf(piece))} ${this.kind(piece)}`;
  }

  /**
   * Puts a sentence in chess's words into this game's.
   * @param {string} sentence
   */
  translate(sentence) {
    return withArticles(
      sentence
        .replace(/\b(king|queen|rook|bishop|knight|pawn)(?=s?\b)/g, (name) => this.own.pieces[ENGLISH.indexOf(name)])
        .replace(/\b(white|black)\b/gi, (name) => this.side(/white/i.test(name) ? "white" : "black")),
    );
  }

  /**
   * The same, with the familiar name beside each native one where it first comes up.
   * @param {string} sentence
   */
  gloss(sentence) {
    const seen = new Set();
    const glossed = sentence.replace(/\b(king|queen|rook|bishop|knight|pawn)(’s)?(?!\w)/g, (phrase, name) => {
      const native = this.translate(phrase);
      const isFirst = !seen.has(name) && native !== phrase;
      seen.add(name);
      return isFirst ? `${native} (${phrase})` : native;
    });
    return withArticles(glossed);
  }

  /**
   * An end that the position does not show.
   * @param {Result} result
   */
  result(result) {
    const winner = winnerOf(result);
    const [won, lost] = winner ? [this.side(winner), this.side(opposite(winner))] : [];
    if (result.reason === "resignation") return `${lost} resigned, so ${won} wins.`;
    if (result.reason === "agreement") return "The players agreed to a draw.";
    if (result.reason !== "time") return won ? `${won} won this game.` : "This game was drawn.";
    return won ? `${lost} ran out of time, so ${won} wins.` : "Time ran out, but the other side cannot win: a draw.";
  }

  /**
   * How the game ended, or else what the last move changed and whose turn it is.
   * @param {PositionView} view
   * @param {PositionView} [earlier] The position before, if it passed too quickly to be read about.
   */
  describe(view, earlier) {
    if (view.ending) return this.#ending(view.ending, view.turn);
    const news = [earlier ?? [], view].flat().flatMap((each) => [...lastingChanges(each, this.own.check)]);
    if (view.check && !view[view.turn].lostLeap) news.push(`${this.own.check}!`);
    return this.translate([...news, `${CHESS.sides[view.turn]} to move.`].join(" "));
  }

  /**
   * @param {Ending} ending
   * @param {Color} turn
   */
  #ending({ reason, winner }, turn) {
    const stuck = this.side(turn);
    const result = winner ? `${this.side(winner)} wins` : "the game is drawn";
    const sentences = {
      checkmate: `${this.own.checkmate}: ${stuck}’s king cannot escape, so ${result}.`,
      stalemate: `${this.own.stalemate}: ${stuck} is not in check but has no move, so under these rules ${result}.`,
      "dead position": `Neither side has the pieces to win, so ${result}.`,
      "fifty moves": `Each side has made fifty moves without a capture or a pawn move, so ${result}.`,
      repetition: `The same position has come up three times, so ${result}.`,
    };
    return this.translate(sentences[reason]);
  }
}

/** @param {string} sentence */
const withArticles = (sentence) => sentence.replace(/\b([Aa]) (?=[AEIOU][a-z])/g, "$1n ");

/**
 * @param {PositionView} view
 * @param {string} check
 */
function* lastingChanges(view, check) {
  const mover = CHESS.sides[opposite(view.turn)];
  if (view.last?.leap) {
    const spent = view[opposite(view.turn)].lostLeap ? ", and may not leap again" : "";
    yield `${mover}’s king leapt to ${view.last.to}${spent}.`;
  }
  if (view.last?.promotion) yield `${mover}’s pawn became a ${ENGLISH[KINDS.indexOf(view.last.promotion)]}.`;
  if (view.last?.stays) yield `There is no piece to become on ${view.last.to}, so the pawn stays a pawn for good.`;
  if (view[view.turn].lostLeap) yield `${check}: ${CHESS.sides[view.turn]}’s king may never leap again.`;
}
