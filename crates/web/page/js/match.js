// The game being played: the user's moves, Ettu's replies, and the ways in which it ends.

import { Clock } from "./clock.js";
import { opposite } from "./pieces.js";
import { explore, finish, play, remove, reopen } from "./record/game.js";
import { ELSEWHERE } from "./session.js";
import { sleep, Task } from "./task.js";

/** @import { Entry } from "./record/entry.js" */
/** @import { Terms } from "./record/game.js" */
/** @import { MoveNode } from "./record/tree.js" */
/** @import { Session } from "./session.js" */
/** @import { Line, MoveView } from "./types.js" */

/** An answer that came at once would be missed. */
const PAUSE_MS = 400;

export class Match {
  #thinking;
  #loading;
  /** The rules under which the engine has said that it can search. */
  #readyFor = "";
  /** @type {Entry | undefined} */
  #entry;
  /** A game that is taken up again waits for the user, whose clock would else run in a tab that nobody watches. */
  isHeld = false;
  #isCovered = false;
  /** @type {{from: string, to: string} | undefined} */
  premove;

  /**
   * @param {Session} session
   * @param {boolean} isReload Whether this tab was playing the game a moment ago.
   */
  constructor(session, isReload) {
    this.session = session;
    this.clock = new Clock(session, () => session.act(() => this.#flag()));
    this.#thinking = new Task(session);
    this.#loading = new Task(session);
    if (isReload) this.#entry = session.entry;
    session.watch(() => this.follow());
  }

  /** The terms of the game on the board, while it goes on in this tab. */
  get terms() {
    const { game, mode, isWatching } = this.session;
    return mode === "play" && !game.result && !isWatching ? game.terms : null;
  }

  get isEttusTurn() {
    return this.terms?.engine === this.session.tree.end.turn;
  }

  /** A practice is defended from the tables, which wait for nothing. */
  get isLoading() {
    return this.isEttusTurn && !this.terms?.practice && this.#readyFor !== this.session.game.rules;
  }

  get takesPremoves() {
    return this.isEttusTurn && this.session.node === this.session.tree.end;
  }

  follow() {
    const { session, terms } = this;
    const { entry, game, tree, node, view } = session;
    if (entry !== this.#entry || session.isWatching) {
      this.isHeld = Boolean(game.terms?.control) && game.played.length > 0;
      this.premove = undefined;
      this.#entry = entry;
    }
    if (!this.takesPremoves) this.premove = undefined;
    if (this.isLoading) this.#loading.ensure([game.rules], (signal) => this.#load(game.rules, signal));
    else this.#loading.cancel();
    const waits = this.isHeld || this.#isCovered || this.isLoading || session.troubles.size > 0;
    this.clock.set(Boolean(terms?.control) && game.played.length > 0 && !waits);
    // The first release did not record a result that the rules gave.
    const isUnsettled = node === tree.end && view.ending;
    if (terms && (isUnsettled || (this.isEttusTurn && !this.isLoading && !this.isHeld))) {
      this.#thinking.ensure([entry, String(tree.line(tree.end).moves)], (signal) => this.#answer(terms, signal));
    } else {
      this.#thinking.cancel();
    }
  }

  /** @type {(rules: string, signal: AbortSignal) => Promise<void>} */
  #load = async (rules, signal) => {
    await this.session.api.ready(rules);
    signal.throwIfAborted();
    this.#readyFor = rules;
    this.session.changed();
  };

  resume() {
    this.isHeld = false;
    this.session.changed();
  }

  /** Plays on in this tab. The one that had the game then follows. */
  takeOver() {
    return this.session.act(async () => {
      await this.session.takeOver();
      this.resume();
    });
  }

  /** @param {boolean} isCovered Whether something stands between the user and the board. */
  cover(isCovered) {
    this.#isCovered = isCovered;
    this.session.changed();
  }

  /** Why the user may not move now, if that is so. */
  obstacle() {
    const { mode, game, node, view, tree, isWatching } = this.session;
    if (isWatching) return ELSEWHERE;
    if (mode !== "play") return "";
    if (game.result || view.ending) return "The game is over. Take a move back, or analyse it.";
    if (!node.isPlayed) return "This line is analysis. Go to the last move to play on.";
    if (view.turn !== game.terms?.engine) return "";
    return node === tree.end ? "It is Ettu’s turn." : "That was Ettu’s turn. Step to one of yours to play on from it.";
  }

  /**
   * Makes the user's move, in SAN or by its squares, or says why not. Returns whether it was made.
   * @param {string} text
   * @param {object} [view] The position that it was meant for. In another it is dropped.
   */
  move(text, view) {
    const { session } = this;
    return session.act(async () => {
      if (session.mode === "edit" || (view && view !== session.view)) return;
      if (this.obstacle()) throw new Error(this.obstacle());
      if (session.mode === "play") return this.#play(session.node, text, "move");
      const { last } = await session.views.after(session.line(), text);
      await session.commit("move", ...explore(session.game, session.node.id, [last]));
    });
  }

  /** @type {(node: MoveNode, text: string, label: string) => Promise<void>} */
  #play = async (node, text, label) => {
    const { session } = this;
    if (this.clock.left(node.turn, node) === 0 && (await this.#flag())) return;
    const control = session.game.terms?.control;
    const left = this.clock.left(node.turn, node) ?? 0;
    const { last, ending } = await session.views.after(session.tree.line(node), text);
    const clock = control ? Math.round(left + control.increment) : undefined;
    const [game, at] = play(session.game, node.id, last, clock);
    this.isHeld = false;
    // Someone who is looking back through the game is left there.
    const shown = session.node.id === node.id ? at : session.node.id;
    await session.commit(label, ending ? finish(game, ending.winner, "rules") : game, shown);
  };

  /** @type {(terms: Terms, signal: AbortSignal) => Promise<void>} */
  #answer = async (terms, signal) => {
    const { session } = this;
    const line = session.tree.line(session.tree.end);
    const { ending } = await session.views.position(line);
    signal.throwIfAborted();
    const move = ending ? undefined : await this.#think(terms, line, signal);
    await session.enqueue(async () => {
      if (signal.aborted) return;
      if (!move) return session.commit("", finish(session.game, ending?.winner ?? null, "rules"));
      const { premove } = this;
      // It has no label, so that undoing the user's move undoes the answer too.
      await this.#play(session.tree.end, move.uci, "");
      if (!premove || this.obstacle()) return;
      const choices = movesBetween(session.view.legal, premove.from, premove.to);
      const chosen = choices.find(({ promotion }) => promotion === "q") ?? choices[0];
      if (chosen) this.move(chosen.uci, session.view);
      else session.tell("Your premove is not legal now, so it was dropped.");
    });
  };

  /** @type {(terms: Terms, line: Line, signal: AbortSignal) => Promise<MoveView>} */
  #think = async ({ level, control, practice }, line, signal) => {
    const { api, tree } = this.session;
    const remaining = Math.floor(this.clock.left(tree.end.turn) ?? Infinity);
    const pause = sleep(remaining < 10_000 ? 0 : Math.min(PAUSE_MS, remaining / 200));
    let move = practice ? await api.defend(line, signal) : null;
    const clock = control ? { remaining, increment: control.increment } : undefined;
    if (!move) for await (const reply of api.reply(line, level, signal, clock)) move = reply;
    if (!move) throw new api.Unreachable("Ettu did not finish its move. It is trying again.");
    await pause;
    return move;
  };

