// The position editor. The set-up is a record like any other, so it is stored and can be undone.

import * as api from "./api.js";
import { wording } from "./desk.js";
import { button, find, html, onClick, part, setOptions, setText } from "./dom.js";
import { carried, readDraft, wellFormed, writeDraft } from "./draft.js";
import { FILES } from "./geometry.js";
import { COLORS, colorOf, drawing, KINDS, pieceOf } from "./pieces.js";
import { hasLeaps } from "./rule-texts.js";
import { changeDetector, messageOf, Task } from "./task.js";

/** @import { Scene } from "./board.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Session } from "./session.js" */

const EMPTY = { pieces: {}, passant: "-", quiet: "0", number: "1" };
const HAND = "move";
const ERASER = "erase";
const DRAGGED_PIECE = "application/x-ettu-piece";

export class Editor {
  /** A piece, `HAND` or `ERASER`. */
  #tool = HAND;
  #turn = find("editor-turn", HTMLSelectElement);
  #passant = find("editor-passant", HTMLSelectElement);
  #quiet = find("editor-quiet", HTMLInputElement);
  #number = find("editor-number", HTMLInputElement);
  /** @type {string[]} The letters of the FEN's third field that have a box. */
  #letters = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const fields = { turn: this.#turn, passant: this.#passant, quiet: this.#quiet, number: this.#number };
    for (const [name, input] of Object.entries(fields)) {
      input.addEventListener("change", () => {
        const value = input instanceof HTMLInputElement ? String(input.valueAsNumber) : input.value;
        if (input.reportValidity()) this.#edit(() => ({ [name]: value }));
      });
    }
    onClick("editor-start", () => this.load(undefined).catch((error) => session.complain(error)));
    onClick("editor-clear", () =>
      this.#edit(({ rights }) => ({ ...EMPTY, rights: session.rules.castling ? "" : rights })),
    );
    this.#acceptDrops();

