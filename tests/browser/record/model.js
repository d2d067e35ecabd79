// Seeded random actions and failures, held against a model that knows only what was played in each game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { entryOf, toBackup } from "../../../crates/web/page/js/record/backup.js";
import { remove, tag } from "../../../crates/web/page/js/record/game.js";
import { contains } from "../../../crates/web/page/js/record/likeness.js";
import { judge } from "../../../crates/web/page/js/record/notes.js";
import { fromSheet, toSheet } from "../../../crates/web/page/js/record/sheet.js";
import { isMate, MOVES, START, sheetOf, Tab, World } from "./world.js";

const SEEDS = process.env.SEED ? [Number(process.env.SEED)] : Array.from({ length: 60 }, (_, seed) => seed + 1);
const STEPS = 150;

const turnAfter = (moves) => (moves.length % 2 ? "black" : "white");
const winFor = (color) => (color === "white" ? "1-0" : "0-1");

/** All that the model knows of a game. */
function facts(game) {
  const { kind, fen, played, result, terms } = game;
  const [white, black, title] = ["White", "Black", "Title"].map((name) => tag(game, name));
  const seat = terms ? terms.engine : "nobody";
  return { kind, fen, played: played.map(({ uci }) => uci), score: result?.score, seat, white, black, title };
}

const UNSEATED = { seat: "nobody", white: undefined, black: undefined };
const EMPTY = { kind: "study", fen: START, played: [], score: undefined, ...UNSEATED, title: undefined };

function newGame(engine, level) {
  return { ...EMPTY, kind: "game", seat: engine, ...(engine && { [engine]: `Ettu, level ${level}` }) };
}

class Run {
  /** Each has its `facts`, their `past` and `future`, and whether it `isKept` in the library. */
  records = new Set();
  deleted = [];
  log = [];
  imports = 0;

  constructor(world, tab, seed) {
    Object.assign(this, { world, tab, seed });
    this.begin(newGame("black", 3), false);
  }

