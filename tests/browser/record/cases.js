// What the random test leaves out: clocks, tabs that share a game, and the first release's saved games.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { writeLibrary } from "../../../crates/web/page/js/export.js";
import { toBackup } from "../../../crates/web/page/js/record/backup.js";
import { migrate } from "../../../crates/web/page/js/record/first-release.js";
import { blank, explore, play } from "../../../crates/web/page/js/record/game.js";
import { fromSheet, toSheet } from "../../../crates/web/page/js/record/sheet.js";
import { Tree } from "../../../crates/web/page/js/record/tree.js";
import { START, sheetOf, Tab, World } from "./world.js";

const played = ({ played }) => played.map(({ uci }) => uci).join("");
const stored = (world) => [...world.games.values()].map(([{ game }]) => played(game)).sort();

async function started(mock, terms) {
  const world = new World(mock);
  const tab = await new Tab(world).opened;
  await tab.desk.start("toy", undefined, { engine: null, level: 3, control: null, ...terms });
  return { world, tab };
}

const BLITZ = { control: { base: 60_000, increment: 2000 } };
const clocks = ({ match }) => ["white", "black"].map((color) => match.clock.left(color));

test("clocks run from the first move, gain the increment, and are written with the moves", async ({ mock }) => {
  const { world, tab } = await started(mock, BLITZ);
  for (const [thought, move] of [
    [9000, "a"],
    [5000, "b"],
    [7000, "a"],
  ]) {
    await world.pass(thought);
    await tab.match.move(move);
  }
  await world.pass(1000);
  assert.deepEqual(clocks(tab), [57_000, 56_000]);
  const { moves, tags } = toSheet(tab.session.game);
  assert.deepEqual(
    moves.flatMap(({ comments }) => comments),
    ["[%clk 0:01:02]", "[%clk 0:00:57]", "[%clk 0:00:57]"],
  );
  assert.equal(Object.fromEntries(tags).TimeControl, "60+2");
  await tab.match.takeBack();
  assert.deepEqual(clocks(tab), [62_000, 57_000]);
});

async function thinking(mock, terms) {
  const { world, tab } = await started(mock, { ...BLITZ, ...terms });
  await tab.match.move("a");
  await world.run(10_000);
  return { world, tab };
}

test("a reload gives no time back, and the clock waits in analysis and under a dialog", async ({ mock }) => {
  let { world, tab } = await thinking(mock);
  tab = await tab.reload().opened;
  await world.run(1000);
  assert.deepEqual(clocks(tab), [62_000, 49_000]);
  tab.match.cover(true);
  await world.pass(100_000);
  await tab.desk.analyse();
  tab.match.cover(false);
  await world.pass(100_000);
  assert.deepEqual(clocks(tab), [62_000, 49_000]);
});

test("a tab that closes or crashes gives no time back, and the next one waits for the user", async ({ mock }) => {
  const { world, tab } = await thinking(mock);
  await world.pass(200);
  tab.close();
  const second = await new Tab(world).opened;
  await world.pass(100_000);
  assert.deepEqual(clocks(second), [62_000, 49_800]);
  second.match.resume();
  await world.run(5000);
  second.isClosed = true;
  second.close();
  assert.deepEqual(clocks(await new Tab(world).opened), [62_000, 44_800]);
});

test("undoing and redoing give no time back", async ({ mock }) => {
  const { tab } = await thinking(mock);
  const { match, session } = tab;
  for (const steps of [
    [() => match.resign(), () => session.travel("past")],
    [() => match.resign(), () => match.takeBack()],
    [() => session.travel("past"), () => session.travel("future")],
    [() => match.takeBack(), () => session.travel("past")],
    [() => match.move("b"), () => session.travel("past")],
  ]) {
    for (const step of steps) assert.ok(await step());
    assert.deepEqual([played(session.game), session.game.result, clocks(tab)], ["a", null, [62_000, 50_000]]);
  }
});

for (const engine of [null, "black"]) {
  for (const fault of ["stopped", "suspended"]) {
    test(`an engine that is ${fault} costs ${engine ? "Ettu" : "the user"} no time`, async ({ mock }) => {
      const { world, tab } = await thinking(mock, { engine });
      let wake = () => (world.requestsLeft = Infinity);
      if (fault === "stopped") world.requestsLeft = 0;
      else world.awake = new Promise((resolve) => (wake = resolve));
      await world.run(2000);
      for (let beat = 0; beat < 150; beat++) {
        await world.pass(500);
        assert.deepEqual([tab.session.troubles.size, clocks(tab)], [1, [62_000, 50_000]]);
      }
      wake();
      await world.run(3000);
      assert.ok(clocks(tab)[1] < 50_000 && clocks(tab)[1] >= 47_000 && !tab.session.game.result);
    });
  }
}

