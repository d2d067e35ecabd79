// The state of one tab: which game is open, and where in it the user is looking. Every panel draws from here.
//
// Actions run one at a time. Each asks the engine all that it needs and only then changes anything, so one that fails
// leaves the game and the board as they were.

import { opposite } from "./pieces.js";
import { messageOf, Task } from "./task.js";
import { Words } from "./words.js";

/** @import { Entry, History } from "./record/entry.js" */
/** @import { Game } from "./record/game.js" */
/** @import { Library } from "./record/library.js" */
/** @import { MoveNode } from "./record/tree.js" */
/** @import { Color, Mode } from "./types.js" */
/** @import { Sight, Views } from "./views.js" */

/** @typedef {{at?: number, mode?: Mode, bottom?: Color}} Outlook How to look at a game: by default, at its end. */

export class Session {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #reconnection = new Task(this);
  /** @type {Mode} */
  #mode = "play";
  /** @type {Color} The side nearest the user. */
  bottom = "white";
  /** Why the last thing that the user tried did not work. */
  complaint = "";
  /** News that holds until the position changes. */
  notice = "";
  /** @type {Map<Task, string>} Why jobs in the background are failing. */
  troubles = new Map();

  /**
   * @param {Views} views
   * @param {Library} library
   * @param {Entry} entry
   * @param {Sight} sight
   * @param {Outlook} outlook
   */
  constructor(views, library, entry, sight, outlook) {
    this.api = views.api;
    this.views = views;
    this.library = library;
    this.entry = entry;
    this.tree = sight.tree;
    /** The move on the board. */
    this.node = sight.node;
    this.view = sight.view;
    this.rules = sight.rules;
    this.words = new Words(sight.rules.variant);
    this.#face(outlook);
    library.listener = (forked) => {
      if (forked === this.entry) this.notice = "Another tab has changed this game, so you go on in a copy of it.";
      this.changed();
    };
  }

  get game() {
    return this.entry.game;
  }

  /** @returns {Mode} */
  get mode() {
    if (this.game.kind === "setup") return "edit";
    return this.game.terms && this.#mode === "play" ? "play" : "analyse";
  }

  /** The position on the board, as a request names it. */
  line() {
    return this.tree.line(this.node);
  }

  /** @param {() => void} listener Called now and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  changed() {
    for (const listener of this.#listeners) listener();
  }

  /** @param {string} notice */
  tell(notice) {
    Object.assign(this, { notice, complaint: "" });
    this.changed();
  }

  flip() {
    this.bottom = opposite(this.bottom);
    this.changed();
  }

  /**
   * Runs an action after those before it. The caller shows its failure.
   * @template T
   * @param {() => Promise<T>} action
   */
  enqueue(action) {
    const done = this.#queue.then(action);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Runs an action after those before it, and returns whether it worked. A failure goes to the status line.
   * @param {() => Promise<unknown>} action
   */
  act(action) {
    return this.enqueue(action).then(
      () => true,
      (error) => this.complain(error),
    );
  }

  /**
   * @param {unknown} error
   * @returns {false}
   */
  complain(error) {
    if (error instanceof this.api.Unreachable) {
      this.complaint = "";
      this.#reconnection.recover(error, () => this.api.ruleSet());
    } else {
      this.complaint = this.words.translate(messageOf(error));
      this.changed();
    }
    return false;
  }

  /** @param {(node: MoveNode) => MoveNode | null | undefined} pick Given the move on the board, when its turn comes. */
  goTo(pick) {
    return this.act(async () => {
      const node = pick(this.node);
      if (node) await this.look({ at: node.id });
    });
  }

  /** @param {keyof History} direction */
  travel(direction) {
    return this.act(async () => {
      const version = this.entry.history[direction].at(-1);
      if (!version) return;
      const sight = await this.views.sight(version.game, version.at);
      this.entry.travel(direction, this.node.id);
      this.library.save(this.entry);
      this.#show(sight, `${direction === "past" ? "Undone" : "Redone"}: ${version.label}.`);
    });
  }

  // The rest is for actions to call.

  /** @param {Outlook} outlook */
  async look({ at = this.node.id, mode = this.#mode }) {
    const sight = await this.views.sight(this.game, at);
    this.#mode = mode;
    this.#show(sight, "");
  }

  /**
   * Changes the open game, and stores it.
   * @param {string} label What undoing it is called. Without one it is part of the change before.
   * @param {Game} game
   */
  async commit(label, game, at = this.node.id) {
    const sight = await this.views.sight(game, at);
    if (game !== this.game) {
      this.entry.change(game, label, this.node.id);
      this.library.save(this.entry);
    }
    this.#show(sight, label || sight.view !== this.view ? "" : this.notice);
  }

  /**
   * Shows another game. The one before stays in the library as it is.
   * @param {Entry} entry
   * @param {Outlook} outlook
   */
  async open(entry, outlook = {}, notice = "") {
    const sight = await this.views.sight(entry.game, outlook.at);
    this.entry = entry;
    this.#face(outlook);
    this.#show(sight, notice);
  }

  /** Stores the open game before its first change. */
  keep() {
    this.library.save(this.entry);
    this.changed();
  }

  /** @param {Outlook} outlook */
  #face({ mode, bottom }) {
    const { terms, result } = this.game;
    this.#mode = mode ?? (result ? "analyse" : "play");
    this.bottom = bottom ?? (terms?.engine ? opposite(terms.engine) : "white");
  }

  /** @type {(sight: Sight, notice: string) => void} */
  #show = (sight, notice) => {
    if (sight.rules.variant !== this.rules.variant) this.words = new Words(sight.rules.variant);
    Object.assign(this, sight, { notice, complaint: "" });
    this.changed();
  };
}
