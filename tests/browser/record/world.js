// What the record needs of a browser and an engine, in memory, with faults to switch on.

import { Desk } from "../../../crates/web/page/js/desk.js";
import { Match } from "../../../crates/web/page/js/match.js";
import { Library } from "../../../crates/web/page/js/record/library.js";
import { Tabs } from "../../../crates/web/page/js/record/tabs.js";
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
  /** Requests wait for this, as they do for a server that is suspended. */
  awake = Promise.resolve();
  channels = new Set();
  /** By name, those who want a lock. The first has it. */
  locks = new Map();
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

  /** The same in short steps, for a clock that is running. */
  async run(milliseconds) {
    for (let passed = 0; passed < milliseconds; passed += 500) await this.pass(500);
  }

  /** As `navigator.locks.request`. */
  request(tab, name, { steal, ifAvailable, signal }, work) {
    const queue = this.locks.get(name) ?? [];
    this.locks.set(name, queue);
    if (ifAvailable && queue.length > 0) return Promise.resolve(work(null));
    return new Promise((resolve, reject) => {
      const abort = () => reject(new DOMException("", "AbortError"));
      const leave = () => {
        const place = queue.indexOf(claim);
        if (place >= 0) queue.splice(place, 1);
        if (place === 0) queue[0]?.grant();
      };
      const grant = () => Promise.resolve({}).then(work).then(leave).then(resolve);
      const claim = { tab, abort, leave, grant };
      signal?.addEventListener("abort", () => queue.indexOf(claim) > 0 && [leave(), abort()]);
      if (steal) queue.splice(0, 1, claim)[0]?.abort();
      else queue.push(claim);
      if (queue[0] === claim) grant();
    });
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
    const tell = (data) => [...world.channels].map((other) => other !== this.channel && other.onmessage({ data }));
    this.channel = { postMessage: this.#later(tell) };
    const locks = world.locks && { request: this.#later((...parts) => world.request(this, ...parts)) };
    this.library = new Library(this.#store(), storage.slot, new Tabs(() => locks, this.channel));
    world.channels.add(this.channel);
    this.opened = resume(this.#api(), this.library, storage, () => {}).then(({ session, isReload }) => {
      this.session = session;
      this.desk = new Desk(session);
      this.match = new Match(session, isReload);
      return this;
    });
  }

  close() {
    this.match?.cover(true);
    this.isClosed = true;
    this.world.channels.delete(this.channel);
    for (const claim of [...(this.world.locks?.values() ?? [])].flat()) if (claim.tab === this) claim.leave();
  }

  reload() {
    this.close();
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
      this.#later(async (...parts) => {
        await this.world.awake;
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
      ruleSet: request((text = "toy") => ({
        text,
        variant: "toy",
        start: START,
        pieceNames: { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" },
      })),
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
