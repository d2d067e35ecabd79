// Which game is on the board: starting, importing, setting up, renaming and deleting. None of it overwrites a game.

import { entryOf, entryOfGame, isBackup } from "./record/backup.js";
import { Entry } from "./record/entry.js";
import { begin, blank, explore, promote, START, withNames } from "./record/game.js";
import { fromSheet, ownTags } from "./record/sheet.js";
import { messageOf, Task } from "./task.js";

/** @import { Game, Terms } from "./record/game.js" */
/** @import { Outlook, Session } from "./session.js" */
/** @import { Line, Sheet, Warning } from "./types.js" */

/** @typedef {{entry: Entry, from: Entry, outlook: Outlook}} Visit A game that is not stored, and the way back. */

/** @type {Terms} */
export const NEWCOMER = { engine: "black", level: 3, control: null };

const DELETED = "That game has been deleted.";

/** @param {Warning[]} warnings */
export const wording = (warnings = []) => warnings.map(({ text }) => text).join(" ");

/** Every method rejects if it fails, so that the failure can be shown beside its cause. */
export class Desk {
  /** @type {Visit | undefined} To or from the editor. */
  #visit;
  /** @type {Visit | undefined} To a puzzle, from the latest game that was played here. */
  #puzzleVisit;
  /** @type {Entry[][]} Each deletion's games. */
  deleted = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.library = session.library;
    const leaving = new Task(session);
    session.watch(() => {
      const { entry } = session;
      if (entry.isDeleted) leaving.ensure([entry], () => session.enqueue(() => this.#leaveDeleted()));
      else leaving.cancel();
    });
  }

  /**
   * Starts a game, which is stored from its first move.
   * @param {string} rules
   * @param {string | undefined} fen
   * @param {Terms} terms
   * @param {Record<string, string>} names The game's and the people's, by their tags.
   */
  start(rules, fen, terms, names = {}, notice = "") {
    return this.session.enqueue(async () => {
      const view = await this.#position({ rules, fen, moves: [] });
      if (view.ending) throw new Error(`Nothing is left to play here. ${this.session.words.describe(view)}`);
      const { text } = await this.session.views.rules(rules);
      await this.session.open(
        new Entry(withNames(begin(text, view.fen, terms), names)),
        {},
        notice || wording(view.warnings),
      );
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
    const { session } = this;
    return session.enqueue(async () => {
      const sheet = await session.api.sheet(line);
      const incoming = entryOfGame(fromSheet(sheet, "study"));
      const { entry, isUnsaved } = await this.#place(incoming, sheet);
      // It may have been here before, and have been changed since.
      const [game, at] = explore(entry.game, START, incoming.game.played);
      const hasGrown = game !== entry.game;
      if (hasGrown) entry.change(game, "move", -1);
      await session.open(entry, { at, bottom: session.bottom }, wording(sheet.warnings));
      if (isUnsaved || hasGrown) session.keep();
    });
  }

  /** @param {Sheet} sheet A look at it must not set a game in play going. */
  import(sheet) {
    const { session } = this;
    return session.enqueue(async () => {
      const { entry, isUnsaved } = await this.#place(entryOf(sheet), sheet);
      await session.open(entry, { mode: "analyse", bottom: session.bottom }, wording(sheet.warnings));
      if (isUnsaved) session.keep();
    });
  }

  /** @type {(incoming: Entry, sheet: Sheet) => Promise<{entry: Entry, isUnsaved: boolean}>} */
  #place = async (incoming, sheet) => {
    const { game } = incoming;
    const { start } = await this.session.views.rules(game.rules);
    const isBare = game.kind === "study" && game.fen === start && ownTags(sheet).length + sheet.moves.length === 0;
    // The bare start is not worth storing.
    if (isBare) return { entry: new Entry(game), isUnsaved: false };
    const { entry, status } = await this.library.place(incoming);
    return { entry, isUnsaved: status !== "known" };
  };

  /** @param {{sheet?: Sheet, error?: string}[]} read Filed in this order, without being opened. */
  file(read) {
    return this.session.enqueue(async () => {
      const tally = { new: 0, known: 0, grown: 0, errors: /** @type {string[]} */ ([]) };
      /** @type {Map<string, Entry>} */
      const unsaved = new Map();
      const save = () => this.library.save(...unsaved.values()).then(() => unsaved.clear());
      const first = Date.now() - read.length;
      for (const [index, { sheet, error }] of read.entries()) {
        try {
          if (!sheet) throw new Error(error);
          const incoming = entryOf(sheet);
          // A file may hold a game twice, or two versions of it.
          if (unsaved.has(incoming.id)) await save();
          const { entry, status } = await this.library.place(incoming);
          tally[status]++;
          const takesItsTurn = !isBackup(sheet) && entry.history.past.length === 0;
          if (takesItsTurn) entry.changed = first + index;
          if (takesItsTurn || status !== "known") unsaved.set(entry.id, entry);
        } catch (failure) {
          tally.errors.push(`Game ${index + 1}: ${messageOf(failure)}`);
        }
      }
      await save();
      await this.session.catchUp();
      return tally;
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

  /** @param {string} fen One that is no position, to be stored as a set-up. */
  repair(fen) {
    const { session } = this;
    return session.enqueue(async () => {
      await session.open(new Entry(blank("setup", session.game.rules, fen)), { bottom: session.bottom });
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
      if (this.#puzzleVisit) await this.#goBack(this.#puzzleVisit);
      if (session.game.terms) await session.look({ mode: "play", at: session.tree.end.id });
      return Boolean(session.game.terms);
    });
  }

  /** @param {Entry} entry */
  async #visitFrom(entry, notice = "") {
    const back = this.#wayBack();
    await this.session.open(entry, { bottom: this.session.bottom }, notice);
    this.#visit = { ...back, entry };
  }

  /** @type {(game: Game, outlook: Outlook) => Promise<void>} For an action to call. */
  visitPuzzle = async (game, outlook) => {
    const [entry, back] = [new Entry(game), this.session.game.terms ? this.#wayBack() : this.#puzzleVisit];
    await this.session.open(entry, outlook);
    this.#puzzleVisit = back && { ...back, entry };
  };

  #wayBack() {
    const { entry, node, mode, bottom } = this.session;
    return { from: entry, outlook: { at: node.id, mode, bottom } };
  }

  /** A visit that changed nothing leaves nothing behind. */
  async #goBack(visit = this.#visit) {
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
    if (!entry) throw new Error(DELETED);
    return entry;
  }

  /**
   * @param {string} id
   * @param {Record<string, string>} names The game's and its players', by their tags.
   */
  rename(id, names) {
    const { session } = this;
    return session.enqueue(async () => {
      // A name is no move, so a tab that only watches the game may give it one, as if the game were not open.
      const entry = session.isWatching ? await this.library.open(id) : await this.#find(id);
      if (!entry) throw new Error(DELETED);
      const game = withNames(entry.game, names);
      if (game === entry.game) return;
      if (entry === session.entry) return session.commit("new name", game);
      entry.change(game, "new name", -1);
      await this.library.save(entry);
      await session.catchUp();
    });
  }

  /** @param {string[]} ids */
  delete(ids) {
    const { session } = this;
    return session.enqueue(async () => {
      const entries = await Promise.all(ids.map((id) => this.#find(id)));
      if (ids.includes(session.entry.id)) await this.#startAfresh();
      try {
        for (const entry of entries) await this.library.remove(entry);
      } finally {
        if (entries[0].isDeleted) this.deleted.push(entries.filter(({ isDeleted }) => isDeleted));
      }
    });
  }

  async #leaveDeleted() {
    const { entry } = this.session;
    if (!entry.isDeleted) return;
    await this.#startAfresh("Another tab has deleted the game that was here. Games can bring it back.");
    this.deleted.push([entry]);
  }

  async #startAfresh(notice = "") {
    const { session } = this;
    const { rules, terms } = session.game;
    const { fen } = await session.api.position({ rules, moves: [] });
    await session.open(
      new Entry(begin(rules, fen, { ...NEWCOMER, level: terms?.level ?? NEWCOMER.level })),
      {},
      notice,
    );
  }

  undelete() {
    return this.session.enqueue(() => this.library.restore(this.deleted.pop() ?? []));
  }
}

/** @param {Warning[]} warnings */
export function refuseImpossible(warnings) {
  const impossible = warnings.filter(({ kind }) => kind === "pawn");
  if (impossible.length > 0) throw new Error(wording(impossible));
}
