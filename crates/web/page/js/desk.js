// Which game is on the board: starting, importing, setting up, renaming and deleting. None of it overwrites a game.

import { Entry } from "./record/entry.js";
import { begin, blank, promote, withTag } from "./record/game.js";
import { fromSheet, ownTags } from "./record/sheet.js";

/** @import { Terms } from "./record/game.js" */
/** @import { Outlook, Session } from "./session.js" */
/** @import { Line, Sheet, Warning } from "./types.js" */

/** @type {Terms} */
export const NEWCOMER = { engine: "black", level: 3, control: null };

/** @param {Warning[]} warnings */
export const wording = (warnings = []) => warnings.map(({ text }) => text).join(" ");

/** Every method rejects if it fails, so that the failure can be shown beside its cause. */
export class Desk {
  /** @type {{entry: Entry, from: Entry, outlook: Outlook} | undefined} The way back from a visit to or from the editor. */
  #visit;
  /** @type {Entry[]} */
  deleted = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.library = session.library;
  }

  /**
   * Starts a game, which is stored from its first move.
   * @param {string} rules
   * @param {string | undefined} fen
   * @param {Terms} terms
   */
  start(rules, fen, terms) {
    return this.session.enqueue(async () => {
      const view = await this.#position({ rules, fen, moves: [] });
      if (view.ending) throw new Error(`Nothing is left to play here. ${this.session.words.describe(view)}`);
      const { text } = await this.session.views.rules(rules);
      await this.session.open(new Entry(begin(text, view.fen, terms)), {}, wording(view.warnings));
    });
  }

  /**
   * Asks afresh, since Chess960 has a new start each time. The editor is strict about its own position.
   * @param {Line} line
   */
  async #position(line) {
    const view = await this.session.api.position(line);
    if (this.session.mode === "edit") refuseImpossible(view.warnings);
    return view;
  }

  /** @param {Line} line A link's or a pasted position, to analyse. */
  study(line) {
    return this.session.enqueue(async () => this.#adopt(await this.session.api.sheet(line), "study"));
  }

  /** @param {Sheet} sheet */
  import(sheet) {
    return this.session.enqueue(() => this.#adopt(sheet, kindOf(sheet)));
  }

  /** @type {(sheet: Sheet, kind: "game" | "study") => Promise<void>} */
  #adopt = async (sheet, kind) => {
    const { session } = this;
    const game = fromSheet(sheet, kind);
    const { start } = await session.views.rules(game.rules);
    const isBare = kind === "study" && game.fen === start && ownTags(sheet).length + sheet.moves.length === 0;
    const entry = isBare ? new Entry(game) : await this.library.entryFor(game);
    await session.open(entry, { bottom: session.bottom }, wording(sheet.warnings));
    if (entry.stamps.length === 0 && !isBare) session.keep();
  };

  /** @param {Sheet[]} sheets Filed without being opened. */
  file(sheets) {
    return this.session.enqueue(async () => {
      const games = sheets.map((sheet) => fromSheet(sheet, kindOf(sheet)));
      const entries = await Promise.all(games.map((game) => this.library.entryFor(game)));
      const fresh = new Map(entries.filter(({ stamps }) => stamps.length === 0).map((entry) => [entry.id, entry]));
      await this.library.save(...fresh.values());
      return fresh.size;
    });
  }

  /** Makes the line on the board the main one: in a copy, if the game was played. */
  promote() {
    const { session } = this;
    return session.enqueue(async () => {
      const { game, node, bottom } = session;
      if (node.isPlayed) return;
      const study = promote(
        game,
        node.path().map(({ move }) => move),
      );
      if (game.kind === "study") return session.commit("promotion", study);
      const notice = "This is a copy with that line as its main one. The game as it was played is under Games.";
      await session.open(new Entry(study), { at: node.id, bottom }, notice);
      session.keep();
    });
  }

  /** Opens the position on the board in the editor. */
  edit() {
    const { session } = this;
    return session.enqueue(async () => {
      if (session.mode === "edit" || (await this.#goBack())) return;
      await this.#visitFrom(new Entry(blank("setup", session.game.rules, session.view.fen)));
    });
  }

  analyse() {
    const { session } = this;
    return session.enqueue(async () => {
      if (session.mode !== "edit") return session.look({ mode: "analyse" });
      if (await this.#goBack()) return session.look({ mode: "analyse" });
      const { rules, fen } = session.game;
      const view = await this.#position({ rules, fen, moves: [] });
      await this.#visitFrom(new Entry(blank("study", rules, view.fen)), wording(view.warnings));
    });
  }

  /** Returns to the game being played, or false if there is none. */
  play() {
    const { session } = this;
    return session.enqueue(async () => {
      if (session.mode === "edit") await this.#goBack();
      if (session.game.terms) await session.look({ mode: "play", at: session.tree.end.id });
      return Boolean(session.game.terms);
    });
  }

  /** @param {Entry} entry */
  async #visitFrom(entry, notice = "") {
    const { entry: from, node, mode, bottom } = this.session;
    await this.session.open(entry, { bottom }, notice);
    this.#visit = { entry, from, outlook: { at: node.id, mode, bottom } };
  }

  /** A visit that changed nothing leaves nothing behind. */
  async #goBack() {
    const visit = this.#visit;
    if (visit?.entry !== this.session.entry || visit.entry.stamps.length > 0 || visit.from.isDeleted) return false;
    const from = visit.from.stamps.length > 0 ? await this.library.open(visit.from.id) : visit.from;
    if (from) await this.session.open(from, visit.outlook);
    return Boolean(from);
  }

  /** @param {string} id */
  open(id) {
    return this.session.enqueue(async () => {
      const entry = await this.#find(id);
      if (entry !== this.session.entry) await this.session.open(entry);
    });
  }

  /** @param {string} id The open game's too, of which another tab may have stored a later version. */
  async #find(id) {
    const [open, entry] = [this.session.entry, await this.library.open(id)];
    if (id === open.id && (!entry || entry.stamps.at(-1) === open.stamps.at(-1))) return open;
    if (!entry) throw new Error("That game has been deleted.");
    return entry;
  }

  /**
   * @param {string} id
   * @param {string} title
   */
  rename(id, title) {
    return this.session.enqueue(async () => {
      const entry = await this.#find(id);
      const game = withTag(entry.game, "Title", title.trim());
      if (entry === this.session.entry) return this.session.commit("new name", game);
      entry.change(game, "new name", -1);
      await this.library.save(entry);
    });
  }

  /** @param {string} id */
  delete(id) {
    const { session } = this;
    return session.enqueue(async () => {
      const entry = await this.#find(id);
      if (id === session.entry.id) {
        const { rules } = entry.game;
        const { fen } = await session.api.position({ rules, moves: [] });
        const level = entry.game.terms?.level ?? NEWCOMER.level;
        await session.open(new Entry(begin(rules, fen, { ...NEWCOMER, level })));
      }
      await this.library.remove(entry);
      this.deleted.push(entry);
    });
  }

  undelete() {
    return this.session.enqueue(async () => {
      const entry = this.deleted.pop();
      if (entry) await this.library.restore(entry);
    });
  }
}

/** @param {Sheet} sheet */
const kindOf = ({ moves, tags }) =>
  moves.length > 0 || tags.some(([name, value]) => name === "Result" && value !== "*") ? "game" : "study";

/** @param {Warning[]} warnings */
export function refuseImpossible(warnings) {
  const impossible = warnings.filter(({ kind }) => kind === "pawn");
  if (impossible.length > 0) throw new Error(wording(impossible));
}
