// A game stays itself: through an export, a second import, a review, and from one release to the next.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { link, scenario, twoPeople } from "./fixture.js";
import { eventually } from "./tab.js";

const release = (name) => readFile(new URL(`second-release/${name}`, import.meta.url), "utf8");
const oneLine = (pgn) => pgn.replace(/\s+/g, " ").trim();
const FILE = ["a3", "b3", "c3", "d3"].map((move) => `[White "Player ${move}"]\n\n1. ${move} e5 *\n\n`).join("");

/** Runs in the page: stores a library as the release did. */
function plant({ local, ...tables }) {
  Object.assign(localStorage, local);
  const request = indexedDB.open("ettu", 1);
  request.onupgradeneeded = () => {
    for (const [name, rows] of Object.entries(tables)) {
      const table = request.result.createObjectStore(name);
      for (const [id, row] of Object.entries(rows)) table.put(row, id);
    }
  };
  return new Promise((resolve) => request.addEventListener("success", () => resolve(request.result.close())));
}

async function withReleasedLibrary(open) {
  const tab = await open();
  await tab.wipe();
  await tab.page.evaluate(plant, JSON.parse(await release("library.json")));
  return tab.visit(tab.url);
}

async function addAll(tab, text, report) {
  await tab.upload(text);
  await tab.press("Add all to Games");
  await tab.holds("#pgn-error", report);
}

async function exported(tab) {
  const list = await tab.library();
  const text = await tab.download("Export all as PGN");
  await tab.press("Close");
  return { list, text };
}

