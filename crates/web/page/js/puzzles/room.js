// The Puzzles mode: which puzzle is on the board, and the user's moves in it. The session shows it as a game that is
// never stored.

import { linkToPuzzle } from "../link.js";
import { sleep, Task } from "../task.js";
import { Attempt } from "./attempt.js";
import { progress, sources } from "./progress.js";
import { codeOf, nextOf, readSet, sourceOf } from "./sets.js";

/** @import { Desk } from "../desk.js" */
/** @import { Session } from "../session.js" */
/** @import { Source } from "./progress.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { PuzzleSet } from "./sets.js" */

/**
 * @typedef {object} State
 * @property {PuzzleSet} set
 * @property {string} theme The one that the user has narrowed the set to, if any.
 * @property {Attempt} attempt
 * @property {string} link
 */

/** Long enough to see how a move was taken. */
const PAUSE_MS = 600;

/** @type {(choice: Pick<State, "set" | "theme">) => Puzzle[]} */
export const chosenOf = ({ set, theme }) => set.puzzles.filter(({ themes }) => !theme || themes.includes(theme));

/** The methods that open a set reject if they fail, so that the failure can be shown beside its cause. */
export class Puzzles {
  /** @type {State | undefined} */
  #state;

  /**
   * @param {Session} session
   * @param {Desk} desk
   */
  constructor(session, desk) {
    this.session = session;
    this.desk = desk;
    const pausing = new Task(session);
    session.watch(() => {
      const attempt = this.state?.attempt;
      const sequel = attempt?.sequel();
      if (!sequel) return pausing.cancel();
      pausing.ensure([attempt], async (signal) => {
        await sleep(PAUSE_MS);
        await session.enqueue(async () => signal.aborted || this.#advance(sequel));
      });
    });
  }

  /** Only while a puzzle is on the board. */
  get state() {
    return this.session.mode === "puzzles" ? this.#state : undefined;
  }

  /** Goes on with the latest set, unless that is Ettu's and the user has since turned to another game that has one. */
  enter() {
    const { session } = this;
    return session.enqueue(async () => {
      if (this.state) return;
      const [{ set, from }, { variant, puzzleSets }] = [progress.read(), session.rules];
      const own = puzzleSets.includes(variant) ? variant : "";
      const id = (set in sources || variant === from ? set : own || set) || puzzleSets[0];
      const read = await readSet(session, id).catch((error) => {
        if (error instanceof session.api.Unreachable) throw error;
        return readSet(session, own || puzzleSets[0]);
      });
      progress.write({ from: variant });
      await this.#resume(read);
    });
  }

  /** @param {string} id */
  openSet(id) {
    return this.session.enqueue(async () => this.#resume(await readSet(this.session, id)));
  }

  /** @param {Source} source */
  openFile(source) {
    return this.#adopt("file", source);
  }

  /** @param {string} code */
  async openLink(code) {
    await (code ? this.#adopt("link", sourceOf(code)) : this.enter());
  }

  /** @type {(id: string, source: Source) => Promise<PuzzleSet>} */
  #adopt = (id, source) =>
    this.session.enqueue(async () => {
      const set = await readSet(this.session, id, source);
      sources[id].write(source);
      await this.#resume(set);
      return set;
    });

  /** @param {PuzzleSet} set */
  #resume(set) {
    const { places, marks } = progress.read();
    const place = places[set.id];
    const puzzle = set.puzzles.find(({ key }) => key === place?.key);
    if (!place || !puzzle) return this.#open(set, "", new Attempt(nextOf(set.puzzles, 0, marks)));
    return this.#open(set, puzzle.themes.includes(place.theme) ? place.theme : "", Attempt.resume(puzzle, place.stage));
  }

  /** @type {(set: PuzzleSet, theme: string, attempt: Attempt) => Promise<void>} */
  #open = async (set, theme, attempt) => {
    const link = linkToPuzzle(await codeOf(attempt.puzzle));
    const [game, at] = attempt.visible();
    await this.desk.visitPuzzle(game, { at, mode: "puzzles", bottom: attempt.puzzle.solver });
    this.#become({ set, theme, attempt, link });
  };

  /** @param {Attempt} attempt At the puzzle on the board. */
  async #advance(attempt) {
    await this.session.replace(...attempt.visible());
    if (this.#state) this.#become({ ...this.#state, attempt });
  }

  /** @param {State} state */
  #become(state) {
    const { set, theme, attempt } = state;
    const [{ key }, { stage }, { marks, places }] = [attempt.puzzle, attempt, progress.read()];
    const mark = stage.hasSlipped ? (marks[key] ?? "missed") : stage.outcome ? "solved" : marks[key];
    progress.write({
      set: set.id,
      marks: { ...marks, [key]: mark },
      places: { ...places, [set.id]: { key, theme, stage } },
    });
    this.#state = state;
    this.session.changed();
  }

