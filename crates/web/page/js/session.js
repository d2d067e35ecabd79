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

export const ELSEWHERE = "This game is in play in another tab. Take it over to change it here.";

export class Session {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #reconnection = new Task(this);
  #following = new Task(this);
  /** @type {Entry | undefined} A game that became a copy, because two tabs had changed it at once. */
  forked;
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
    this.words = new Words(sight.rules);
    this.#face(outlook);
    library.listener = (forked) => {
      if (forked === this.entry) {
        this.forked = forked;
        library.tabs.claim(forked.id);
      }
      this.changed();
    };
    library.tabs.listener = (id) => {
      if (id === this.entry.id) this.changed();
      // In turn, since the game may be one that an action is about to open.
      const news = this.enqueue(async () => id === this.entry.id);
      news.then((isOurs) => isOurs && this.#following.ensure([news], () => this.enqueue(() => this.catchUp())));
    };
  }

  get game() {
    return this.entry.game;
  }

  /** @returns {Mode} */
  get mode() {
    if (this.game.kind === "setup") return "edit";
    if (this.#mode === "puzzles") return "puzzles";
    return this.game.terms && this.#mode === "play" ? "play" : "analyse";
  }

  /** What is on the board. In the editor it need not be a position. */
  get fen() {
    return this.mode === "edit" ? this.game.fen : this.view.fen;
  }

  get isOwner() {
    return this.library.tabs.owned === this.entry.id;
  }

  /** A game in play is changed only by the tab that owns it. Any other passes to the tab that changes it. */
  get isWatching() {
    return !this.isOwner && Boolean(this.game.terms) && !this.game.result;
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
      await this.#own();
      this.entry.travel(direction, this.node.id);
      this.library.save(this.entry);
      this.#show(sight, `${direction === "past" ? "Undone" : "Redone"}: ${version.label}.`);
    });
  }

  // The rest is for actions to call.

  async takeOver() {
    await this.library.tabs.claim(this.entry.id, true);
    await this.catchUp();
  }

  async #own() {
    if (this.isWatching) throw new Error(ELSEWHERE);
    await this.library.tabs.claim(this.entry.id, true);
  }

  /** Shows the open game as it is stored. Someone at its end stays at its end. */
  async catchUp() {
    const { entry, node, tree } = this;
    const stored = entry.stamps.length > 0 ? await this.library.open(entry.id).catch(() => entry) : entry;
    if (!stored) entry.isDeleted = true;
    const isNews = stored && (stored.stamps.at(-1) !== entry.stamps.at(-1) || entry.game !== tree.game);
    const sight = isNews && (await this.views.sight(stored.game, node === tree.end ? -1 : node.id));
    if (stored) entry.follow(stored);
    if (sight) this.#show(sight, "");
    else this.changed();
  }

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
      await this.#own();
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
    await this.library.tabs.claim(entry.id);
    this.entry = entry;
    this.#face(outlook);
    this.#show(sight, notice);
  }

  /** @type {(game: Game, at: number) => Promise<void>} Changes a puzzle, which is neither stored nor undone. */
  replace = async (game, at) => {
    const sight = await this.views.sight(game, at);
    this.entry.game = game;
    this.#show(sight, "");
  };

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
    if (sight.rules.variant !== this.rules.variant) this.words = new Words(sight.rules);
    Object.assign(this, sight, { notice, complaint: "" });
    this.changed();
  };
}