scenario("the library that the second release stored opens whole, and its games go on", async (open) => {
  const tab = await withReleasedLibrary(open);
  await tab.holds("#clock-bottom", /^10:0[01]$/);
  await tab.press("Redo");
  await tab.holds("#moves", /h3/);
  await tab.press("Undo");

  const { list, text } = await exported(tab);
  assert.equal(list.length, 8);
  const games = (pgn) => pgn.split(/(?=\[Event )/).map((game) => game.replace(/(%clk [\d:]+)\.\d+/g, "$1"));
  // The release sorted a game's tags, and left out a set-up that is no position.
  const parts = (game) => [game.match(/^\[(?!Ettu|Annotator|%).*/gm).sort(), oneLine(game.split("\n\n")[1])];
  const [setUps, others] = [true, false].map((is) => games(text).filter((game) => game.includes("EttuFEN") === is));
  assert.deepEqual(others.map(parts), games(await release("export.pgn")).map(parts));
  assert.match(String(setUps), /\[EttuFEN "8\/8\/8\/8\/8\/8\/8\/4K3 w - - 0 1"\]/);

  await tab.openGame("1-0 g4");
  await tab.has("#graph circle.blunder");
  await tab.openGame("perfect");
  await tab.holds("#practice", /^\s*Win in 1/);
  // That release had moved this one in from the first with no opponent, since its level was changed in mid-game.
  await tab.openGame("shatren");
  await tab.exchange("Kg6");
});

scenario("an export gives the same library in a fresh browser, and adds nothing to its own", async (open) => {
  const tab = await withReleasedLibrary(open);
  await tab.page.evaluate((hash) => location.assign(hash), link("chess", "k7/8/8/2K5/8/8/8/1R6 w - - 0 1"));
  await tab.press("Practise");
  await tab.press("Analyse");
  await tab.type("Kc6 Ka7");
  const before = await exported(tab);
  await addAll(tab, before.text, /^Added 0 new games to Games\. 10 were there already\.$/);
  assert.deepEqual(await exported(tab), before);

  await tab.wipe();
  await tab.visit(tab.url);
  await addAll(tab, before.text, /^Added 9 new games to Games\. 1 was there already\.$/);
  assert.deepEqual(await exported(tab), before);

  await tab.openGame("set-up");
  await tab.holds("#editor-note", /not a legal position/);
  await tab.openGame("perfect in play");
  await tab.holds("#moves", /^Analysis from here:1\. Kc6Ka7$/);
  await tab.openGame("1-0 g4");
  await tab.says(/^Black resigned/);
  await tab.openGame("chadarangam");
  await tab.holds("#clock-bottom", /^10:0[01]$/);
  await tab.press("Resume");
  await tab.exchange("h3");
});

scenario("a file's game is one game however often it is picked, and all are added in their order", async (open) => {
  const tab = await open();
  const pick = async (index, move) => {
    await tab.fill("#pgn-games", index);
    await tab.hasPlayed(`${move} e5`);
  };
  await tab.upload(FILE);
  await tab.hasPlayed("a3 e5");
  await pick("2", "c3");
  await tab.type("h4");
  await pick("0", "a3");
  await pick("2", "c3");
  await tab.holds("#moves", /Analysis from here:2\. h4/);
  assert.equal((await tab.library()).length, 2);

  await tab.wipe();
  await tab.visit(tab.url);
  await tab.upload(FILE);
  await tab.hasPlayed("a3 e5");
  await pick("2", "c3");
  await tab.press("Add all to Games");
  await tab.holds("#pgn-error", /^Added 2 new games/);
  assert.deepEqual((await exported(tab)).text.match(/(?<=Player )../g), ["a3", "b3", "c3", "d3"]);
});

scenario("people are named at the start or later, and a promoted copy keeps them", async (open) => {
  const tab = await open();
  await tab.newGame({ colour: "black", "own-name": "Asha" });
  await tab.holds("#pgn", /\[White "Ettu, level 3"\] \[Black "Asha"\]/);
  await tab.newGame({ opponent: "person", colour: "white" });
  await tab.type("e3 e6");
  await tab.library();
  await tab.press("Rename");
  await tab.fill("#games [name=Black]", "Ravi");
  await tab.keys("Enter");
  await tab.holds("#games", /^Asha – Ravi/);
  await tab.press("Close");
  await tab.press("Analyse");
  await tab.type("d3");
  await tab.press("Promote");
  await tab.holds("#pgn", /\[White "Asha"\] \[Black "Ravi"\].*1\. e3 e6 2\. d3 \*/);
});

async function review(tab) {
  await tab.hold("more review");
  await tab.press("Review game");
  await tab.holds("#start-review", /^Stop/);
  await tab.hold();
  await tab.holds("#start-review", /^Review game$/);
}

scenario(
  "a review comes back from its PGN, is replaced by the next, and loses a line that is deleted",
  async (open) => {
    const tab = await open("#rules=chess&moves=f3,e5,g4,Qh4");
    await review(tab);
    const pgn = await tab.holds("#pgn", /1\. f3 (\$\d )?\{\[%eval.*Blunder/);
    const [scores, tally] = [await tab.texts("#moves small"), await tab.texts("#tally")];
    // As if it came from a shallower review.
    const shallow = "$2 {[%eval -2.00]} {Mistake. a3 was best.} {Oh dear} (2. a3 d5 {-1.00}) 2... Qh4";
    await tab.paste(pgn);
    await tab.has("#graph circle.blunder");
    assert.deepEqual([await tab.texts("#moves small"), await tab.texts("#tally")], [scores, tally]);
    await tab.paste(pgn.replace(/(?<=g4 )\$4.*2\.\.\. Qh4/, () => shallow));
    await tab.has("#graph circle.mistake");
    await review(tab);
    const once = /2\. g4 \$4 \{\[%eval #-1\]\} \{Oh dear\} \{Blunder\. \S+ was best\.\} \(2\. [^()]+\) 2\.\.\. Qh4/;
    await tab.holds("#pgn", once);
    const [list] = await tab.texts("#moves");
    assert.equal(list.split("g4??")[1].match(/was best/g).length, 1);
    await review(tab);
    assert.deepEqual(await tab.texts("#moves"), [list]);

    await tab.page.mouse.click(...(await tab.point("#moves > :nth-last-child(1 of .notes) .variation .move")));
    await tab.has(".variation [aria-current]");
    await tab.press("Delete");
    await tab.holds("#pgn", /\{Blunder\. \S+ was best\.\} 2\.\.\. Qh4/);
  },
  { faults: true },
);

scenario(
  "undoing a move that was tried during a review keeps the review",
  async (open) => {
    const tab = await open();
    await tab.paste('[White "Asha"]\n\n1. e4 e5 2. Nf3 Nc6 *');
    await tab.hold("more review");
    await tab.press("Review game");
    await tab.holds("#start-review", /25%/);
    await tab.type("h4");
    await tab.hold();
    await tab.holds("#start-review", /^Review game$/);
    await tab.press("Undo");
    await tab.says(/^Undone: move/);
    assert.equal((await tab.texts("#moves small")).filter(Boolean).length, 4);
    await tab.press("Undo");
    await tab.has("#graph:empty");
  },
  { faults: true },
);

scenario("the first stored game asks for lasting storage, and Games says if that is refused", async (open) => {
  const tab = await open();
  await tab.page.evaluate(() => {
    window.asked = 0;
    navigator.storage.persist = async () => window.asked++ < 0;
    navigator.storage.persisted = async () => Boolean(window.isGranted);
  });
  await tab.exchange("a3");
  await eventually(async () => assert.equal(await tab.page.evaluate(() => window.asked), 1));
  await tab.library();
  assert.ok(await tab.isInView("#library-unsafe"));
  await tab.press("Close");
  await tab.page.evaluate(() => (window.isGranted = true));
  await tab.library();
  await tab.has("#library-unsafe[hidden]");
});

scenario("many games are all listed, found by result and numbered move, and deleted together", async (open) => {
  const tab = await twoPeople(open, "chess");
  const listed = (count) => eventually(async () => assert.equal((await tab.texts("#games .game")).length, count));
  const game = (_, index) => `[Round "${index}"]\n\n${index < 3 ? "1. e4 e5 1/2-1/2" : "1. d4 d5 2. e4 1-0"}\n\n`;
  await addAll(tab, Array.from({ length: 205 }, game).join(""), /^Added 204 new/);
  assert.equal((await tab.library()).length, 200);
  await tab.press("Show more");
  await listed(205);
  for (const [query, count] of Object.entries({ "1/2-1/2": 3, "2.e4": 202, "1... e5": 3, "1. e4": 3 })) {
    await tab.fill("#library-search", query);
    await listed(count);
  }
  await tab.page.mouse.click(...(await tab.point("#choose-all")));
  await tab.page.mouse.click(...(await tab.point("#games [type=checkbox]")));
  await tab.press("Delete 2");
  await tab.holds("#library-count", /^1 of 203 games$/);
  await tab.press("Undo deleting 2 games");
  await tab.holds("#library-count", /^3 of 205 games$/);
});