  /** @param {(state: State) => Promise<unknown>} action Dropped if the user has left the puzzles by its turn. */
  #act(action) {
    return this.session.act(async () => this.state && action(this.state));
  }

  /** Goes to the next that is untried, or else missed. A link's puzzle leads on to Ettu's. */
  next() {
    return this.#act(async (state) => {
      const { set, theme, attempt } = state;
      const { variant, puzzleSets } = this.session.rules;
      if (set.id === "link") {
        return this.#resume(await readSet(this.session, puzzleSets.includes(variant) ? variant : puzzleSets[0]));
      }
      await this.#open(set, theme, new Attempt(nextOf(chosenOf(state), attempt.puzzle.number, progress.read().marks)));
    });
  }

  /** @param {Puzzle} puzzle */
  choose(puzzle) {
    return this.#act(
      async ({ set, theme }) => set.puzzles.includes(puzzle) && this.#open(set, theme, new Attempt(puzzle)),
    );
  }

  /** @param {string} theme */
  narrow(theme) {
    return this.#act(async (state) => {
      const chosen = chosenOf({ set: state.set, theme });
      if (chosen.includes(state.attempt.puzzle)) return this.#become({ ...state, theme });
      await this.#open(state.set, theme, new Attempt(nextOf(chosen, 0, progress.read().marks)));
    });
  }

  /** @param {"helped" | "revealed" | "restarted"} step */
  take(step) {
    return this.#act(({ attempt }) => this.#advance(attempt[step]()));
  }

  /** Opens the puzzle with its solution, which counts as a look at that. It is stored once the user changes it. */
  analyse() {
    return this.#act(async (state) => {
      const { attempt } = state;
      const { bottom, node } = this.session;
      const at = attempt.stage.outcome ? node.id : attempt.node.id;
      await this.desk.visitPuzzle(attempt.game, { at, mode: "analyse", bottom });
      if (!attempt.stage.outcome) this.#become({ ...state, attempt: attempt.helped() });
    });
  }

  /** Why the user may not move now, if that is so. */
  obstacle() {
    const { node, tree } = this.session;
    const attempt = this.state?.attempt;
    if (attempt?.stage.outcome) return "This puzzle is over. Open it in Analyse to try other moves.";
    if (!attempt?.isOpen) return "Wait a moment for your turn.";
    return node === tree.end ? "" : "Go to the last move to go on with the puzzle.";
  }

  /**
   * Judges the user's move, in SAN or by its squares. Returns whether it was a move at all.
   * @param {string} text
   * @param {object} [view] The position that it was meant for. In another it is dropped.
   */
  move(text, view) {
    const { session } = this;
    return this.#act(async ({ attempt }) => {
      if (view && view !== session.view) return;
      if (this.obstacle()) throw new Error(this.obstacle());
      const { last, ending } = await session.views.after(session.line(), text);
      await this.#advance(attempt.tried(last, ending));
    });
  }
}