    const checking = new Task(session);
    const [opened, changed] = [changeDetector(), changeDetector()];
    session.watch(() => {
      const { entry, game, mode } = session;
      if (opened(entry, game.rules)) this.#drawPalette();
      if (changed(game) && mode === "edit") this.#showFields();
      if (mode === "edit") checking.ensure([game], (signal) => this.#check(signal));
      else checking.cancel();
      for (const tool of part("palette").querySelectorAll("button"))
        tool.ariaPressed = String(tool.value === this.#tool);
    });
  }

  /**
   * Returns what the engine had to drop from the FEN. One that is no position is loaded as it is, to be repaired.
   * @param {string | undefined} fen The start position if missing.
   */
  load(fen) {
    const { session } = this;
    return session.enqueue(async () => {
      const { rules } = session.game;
      const read = await api.position({ rules, fen, moves: [] }).catch((error) => {
        const draft = error instanceof api.Refusal && wellFormed(fen ?? "");
        if (!draft) throw error;
        return { fen: draft, warnings: [] };
      });
      if (session.mode === "edit") await session.commit("set-up", { ...session.game, fen: read.fen });
      return wording(read.warnings);
    });
  }

  /** Whether the set-up has the numbers that the fields show. If one cannot be had, this says so. */
  acceptsFields() {
    const wrong = this.session.mode === "edit" && [this.#number, this.#quiet].find((input) => !input.reportValidity());
    if (!wrong) return true;
    const name = wrong === this.#number ? "The move number" : "The number of quiet plies";
    return this.session.complain(`${name} must be a whole number from ${wrong.min} to ${wrong.max}.`);
  }

  /** @param {string} text */
  setRules(text) {
    const { session } = this;
    return session.enqueue(async () => {
      const rules = await session.views.rules(text);
      const fen = carried(session.game.fen, session.rules, rules);
      await session.commit("change of rules", { ...session.game, rules: rules.text, fen });
    });
  }

  /** @returns {Scene} */
  scene() {
    const { words, rules, bottom, game } = this.session;
    const { pieces, rights } = readDraft(game.fen);
    const mayLeap = hasLeaps(rules) ? { white: rights.includes("K"), black: rights.includes("k") } : null;
    return { pieces, bottom, words, mayLeap, legal: [], movable: this.#tool === HAND ? COLORS : [] };
  }

  /**
   * Uses the chosen tool on a square. Returns false for the hand, which moves pieces instead.
   * @param {string} square
   */
  paint(square) {
    const tool = this.#tool;
    if (tool === HAND) return false;
    this.#edit(({ pieces: { [square]: old, ...others } }) => ({
      pieces: tool === ERASER || tool === old ? others : { ...others, [square]: tool },
    }));
    return true;
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  move(from, to) {
    return this.#edit(({ pieces: { [from]: piece, ...others } }) => ({
      pieces: to && piece ? { ...others, [to]: piece } : others,
    }));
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
      const piece = dataTransfer?.getData(DRAGGED_PIECE);
      if (square && piece) this.#edit(({ pieces }) => ({ pieces: { ...pieces, [square]: piece } }));
    });
  }

  /** @param {(draft: Draft) => Partial<Draft>} change */
  #edit(change) {
    const { session } = this;
    return session.act(async () => {
      if (session.mode !== "edit") return;
      const draft = readDraft(session.game.fen);
      const fen = writeDraft({ ...draft, ...change(draft) });
      if (fen !== session.game.fen) await session.commit("set-up", { ...session.game, fen });
    });
  }

  /**
   * Says what stands between the set-up and a position, and what would be dropped from it.
   * @param {AbortSignal} signal
   */
  async #check(signal) {
    const { game, words } = this.session;
    let note = "";
    try {
      note = wording((await api.position({ rules: game.rules, fen: game.fen, moves: [] })).warnings);
    } catch (error) {
      if (error instanceof api.Unreachable) throw error;
      note = messageOf(error);
    }
    if (!signal.aborted) setText("editor-note", words.translate(note));
  }

  #drawPalette() {
    const { session } = this;
    const { words } = session;
    /** @type {(value: string, title: string, face: Node | string) => HTMLElement} */
    const tool = (value, title, face) => {
      const pick = () => {
        this.#tool = value;
        session.tell("");
      };
      return button({ value, title, "aria-label": title, draggable: String(face instanceof Node) }, pick, face);
    };
    const pieces = COLORS.flatMap((color) => KINDS.map((kind) => pieceOf(color, kind)));
    part("palette").replaceChildren(
      ...pieces.map((piece) => tool(piece, words.piece(piece), drawing(colorOf(piece), words.familiar(piece)))),
      tool(HAND, "Move pieces", "Move pieces"),
      tool(ERASER, "Erase pieces", "Erase pieces"),
    );
    this.#tool = HAND;
    this.#letters = [];
    part("editor-rights").replaceChildren();
  }

  #showFields() {
    const { words, rules, game } = this.session;
    const { turn, rights, passant, quiet, number } = readDraft(game.fen);
    setOptions(
      this.#turn,
      COLORS.map((color) => [color[0], words.side(color)]),
      turn,
    );
    const hasPassant = rules.switches.some(({ value }) => value === "en-passant");
    const squares = new Set(["-", ...(hasPassant ? FILES.map((file) => file + (turn === "w" ? 6 : 3)) : []), passant]);
    setOptions(
      this.#passant,
      [...squares].map((square) => [square, square === "-" ? "None" : square]),
      passant,
    );
    part("editor-passant-field").hidden = squares.size === 1;
    [this.#quiet.value, this.#number.value] = [quiet, number];

    // A right that the rules lack, or one named by its rook's file, has a box for as long as this set-up is open.
    const usual = rules.castling ? "KQkq" : hasLeaps(rules) ? "Kk" : "";
    const added = [...new Set(usual + rights)].filter((letter) => !this.#letters.includes(letter));
    this.#letters.push(...added);
    part("editor-rights").append(...added.map((letter) => this.#rightBox(letter)));
    for (const box of part("editor-rights").querySelectorAll("input")) box.checked = rights.includes(box.value);
  }

  /** @param {string} letter */
  #rightBox(letter) {
    const { words, rules } = this.session;
    const box = html("input", { type: "checkbox", value: letter });
    box.addEventListener("change", () =>
      this.#edit(({ rights }) => ({
        rights: this.#letters.filter((each) => rights.includes(each) !== (each === letter)).join(""),
      })),
    );
    const kind = letter.toLowerCase();
    const castling = { k: "castle short", q: "castle long" }[kind] ?? `castle with the ${kind}-file rook`;
    return html("label", {}, box, `${words.side(colorOf(letter))} may ${rules.castling ? castling : "leap"}`);
  }
}