  below(limit) {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed % limit;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  get session() {
    return this.tab.session;
  }

  get facts() {
    return this.open.facts;
  }

  get kept() {
    return [...this.records].filter(({ isKept }) => isKept);
  }

  begin(facts, isKept) {
    this.open = { facts, isKept, past: [], future: [], id: this.session.entry.id };
    this.records.add(this.open);
  }

  change(changes, record = this.open) {
    Object.assign(record, { past: [...record.past, record.facts], future: [] });
    this.amend(changes, record);
  }

  amend(changes, record = this.open) {
    Object.assign(record, { facts: { ...record.facts, ...changes }, isKept: true });
  }

  /** Whether an action worked. While the engine answers, it must. */
  async works(action) {
    const worked = (await action.catch(() => false)) !== false;
    if (this.world.requestsLeft === Infinity) assert.ok(worked, this.session.complaint);
    return worked;
  }

  async check() {
    const { session, tab, world } = this;
    assert.deepEqual(facts(session.game), this.facts);
    assert.equal(session.tree.game, session.game);
    if (session.mode !== "edit") assert.deepEqual(session.view.moves, session.line().moves);

    const expected = new Map(this.kept.map(({ id, facts }) => [id, facts]));
    const held = (rows) => new Map(rows.map(({ id, game }) => [id, facts(game)]));
    assert.deepEqual(held((await tab.library.list()).rows), expected);
    if (!tab.library.trouble) assert.deepEqual(held([...world.games.values()].map(([row]) => row)), expected);

    const exported = fromSheet(toSheet(session.game), "game");
    assert.deepEqual(facts(exported).played, this.facts.played);
    assert.equal(toSheet(session.game).result, this.facts.score);

    const backup = toBackup(session.entry.row());
    const restored = entryOf({ ...backup, tags: [...backup.tags, ["Result", backup.result]] });
    const { terms, result } = session.game;
    assert.deepEqual([restored.id, restored.game.terms, restored.game.result], [session.entry.id, terms, result]);
    assert.deepEqual(facts(restored.game), this.facts);
    assert.ok(contains(restored.game, session.game) && contains(session.game, restored.game));

    const owesMove = session.mode === "play" && !this.facts.score && this.facts.seat === turnAfter(this.facts.played);
    const searched = [...tab.searches].map(({ line }) => line.moves);
    if (!owesMove) assert.deepEqual(searched, []);
    else if (session.troubles.size === 0) assert.deepEqual(searched, [this.facts.played]);
  }
}

const afterMove = (played) => ({ played, score: isMate(played) ? winFor(turnAfter(played.slice(1))) : undefined });

function nodesOf(node) {
  return [node, ...node.children.flatMap(nodesOf)];
}

/** Each is listed as often as it should come up. */
const ACTIONS = {
  async move(run) {
    const { session, facts } = run;
    const { node, mode } = session;
    const line = [...session.line().moves, run.pick([...MOVES, "c", "c", "x"])];
    const isKnown = node.children.some(({ move }) => move.uci === line.at(-1));
    const isBarred = mode === "play" && (facts.score || !node.isPlayed || facts.seat === turnAfter(line.slice(1)));
    const moving = run.tab.match.move(line.at(-1));
    if (mode === "edit") return moving;
    if (isBarred || line.at(-1) === "x") return assert.equal(await moving, false);
    if (!(await run.works(moving))) return;
    assert.deepEqual(session.line().moves, line);
    const isUnbegun = facts.seat !== "nobody" && facts.played.length === 0 && !facts.score;
    const isAtEnd = node.isPlayed && line.length === facts.played.length + 1;
    if (mode === "play") run.change(afterMove(line));
    else if (isUnbegun) run.change({ kind: "study", ...UNSEATED, played: isAtEnd ? line : [] });
    else if (facts.kind === "study" && isAtEnd) run.change({ played: line });
    else if (!isKnown) run.change({});
  },

  async answer(run) {
    const [search] = run.tab.searches;
    if (!search) return;
    const played = [...run.facts.played, run.pick(MOVES)];
    search.answer(played.at(-1));
    await run.world.pass(400);
    const hasMoved = run.session.game.played.length === played.length;
    assert.ok(hasMoved || run.world.requestsLeft < 0);
    if (hasMoved) run.amend(afterMove(played));
  },

  async look(run) {
    const { session } = run;
    const [before, node] = [session.node, run.pick([...nodesOf(session.tree.root), session.tree.end])];
    assert.equal((await run.works(session.goTo(() => node))) ? node.id : before.id, session.node.id);
  },

  async takeBack(run) {
    const { played, seat, score } = run.facts;
    const isOffBoard = score && !isMate(played);
    const own = isOffBoard ? played.length : played.findLastIndex((_, ply) => turnAfter(played.slice(0, ply)) !== seat);
    const applies = run.session.mode === "play" && own >= 0;
    if ((await run.works(run.tab.match.takeBack())) && applies) {
      run.change({ played: played.slice(0, own), score: undefined });
    }
  },

  async deleteMove(run) {
    const { session } = run;
    const { node } = session;
    const played = session.line().moves.slice(0, -1);
    if (session.mode !== "analyse" || !node.parent) return;
    if (await run.works(session.act(() => session.commit("deletion", ...remove(session.game, node.move))))) {
      run.change(node.isPlayed ? { played, score: undefined } : {});
    }
  },

  async review(run) {
    const { session, facts } = run;
    if (facts.played.length === 0) return;
    const better = [run.pick(MOVES), run.pick(MOVES)].map((uci) => ({ uci, san: uci }));
    const verdict = { evaluation: { text: "0.00" }, fault: { name: "mistake", nag: 2, better } };
    const game = judge(session.game, run.below(facts.played.length), verdict);
    if (await run.works(session.act(() => session.commit("review", game)))) run.change({});
  },

  async promote(run) {
    const { session, facts } = run;
    const [{ node }, line] = [session, session.line().moves];
    if (node.isPlayed || !(await run.works(run.tab.desk.promote()))) return;
    const played = [
      ...line,
      ...node
        .end()
        .path()
        .slice(line.length)
        .map(({ move }) => move.uci),
    ];
    if (facts.kind === "study") run.change({ played });
    else run.begin({ ...EMPTY, fen: facts.fen, white: facts.white, black: facts.black, played }, true);
  },

  async end(run) {
    const { seat, played, score } = run.facts;
    const [resigns, applies] = [run.below(2), run.session.mode === "play" && !score];
    const ending = resigns ? run.tab.match.resign() : run.tab.match.offerDraw();
    if (!(await run.works(ending)) || !applies) return;
    run.change({ score: resigns ? winFor(seat ?? turnAfter([...played, ""])) : "1/2-1/2" });
  },

  async travel(run) {
    const [from, to] = run.below(3) ? ["past", "future"] : ["future", "past"];
    const { open } = run;
    if (open[from].length === 0 || !(await run.works(run.session.travel(from)))) return;
    open[to].push(open.facts);
    open.facts = open[from].pop();
  },

  async newGame(run) {
    const terms = { engine: run.pick(["white", "black", null]), level: run.below(21), control: null };
    if (await run.works(run.tab.desk.start("toy", undefined, terms)))
      run.begin(newGame(terms.engine, terms.level), false);
  },

  async importGame(run) {
    const [played, white] = [["a", "b", run.pick(MOVES)], `Guest ${run.imports++}`];
    const tags = Object.entries({ White: white, Result: "0-1" });
    if (await run.works(run.tab.desk.import(sheetOf(played, tags)))) {
      run.begin({ ...EMPTY, kind: "game", played, white, score: "0-1" }, true);
    }
  },

  async switchMode(run) {
    const { session, tab, facts } = run;
    const { fen } = session.mode === "edit" ? facts : session.view;
    if (!(await run.works(tab.desk[run.pick(["play", "play", "analyse", "edit"])]().then(() => true)))) {
      // The way back from the editor may have been taken before the failure.
      run.open = [...run.records].find(({ id }) => id === session.entry.id);
      return;
    }
    const known = [...run.records].find(({ id }) => id === session.entry.id);
    if (known) run.open = known;
    else run.begin({ ...EMPTY, fen, kind: facts.kind === "setup" ? "study" : "setup" }, false);
  },

  async setUp(run) {
    const { session } = run;
    const fen = `8/8/8/8/8/8/8/8 w - - ${run.log.length} 1`;
    if (session.mode !== "edit") return;
    if (await run.works(session.act(() => session.commit("set-up", { ...session.game, fen })))) run.change({ fen });
  },

  async useLibrary(run) {
    const { desk } = run.tab;
    const [record, title] = [run.pick(run.kept), `Name ${run.log.length}`];
    const deed = record ? run.pick(["open", "open", "rename", "delete", "undelete"]) : "undelete";
    if (!(await run.works(desk[deed](deed === "delete" ? [record.id] : record?.id, { Title: title })))) return;
    if (deed === "open") run.open = record;
    if (deed === "rename") run.change({ title }, record);
    if (deed === "undelete" && run.deleted.length > 0) run.records.add(run.deleted.pop());
    if (deed !== "delete") return;
    run.records.delete(record);
    run.deleted.push(record);
    if (record === run.open) run.begin(newGame("black", run.session.game.terms.level), false);
  },

  async reload(run) {
    const { world } = run;
    const before = [run.session.line(), run.session.mode];
    // Of the games that are not in the store, a reload keeps the latest state, and not every step to it.
    if (!run.tab.library.isSaved) for (const record of run.records) Object.assign(record, { past: [], future: [] });
    run.deleted = [];
    if (run.below(2)) Object.assign(world, { requestsLeft: run.below(4), outage: 1 });
    run.tab = run.tab.reload();
    await world.pass();
    if (!run.tab.session && run.below(2)) run.tab = run.tab.reload();
    world.requestsLeft = Infinity;
    await world.pass(1000);
    await run.tab.opened;
    assert.deepEqual([run.session.line(), run.session.mode], before);
    if (!run.open.isKept) run.open.id = run.session.entry.id;
  },

  async fault(run) {
    const { world } = run;
    const kind = run.below(5);
    if (kind === 0) world.isFull = true;
    else if (kind === 1) Object.assign(world, { requestsLeft: run.below(3), outage: run.pick([1, Infinity]) });
    else Object.assign(world, { isFull: false, requestsLeft: Infinity });
    if (kind < 2) return;
    await world.pass(3000);
    await world.pass(300);
    assert.deepEqual([run.tab.library.trouble, ...run.session.troubles.values()], [""]);
  },
};

const OFTEN = { move: 8, answer: 6, look: 3, switchMode: 3, travel: 2, useLibrary: 2, fault: 2 };
const DECK = Object.keys(ACTIONS).flatMap((name) => Array(OFTEN[name] ?? 1).fill(name));

for (const seed of SEEDS) {
  test(`no game is lost or changed by random actions and failures, with seed ${seed}`, async ({ mock }) => {
    const world = new World(mock);
    const run = new Run(world, await new Tab(world).opened, seed * 7919);
    for (let step = 0; step < STEPS; step++) {
      run.log.push(run.pick(DECK));
      try {
        await ACTIONS[run.log.at(-1)](run);
        await world.pass();
        await run.check();
      } catch (error) {
        throw new Error(`after ${run.log.slice(-12).join(", ")}`, { cause: error });
      }
    }
  });
}
