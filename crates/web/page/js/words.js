// Each game's own words, and the sentences that tell what happened.

import { colorOf, KINDS, opposite } from "./pieces.js";
import { winnerOf } from "./record/game.js";

/** @import { Result } from "./record/game.js" */
/** @import { Color, Ending, PositionView, RuleSet } from "./types.js" */

/**
 * @typedef {object} Vocabulary
 * @property {string} title
 * @property {string[]} [pieces] In the order of `KINDS`, where they are not the familiar names.
 * @property {Record<Color, string>} sides
 * @property {Partial<Record<Color, string>>} nativeSides
 * @property {string} check
 * @property {string} checkmate
 * @property {string} stalemate
 */

/** @type {Vocabulary} */
const CHESS = {
  title: "Chess",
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
  shatranj: { ...CHESS, title: "Shatranj", pieces: ["Shah", "Ferz", "Rukh", "Alfil", "Faras", "Baidaq"] },
  chaturanga: { ...CHESS, title: "Chaturanga", pieces: ["Rāja", "Mantri", "Ratha", "Gaja", "Aśva", "Padāti"] },
};

/** @type {(variant: string) => Vocabulary} */
export const vocabularyOf = (variant) => VOCABULARIES[variant] ?? { ...CHESS, title: variant };

export class Words {
  #familiar;

  /** @param {RuleSet} rules */
  constructor({ variant, pieceNames }) {
    this.own = vocabularyOf(variant);
    this.#familiar = KINDS.map((kind) => pieceNames[kind]);
  }

  /** @param {Color} color */
  side(color) {
    return this.own.sides[color];
  }

  /** @param {string} piece */
  kind(piece) {
    return (this.own.pieces ?? this.#familiar)[KINDS.indexOf(piece.toLowerCase())];
  }

  /** @param {string} piece Its name in English, which tells how it moves: a Mantri may be a queen or a ferz. */
  familiar(piece) {
    return this.#familiar[KINDS.indexOf(piece.toLowerCase())];
  }

  /** @param {string} piece Whether its name here needs the familiar one beside it. */
  isForeign(piece) {
    return this.kind(piece).toLowerCase() !== this.familiar(piece);
  }

  /** @param {string} piece */
  piece(piece) {
    return `${this.side(colorOf(piece))} ${this.kind(piece)}`;
  }

  /**
   * Puts a sentence with the familiar names into this game's words.
   * @param {string} sentence
   */
  translate(sentence) {
    return this.#rename(sentence, "(?=s?\\b)()", (kind) => this.kind(kind)).replace(/\b(white|black)\b/gi, (name) =>
      this.side(/white/i.test(name) ? "white" : "black"),
    );
  }

  /**
   * The same, with the familiar name beside each native one where it first comes up.
   * @param {string} sentence
   */
  gloss(sentence) {
    const seen = new Set();
    return this.#rename(sentence, "(’s|)(?!\\w)", (kind, ending) => {
      const isFirst = !seen.has(kind) && this.isForeign(kind);
      seen.add(kind);
      return this.kind(kind) + ending + (isFirst ? ` (${this.familiar(kind)}${ending})` : "");
    });
  }

  /**
   * Replaces each familiar name, and suits any “a” or “an” to the new one.
   * @param {string} sentence
   * @param {string} after A pattern for what follows a name. It captures the name's ending.
   * @param {(kind: string, ending: string) => string} nameOf
   */
  #rename(sentence, after, nameOf) {
    const pattern = new RegExp(`\\b(?:([Aa])n? )?(${this.#familiar.join("|")})${after}`, "g");
    return sentence.replace(pattern, (_, article, familiar, ending) => {
      const name = nameOf(KINDS[this.#familiar.indexOf(familiar)], ending);
      return article ? `${article}${/^[aeiou]/i.test(name) ? "n" : ""} ${name}` : name;
    });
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
    const news = [earlier ?? [], view].flat().flatMap((each) => [...lastingChanges(each, this)]);
    if (view.check && !view[view.turn].lostLeap) news.push(`${this.own.check}!`);
    if (view.lastChance)
      news.push(`${CHESS.sides[view.turn]}’s king is bare, and loses unless it takes the last man now.`);
    return this.translate([...news, `${CHESS.sides[view.turn]} to move.`].join(" "));
  }

  /**
   * @param {Ending} ending
   * @param {Color} turn
   */
  #ending({ reason, winner }, turn) {
    const stuck = this.side(turn);
    const result = winner ? `${this.side(winner)} wins` : "the game is drawn";
    const quiet = `Each side has made ${reason} without a capture or a pawn move, so ${result}.`;
    const sentences = {
      checkmate: `${this.own.checkmate}: ${stuck}’s king cannot escape, so ${result}.`,
      stalemate: `${this.own.stalemate}: ${stuck} is not in check but has no move, so under these rules ${result}.`,
      "bare king": winner
        ? `Bare king: ${this.side(opposite(winner))} has no other man left, so ${result}.`
        : `Bare king: one side has no other man left, so under these rules ${result}.`,
      "dead position": `Neither side has the pieces to win, so ${result}.`,
      "fifty moves": quiet,
      "seventy moves": quiet,
      repetition: `The same position has come up three times, so ${result}.`,
    };
    return this.translate(sentences[reason]);
  }
}

/** @type {(view: PositionView, words: Words) => Generator<string>} */
function* lastingChanges(view, words) {
  const mover = CHESS.sides[opposite(view.turn)];
  if (view.last?.leap) {
    const spent = view[opposite(view.turn)].lostLeap ? ", and may not leap again" : "";
    yield `${mover}’s king leapt to ${view.last.to}${spent}.`;
  }
  if (view.last?.promotion) yield `${mover}’s pawn became a ${words.familiar(view.last.promotion)}.`;
  if (view.last?.stays) yield `There is no piece to become on ${view.last.to}, so the pawn stays a pawn for good.`;
  if (view[view.turn].lostLeap) yield `${words.own.check}: ${CHESS.sides[view.turn]}’s king may never leap again.`;
}
