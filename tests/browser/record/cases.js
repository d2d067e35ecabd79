// What the random test leaves out: clocks, tabs that share a game, and the first release's saved games.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { migrate } from "../../../crates/web/page/js/record/first-release.js";
import { explore } from "../../../crates/web/page/js/record/game.js";
import { fromSheet, toSheet } from "../../../crates/web/page/js/record/sheet.js";
import { Tree } from "../../../crates/web/page/js/record/tree.js";
import { sheetOf, Tab, World } from "./world.js";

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

test("a reload gives no time back, and the clock waits in analysis, in a new tab and for the engine", async ({
  mock,
}) => {
  let { world, tab } = await started(mock, BLITZ);
  await tab.match.move("a");
  await world.pass(10_000);
  tab = await tab.reload().opened;
  await world.pass(1000);
  assert.deepEqual(clocks(tab), [62_000, 49_000]);

  world.requestsLeft = 0;
  await tab.match.move("b");
  await world.pass(100_000);
  await tab.desk.analyse();
  world.requestsLeft = Infinity;
  await world.pass(100_000);
  const other = await new Tab(world).opened;
  await other.desk.play();
  await world.pass(100_000);
  assert.deepEqual([clocks(tab), clocks(other)], Array(2).fill([62_000, 49_000]));
});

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

test("two tabs that change one game end with a game each", async ({ mock }) => {
  const { world, tab } = await started(mock);
  await tab.match.move("a");
  await world.pass();
  const other = await new Tab(world).opened;
  for (const [each, move] of [
    [tab, "b"],
    [other, "c"],
    [tab, "b"],
    [other, "a"],
  ]) {
    await each.match.move(move);
    await world.pass();
    if (move === "c") assert.match(other.session.notice, /Another tab/);
  }
  assert.deepEqual(stored(world), ["abb", "aca"]);
  assert.equal(played((await other.reload().opened).session.game), "aca");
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
  await other.desk.delete(id);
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