test("a flag ends the game, and that can be undone", async ({ mock }) => {
  const { world, tab } = await started(mock, BLITZ);
  await tab.match.move("a");
  await world.pass(60_000);
  await world.pass(1);
  assert.deepEqual(tab.session.game.result, { score: "1-0", reason: "time" });
  assert.equal(await tab.match.move("b"), false);
  await tab.session.travel("past");
  assert.deepEqual([tab.session.game.result, clocks(tab)], [null, [62_000, 60_000]]);
});

test("Ettu is told its time, and pays for what it takes", async ({ mock }) => {
  const { world, tab } = await started(mock, { ...BLITZ, engine: "black" });
  await tab.match.move("a");
  await world.pass(3000);
  const [search] = tab.searches;
  assert.deepEqual(search.clock, { remaining: 60_000, increment: 2000 });
  search.answer("b");
  await world.pass();
  assert.deepEqual(clocks(tab), [62_000, 59_000]);
});

for (const hasLocks of [true, false]) {
  test(`one tab plays a game and the other follows, ${hasLocks ? "with" : "without"} locks`, async ({ mock }) => {
    const world = Object.assign(new World(mock), !hasLocks && { locks: undefined });
    const first = await new Tab(world).opened;
    await first.desk.start("toy", undefined, { engine: null, level: 3, ...BLITZ });
    await first.match.move("a");
    await world.run(10_000);
    const second = await new Tab(world).opened;
    await world.pass();
    assert.deepEqual([first.session.isOwner, second.session.isOwner], [hasLocks, !hasLocks]);
    await second.match.takeOver();
    await world.pass();
    assert.equal(await first.match.move("c"), false);
    for (const move of "bab") {
      await world.run(20_000);
      await second.match.move(move);
    }
    await first.desk.rename(first.session.entry.id, { Title: "Ours" });
    await world.run(1000);
    assert.deepEqual(stored(world), ["abab"]);
    assert.deepEqual(first.session.game, second.session.game);
    assert.deepEqual([clocks(first), clocks(second)], Array(2).fill([43_000, 14_000]));
  });
}

test("a game stays with its tab over a reload, and passes on, stopped, when that closes", async ({ mock }) => {
  let { world, tab } = await thinking(mock);
  const other = await new Tab(world).opened;
  tab = await tab.reload().opened;
  await world.run(1000);
  assert.deepEqual([tab.session.isOwner, other.session.isOwner], [true, false]);
  tab.close();
  await world.run(100_000);
  assert.deepEqual([other.session.isOwner, other.session.game.result, clocks(other)], [true, null, [62_000, 49_000]]);
});

test("two tabs that change one game unbeknown to each other end with a game each", async ({ mock }) => {
  const { world, tab } = await started(mock);
  await tab.match.move("a");
  await world.pass();
  const other = await new Tab(world).opened;
  world.channels.clear();
  world.isFull = true;
  await tab.match.move("b");
  await other.match.takeOver();
  await other.match.move("c");
  world.isFull = false;
  await world.pass(3000);
  assert.deepEqual(stored(world), ["ab", "ac"]);
  assert.equal([tab, other].filter(({ session }) => session.forked === session.entry).length, 1);
  assert.ok(tab.session.isOwner && other.session.isOwner);
});

test("a game that another tab deletes leaves the board, and its clock stores nothing", async ({ mock }) => {
  const { world, tab } = await thinking(mock);
  const other = await new Tab(world).opened;
  await other.desk.delete([tab.session.entry.id]);
  await world.run(100_000);
  assert.deepEqual([stored(world), played(tab.session.game)], [[], ""]);
  assert.match(tab.session.notice, /Another tab has deleted/);
});

test("a backup adds nothing that is there, updates what has grown, and copies what went another way", async ({
  mock,
}) => {
  const { world, tab } = await started(mock);
  await tab.match.move("a");
  const { game } = tab.session;
  const row = tab.session.entry.row();
  await tab.match.move("b");
  const add = async (moves) => {
    const later = [...moves].reduce(([game, at], uci) => play(game, at, { uci, san: uci }), [game, 1])[0];
    const tally = await tab.desk.file([{ sheet: toBackup({ ...row, game: later }) }]);
    return [Object.keys(tally).find((status) => tally[status] === 1), ...stored(world)];
  };
  assert.deepEqual(await add(""), ["known", "ab"]);
  assert.deepEqual(await add("ba"), ["grown", "aba"]);
  assert.equal(played(tab.session.tree.game), "aba");
  assert.deepEqual(await add("c"), ["new", "aba", "ac"]);
  assert.deepEqual(await add("c"), ["known", "aba", "ac"]);

  const damaged = toBackup({ ...row, game: { ...game, terms: { ...game.terms, level: 21 } } });
  const { errors } = await tab.desk.file([{ sheet: damaged }]);
  assert.match(String(errors), /^Game 1: The tag \[EttuTerms "nobody 21"\] is damaged/);
});