  /** @param {{from: string, to: string} | undefined} premove */
  setPremove(premove) {
    this.premove = premove;
    this.session.changed();
  }

  /** Ends the game if the time is out, and returns whether it did. */
  async #flag() {
    const { session } = this;
    const { tree } = session;
    // Afresh: while the engine is away, the clock gives its time back.
    const view = await session.api.position(tree.line(tree.end));
    if (!this.terms || this.clock.left(tree.end.turn) !== 0) return false;
    const other = opposite(tree.end.turn);
    await session.commit("end on time", finish(session.game, view[other].canWin ? other : null, "time"), tree.end.id);
    return true;
  }

  /** The user's moves: between two people, all. */
  ownMoves() {
    const { tree, game } = this.session;
    return tree.end.path().filter(({ turn }) => opposite(turn) !== game.terms?.engine);
  }

  /** Whether the last thing that happened was an end with no move. */
  get hasEndedOffBoard() {
    return ["resignation", "agreement", "time"].includes(this.session.game.result?.reason ?? "");
  }

  /** @param {MoveNode} [from] A move to take back with all after it, and not just the last thing that the user did. */
  takeBack(from) {
    const { session } = this;
    return session.act(async () => {
      const { mode, game, tree } = session;
      if (mode !== "play") return;
      if (!from && this.hasEndedOffBoard) return session.commit("take back", reopen(game), tree.end.id);
      const node = this.ownMoves().findLast(({ id }) => !from || id === from.id);
      if (node) await session.commit("take back", ...remove(game, node.move));
    });
  }

  /** Between two people, the side to move resigns. */
  resign() {
    const { session } = this;
    return session.act(async () => {
      if (!this.terms) return;
      const winner = this.terms.engine ?? opposite(session.tree.end.turn);
      await session.commit("resignation", finish(session.game, winner, "resignation"), session.tree.end.id);
    });
  }

  /** @param {AbortSignal} signal */
  async offerDraw(signal) {
    const { session, terms } = this;
    const { game, tree } = session;
    if (!terms) return;
    const line = tree.line(tree.end);
    const answer = terms.engine
      ? await session.api.offerDraw(line, terms.engine, signal)
      : { accepted: true, text: "" };
    await session.enqueue(async () => {
      if (session.game !== game) return;
      if (answer.accepted) await session.commit("draw", finish(game, null, "agreement"), tree.end.id);
      else session.tell(session.words.translate(answer.text));
    });
  }
}

/** @type {(legal: MoveView[], from: string | undefined, to: string) => MoveView[]} Several if a pawn has a choice. */
export function movesBetween(legal, from, to) {
  return legal.filter((move) => move.from === from && (move.to === to || move.alsoTo === to));
}
