// What the record needs of a browser and an engine, in memory, with faults to switch on.

import { Desk } from "../../../crates/web/page/js/desk.js";
import { Match } from "../../../crates/web/page/js/match.js";
import { Library } from "../../../crates/web/page/js/record/library.js";
import { resume } from "../../../crates/web/page/js/resume.js";

class Unreachable extends Error {}

export const MOVES = ["a", "b", "c"];
export const START = "8/8/8/8/8/8/8/8 w - - 0 1";

/** The toy game has three moves in every position, and whoever plays the third `c` in a row wins. */
export const isMate = (moves) => moves.slice(-3).join("") === "ccc";

export function sheetOf(moves, tags = []) {
  const notes = { before: [], after: [], comments: [], nags: [] };
  const move = (uci, index) => ({ parent: index ? index - 1 : null, uci, san: uci, ...notes });
  return { rules: "toy", fen: START, tags, comments: [], moves: moves.map(move) };
}

function view({ fen = START, moves }) {
  const [turn, mover] = moves.length % 2 ? ["black", "white"] : ["white", "black"];
  const ending = isMate(moves) && { reason: "checkmate", winner: mover, result: mover === "white" ? "1-0" : "0-1" };
  const [last, side] = [{ uci: moves.at(-1), san: moves.at(-1) }, { canWin: true }];
  return { fen, moves, turn, last, ending: ending || null, legal: [], warnings: [], white: side, black: side };
}

/** One browser profile, and the engine that its tabs talk to. */
export class World {
  /** How many more requests work, and how many then fail. */
  requestsLeft = Infinity;
  outage = Infinity;
  isFull = false;
  games = new Map();
  local = new Map();
  now = 0;

  constructor(mock) {
    this.timers = mock.timers;
    mock.timers.enable({ apis: ["setTimeout"] });
    mock.method(performance, "now", () => this.now);
  }

  /** Lets time pass, and all that can happen in it. */
  async pass(milliseconds = 0) {
    await new Promise(setImmediate);
    this.now += milliseconds;
    this.timers.tick(milliseconds);
    await new Promise(setImmediate);
  }
}

export class Tab {
  /** Ettu's searches, each waiting to be given its move. */
  searches = new Set();
  /** A closed tab's requests and writes never return. */
  isClosed = false;

  /** `opened` resolves when the page is up. */
  constructor(world, own = new Map()) {
    this.world = world;
    this.own = own;
    const storage = this.#storage();
    this.library = new Library(this.#store(), storage.slot("sessionStorage", "unsaved"));
    this.opened = resume(this.#api(), this.library, storage, () => {}).then(({ session, isReload }) => {
      this.session = session;
      this.desk = new Desk(session);
      this.match = new Match(session, isReload);
      return this;
    });
  }

  reload() {
    this.match?.clock.set(false);
    this.isClosed = true;
    return new Tab(this.world, this.own);
  }

  #later(work) {
    return async (...parts) => {
      await null;
      return this.isClosed ? new Promise(() => {}) : work(...parts);
    };
  }

  #api() {
    const request = (work) =>
      this.#later((...parts) => {
        const left = this.world.requestsLeft--;
        if (left <= 0 && -left < this.world.outage) throw new Unreachable("Ettu does not answer.");
        return work(...parts);
      });
    const search = request(
      (line, signal, clock) =>
        new Promise((resolve, reject) => {
          const waiting = { line, clock, answer: (uci) => this.searches.delete(waiting) && resolve({ uci }) };
          if (signal.aborted) return reject(signal.reason);
          this.searches.add(waiting);
          signal.addEventListener("abort", () => this.searches.delete(waiting) && reject(signal.reason));
        }),
    );
    return {
      Unreachable,
      ready: async () => {},
      ruleSet: request((text = "toy") => ({ text, variant: "toy", start: START })),
      position: request(view),
      sheet: request(({ moves }) => sheetOf(moves)),
      move: request((line, text) => {
        if (!MOVES.includes(text)) throw new Error("That is no move.");
        return view({ ...line, moves: [...line.moves, text] });
      }),
      offerDraw: request(() => ({ accepted: true })),
      async *reply(line, _level, signal, clock) {
        yield await search(line, signal, clock);
      },
    };
  }

  #store() {
    const { world } = this;
    return {
      list: this.#later(() => [...world.games.values()].map(([row]) => structuredClone(row))),
      get: this.#later((id) => structuredClone(world.games.get(id) ?? [])),
      remove: this.#later((id) => world.games.delete(id)),
      put: this.#later((row, history, stamps) => {
        if (world.isFull) throw new DOMException("", "QuotaExceededError");
        if (world.games.has(row.id) && !stamps.includes(world.games.get(row.id)[0].stamp)) return false;
        world.games.set(row.id, structuredClone([row, history]));
        return true;
      }),
    };
  }

  #storage() {
    const areas = { localStorage: this.world.local, sessionStorage: this.own };
    return {
      keysOf: (area) => [...areas[area].keys()],
      slot: (area, key) => ({
        read: () => JSON.parse(areas[area].get(key) ?? "null") ?? undefined,
        write: (value) => {
          if (this.isClosed) return true;
          if (value === undefined) areas[area].delete(key);
          else areas[area].set(key, JSON.stringify(value));
          return true;
        },
      }),
    };
  }
}
