// The position editor. It only writes a FEN; the server judges whether that is a position.

import * as api from "./api.js";
import { button, find, html, onClick, part, setOptions } from "./dom.js";
import { FILES, RANKS } from "./geometry.js";
import { playAs } from "./opponent.js";
import { COLORS, colorOf, drawing, KINDS, pieceOf } from "./pieces.js";
import { hasLeaps } from "./rules-panel.js";
import { changeDetector } from "./task.js";

/** @import { Scene } from "./board.js" */
/** @import { Session } from "./session.js" */
/** @import { Color, Placement, PositionView } from "./types.js" */

const HAND = "move";
const ERASER = "erase";
const DRAGGED_PIECE = "application/x-ettu-piece";

export class Editor {
  /** @type {Placement} */
  #pieces = {};
  /** @type {Color} */
  #turn = "white";
  /** @type {Set<string>} Letters of the FEN's third field. */
  #rights = new Set();
  /** A piece, `HAND` or `ERASER`. */
  #tool = HAND;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const turn = find("editor-turn", HTMLSelectElement);
    turn.addEventListener("change", () => this.#edit(() => (this.#turn = /** @type {Color} */ (turn.value))));
    onClick("editor-start", () => this.load(undefined));
    onClick("editor-clear", () => this.#edit(() => (this.#pieces = {})));
    onClick("editor-analyse", () => session.start(this.#line(), { mode: "analyse" }));
    onClick("editor-play", () => session.start(this.#line(), playAs(session, this.#turn)));

    this.#acceptDrops();

    const modeChanged = changeDetector();
    const rulesChanged = changeDetector();
    session.watch(() => {
      if (modeChanged(session.settings.mode)) this.#copy(session.view);
      if (rulesChanged(session.rules.text)) this.#drawTools();
      setOptions(
        turn,
        COLORS.map((color) => [color, session.words.side(color)]),
        this.#turn,
      );
      for (const tool of part("palette").querySelectorAll("button"))
        tool.ariaPressed = String(tool.value === this.#tool);
      for (const box of part("editor-rights").querySelectorAll("input")) box.checked = this.#rights.has(box.value);
    });
  }

  /** @param {string | undefined} fen The start position if missing. */
  async load(fen) {
    const view = await api.position({ rules: this.session.rules.text, fen, moves: [] });
    this.#edit(() => this.#copy(view));
  }

  /** @returns {Scene} */
  scene() {
    const { words, rules, settings } = this.session;
    const mayLeap = hasLeaps(rules) ? { white: this.#rights.has("K"), black: this.#rights.has("k") } : null;
    return { pieces: { ...this.#pieces }, bottom: settings.bottom, words, mayLeap, legal: [] };
  }

  fen() {
    const rows = RANKS.map((rank) => FILES.map((file) => this.#pieces[file + rank] ?? "1").join(""));
    const placement = rows.join("/").replace(/1+/g, (gap) => String(gap.length));
    const rights = this.#possibleRights().filter((letter) => this.#rights.has(letter));
    return `${placement} ${this.#turn[0]} ${rights.join("") || "-"} - 0 1`;
  }

  /**
   * Uses the chosen tool on a square. Returns false for the hand, which moves pieces instead.
   * @param {string} square
   */
  paint(square) {
    if (this.#tool === HAND) return false;
    this.#edit(() => {
      if (this.#tool === ERASER || this.#tool === this.#pieces[square]) delete this.#pieces[square];
      else this.#pieces[square] = this.#tool;
    });
    return true;
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  move(from, to) {
    this.#edit(() => {
      if (to) this.#pieces[to] = this.#pieces[from];
      delete this.#pieces[from];
    });
  }

  /** Lets a piece be dragged from the palette to a square. */
  #acceptDrops() {
    part("palette").addEventListener("dragstart", ({ target, dataTransfer }) => {
      if (target instanceof HTMLButtonElement) dataTransfer?.setData(DRAGGED_PIECE, target.value);
    });
    part("squares").addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes(DRAGGED_PIECE)) event.preventDefault();
    });
    part("squares").addEventListener("drop", ({ target, dataTransfer }) => {
      const square = target instanceof Element && target.closest("button")?.dataset.square;
      if (square && dataTransfer) this.#edit(() => (this.#pieces[square] = dataTransfer.getData(DRAGGED_PIECE)));
    });
  }

  /** @param {() => unknown} change */
  #edit(change) {
    change();
    this.session.complain("");
  }

  #line() {
    return { rules: this.session.rules.text, fen: this.fen(), moves: [] };
  }

  /** @param {PositionView} view */
  #copy({ pieces, turn, fen }) {
    this.#pieces = { ...pieces };
    this.#turn = turn;
    this.#rights = new Set(fen.split(" ")[2]);
    this.#tool = HAND;
  }

  #possibleRights() {
    const { rules } = this.session;
    return [...(rules.castling ? "KQkq" : hasLeaps(rules) ? "Kk" : "")];
  }

  #drawTools() {
    const { words } = this.session;
    const tool = (/** @type {string} */ value, /** @type {string} */ title, /** @type {Node | string} */ face) =>
      button(
        { value, title, "aria-label": title, draggable: String(face instanceof Node) },
        () => this.#edit(() => (this.#tool = value)),
        face,
      );
    const pieces = COLORS.flatMap((color) => KINDS.map((kind) => pieceOf(color, kind)));
    part("palette").replaceChildren(
      ...pieces.map((piece) => tool(piece, words.piece(piece), drawing(piece))),
      tool(HAND, "Move pieces", "Move pieces"),
      tool(ERASER, "Erase pieces", "Erase pieces"),
    );
    part("editor-rights").replaceChildren(...this.#possibleRights().map((letter) => this.#rightBox(letter)));
  }

  /** @param {string} letter */
  #rightBox(letter) {
    const { words, rules } = this.session;
    const box = html("input", { type: "checkbox", value: letter });
    box.addEventListener("change", () => this.#edit(() => this.#rights.delete(letter) || this.#rights.add(letter)));
    const deed = rules.castling ? `castle ${letter.toLowerCase() === "k" ? "short" : "long"}` : "leap";
    return html("label", {}, box, `${words.side(colorOf(letter))}’s ${words.kind("k")} may ${deed}`);
  }
}
