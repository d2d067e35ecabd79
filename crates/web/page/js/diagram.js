// A position as an SVG picture, for a file, a worksheet and the manual. It needs no browser and no style sheet, and
// holds no text of a user's.

import { readDraft } from "./draft.js";
import { FILES, place, RANKS } from "./geometry.js";
import { colorOf } from "./pieces.js";
import { hasLeaps } from "./rule-texts.js";

/** @import { Color, MoveView, RuleSet } from "./types.js" */

/**
 * @typedef {object} Subject
 * @property {RuleSet} rules
 * @property {string} fen It need not be a legal position.
 * @property {Color} bottom
 * @property {MoveView[]} [moves] Their squares are marked.
 */

const INK = "#26211d";
const BLUE = "#1763c6";
const PAINT = {
  white: `fill="#fffdf7" stroke="${INK}" color="${INK}"`,
  black: 'fill="#37322f" stroke="#12100e" color="#d9d2c7"',
};

// Light enough to print in grey. A square is 100 wide.
const BOARD = `<path d="M-50-50h900v900H-50z" fill="#fff"/>
<path d="M0 0h800v800H0z" fill="#f7eeda"/>
<path d="M100 50h700M0 150h700M100 250h700M0 350h700M100 450h700M0 550h700M100 650h700M0 750h700"
  stroke="#c7a87f" stroke-width="100" stroke-dasharray="100"/>
<path d="M0 0h800v800H0z" fill="none" stroke="${INK}" stroke-width="4"/>`;
const BADGE = `<circle class="may-leap" cx="82" cy="18" r="18" fill="${BLUE}" stroke="#fff"/>
<use xlink:href="#piece-knight" fill="#fff" color="#fff" transform="matrix(.28 0 0 .28 68 3)"/>`;
const STEP = `<circle cx="50" cy="50" r="13" fill="${INK}" opacity=".5"/>`;
const LEAP = `<path d="M50 28l22 22-22 22-22-22z" fill="${BLUE}"/>`;

/**
 * @param {Subject} subject
 * @param {string} [drawings] The text of pieces.svg. Within the page, which has them, a picture needs no copy.
 */
export function diagram({ rules, fen, bottom, moves = [] }, drawings = "") {
  const { pieces, rights, turn } = readDraft(fen);
  /** @type {(square: string, shape: string) => string} */
  const on = (square, shape) => {
    const [column, row] = place(square, bottom);
    return `<g transform="translate(${column * 100} ${row * 100})">${shape}</g>`;
  };
  const men = Object.entries(pieces).map(([square, piece]) => {
    const kind = piece.toLowerCase();
    const badge = kind === "k" && hasLeaps(rules) && rights.includes(piece) ? BADGE : "";
    return on(square, `<use xlink:href="#piece-${rules.pieceNames[kind]}" ${PAINT[colorOf(piece)]}/>${badge}`);
  });
  const mover = turn === "b" ? "black" : "white";
  const body = [
    ...men,
    ...moves.map(({ to, leap }) => on(to, leap ? LEAP : STEP)),
    `<circle class="to-move" cx="826" cy="${mover === bottom ? 780 : 20}" r="16" ${PAINT[mover]}/>`,
  ].join("\n");
  // Many drawing programs know `href` only in its older form.
  return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
  viewBox="-50 -50 900 900" width="320" height="320">
${definitions(drawings, body)}
${BOARD}
<g fill="${INK}" font-family="sans-serif" font-size="34" text-anchor="middle">${coordinates(bottom)}</g>
<g stroke-width="3" stroke-linecap="round" stroke-linejoin="round">
${body}
</g>
</svg>
`;
}

/** @param {Color} bottom */
function coordinates(bottom) {
  const labels = FILES.map((file, index) => {
    const [x, y] = place(file + RANKS[index], bottom).map((each) => each * 100 + 50);
    return `<text x="${x}" y="838">${file}</text><text x="-26" y="${y + 12}">${RANKS[index]}</text>`;
  });
  return labels.join("");
}

/** @type {(drawings: string, body: string) => string} Those that `body` uses. */
function definitions(drawings, body) {
  const [all = ""] = /<defs>.*<\/defs>/s.exec(drawings) ?? [];
  const used = all.replace(/\s*<g id="(piece-\w+)">.*?<\/g>/gs, (drawing, id) => (body.includes(id) ? drawing : ""));
  return used.replaceAll(" href=", " xlink:href=");
}