test("an export is cut into files that can each be added again", async ({ mock }) => {
  const row = { id: "id", changed: 0, spent: 0, game: blank("study", "toy", START) };
  for (const [count, bytes, sizes] of [
    [2001, 1, [2000, 1]],
    [3, 3 << 20, [6 << 20, 3 << 20]],
  ]) {
    mock.method(globalThis, "fetch", async () => ({ ok: true, text: async () => `"${"x".repeat(bytes)}"` }));
    const { texts } = await writeLibrary(Array(count).fill(row));
    assert.deepEqual(
      texts.map(({ length }) => length),
      sizes,
    );
  }
});

test("a tab that is behind opens, deletes and brings back the latest version", async ({ mock }) => {
  const { world, tab } = await started(mock);
  await tab.match.move("a");
  await world.pass();
  const other = await new Tab(world).opened;
  const { id } = tab.session.entry;
  await tab.match.move("b");
  await world.pass();
  await other.desk.open(id);
  assert.equal(played(other.session.game), "ab");
  await tab.match.move("c");
  await world.pass();
  await other.desk.delete([id]);
  await other.desk.undelete();
  assert.deepEqual(stored(world), ["abc"]);
});

test("a move that had not reached the store survives a reload, with the steps before it", async ({ mock }) => {
  let { world, tab } = await started(mock);
  await tab.match.move("a");
  await world.pass();
  tab.library.store.put = () => new Promise(() => {});
  await tab.match.move("b");
  tab = await tab.reload().opened;
  await world.pass();
  assert.deepEqual(stored(world), ["ab"]);
  for (const expected of ["a", ""]) {
    await tab.session.travel("past");
    assert.equal(played(tab.session.game), expected);
  }
});

test("a game that a later release stored is left as it is", async ({ mock }) => {
  const { world, tab } = await started(mock);
  await tab.match.move("a");
  await world.pass();
  world.games.get(tab.session.entry.id)[0].version = 2;
  const later = await tab.reload().opened;
  assert.match(later.session.complaint, /later release/);
  await later.match.move("b");
  await world.pass();
  assert.deepEqual(stored(world), ["a", "b"]);
});

test("analysis after a game's end goes through a sheet and stays analysis", () => {
  const steps = ["c", "a"].map((uci) => ({ uci, san: uci }));
  const [game] = explore(fromSheet(sheetOf(["a", "b"]), "game"), 2, steps);
  const { game: read, end } = new Tree(fromSheet(toSheet(game), "game"));
  assert.equal(played(read), "ab");
  assert.deepEqual(
    end.children[0]
      .end()
      .path()
      .map(({ move }) => move.uci),
    ["a", "b", "c", "a"],
  );
  assert.equal(read.analysis.length, 2);
});

const release = (name) => readFileSync(new URL(`../first-release/${name}.json`, import.meta.url), "utf8");

/** Every line of a sheet with its notes, in the order of its variations. */
function outline({ moves }, parent = null) {
  const children = [...moves.entries()].filter(([, move]) => move.parent === parent);
  return children.map(([index, { parent: _, verdict, ...move }]) => [move, verdict, outline({ moves }, index)]);
}

for (const name of ["against-ettu", "reviewed"]) {
  test(`the first release's game “${name}” migrates whole`, () => {
    const saved = JSON.parse(release(name));
    const sheet = toSheet(migrate(saved).game);
    assert.deepEqual(outline(sheet), outline(saved.sheet));
    const result = sheet.result && { Result: sheet.result };
    assert.deepEqual({ ...Object.fromEntries(sheet.tags), ...result }, Object.fromEntries(saved.sheet.tags));
    assert.deepEqual(
      [sheet.rules, sheet.fen, sheet.comments],
      [saved.sheet.rules, saved.sheet.fen, saved.sheet.comments],
    );
  });
}

test("the first release's game keeps its opponent if the level was changed in mid-game", () => {
  const saved = JSON.parse(release("against-ettu"));
  const { game } = migrate({ ...saved, settings: { ...saved.settings, level: 7 } });
  assert.deepEqual(game.terms, { engine: "white", level: 7, control: null });
  assert.equal(Object.fromEntries(game.tags).White, "Ettu, level 3, then 7");
});

test("the first release's key stays until its game is stored, and a damaged one for good", async ({ mock }) => {
  const world = new World(mock);
  world.local.set("ettu:toy", release("against-ettu")).set("ettu:other", "{}");
  world.isFull = true;
  const tab = await new Tab(world).opened;
  assert.match(tab.session.complaint, /cannot be read/);
  assert.ok(world.local.has("ettu:toy") && tab.session.game.played.length > 0);
  world.isFull = false;
  await tab.reload().opened;
  assert.deepEqual([world.local.has("ettu:toy"), world.local.has("ettu:other"), world.games.size], [false, true, 1]);
});
