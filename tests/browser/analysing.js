// Live lines, variations, the review and solved endings.

import assert from "node:assert/strict";
import { link, scenario, twoPeople } from "./fixture.js";

scenario("live analysis shows lines, arrows and the bar, and names a win by stalemate", async (open) => {
  const tab = await open(link("chadarangam", "k7/P7/8/1K6/8/8/8/8 w - - 0 1"));
  await tab.holds("#lines", /^#1by stalemate1\. K[ab]6/);
  await tab.holds("#chances", /White 100%/);
  await tab.has("#arrows .best");
  await tab.has('#gauge[aria-label="Evaluation #1"]');
  await tab.keys(" ", " ");
  await tab.says(/^Āṭataṭṭu/);
  await tab.holds("#score", /^1-0$/);
  await tab.keys("l", "Home");
  await tab.has('#gauge.unknown[aria-label="No evaluation"]');
});

scenario("the book's moves are shown with their scores, can be played, and go where it has none", async (open) => {
  const tab = await open("#rules=shatren&moves=");
  await tab.has("#book-moves button");
  const [, san] = /^(\D+\d)[-+]?\d\.\d\d$/.exec((await tab.texts("#book-moves button"))[0]) ?? assert.fail();
  await tab.page.click("#book-moves button");
  await tab.holds("#pgn", new RegExp(`1\\. ${san} \\*`));
  await tab.has("#book-moves button");
  await tab.keys("Home");
  await tab.type("a3 a6 a4 a5 Ra2 Ra7");
  await tab.has("#book[hidden]");
});

async function nothingShifts(open) {
  const cases = [
    ["#rules=shatren&moves=", "a3 a6 a4 a5 Ra2 Ra7", "#book:not([hidden])", "#book[hidden]"],
    [
      link("chess", "7k/8/8/8/8/r7/P7/R3K3 w - - 0 1"),
      "Rb1 Rxa2 Rb2 Rxb2",
      "#solution[hidden]",
      "#solved-moves button",
    ],
  ];
  for (const [address, moves, before, after] of cases) {
    const tab = await open(address);
    const tops = () =>
      tab.page.$$eval("#moves, #delete-line", (all) => all.map((it) => it.getBoundingClientRect().top + scrollY));
    await tab.has(before);
    const first = await tops();
    await tab.type(moves);
    await tab.has(after);
    assert.deepEqual(await tops(), first);
  }
}

scenario("the moves and buttons stay where they are as the book and a solved ending come and go", nothingShifts);
scenario("on a phone they do too", nothingShifts, { viewport: { width: 360, height: 740 } });

scenario("variations are entered, stepped through, promoted and deleted, and Space presses no button", async (open) => {
  const tab = await open("#rules=shatren&moves=e2e3,e7e6");
  await tab.keys("ArrowLeft");
  await tab.type("Kf6 Kf3");
  await tab.holds("#pgn", /1\. e3 e6 \(1\.\.\. Kf6 2\. Kf3\) \*/);
  await tab.keys("ArrowUp");
  await tab.hasPiece("e6", "p");
  await tab.press("2. Kf3");
  await tab.press("Promote");
  await tab.holds("#pgn", /1\. e3 Kf6 \(1\.\.\. e6\) 2\. Kf3 \*/);
  await tab.press("Delete");
  await tab.holds("#pgn", /1\. e3 Kf6 \(1\.\.\. e6\) \*/);
  await tab.holds("#lines", /^\S+2\. /);
  await tab.keys(" ");
  await tab.holds("#pgn", /1\. e3 Kf6 \(1\.\.\. e6\) 2\. \S+ \*/);
});

scenario("a review marks the blunder and is downloaded, and its line never becomes the game", async (open) => {
  const tab = await twoPeople(open, "chess");
  await tab.type("f3 e5 g4 Qh4");
  await tab.press("Review this game");
  await tab.has("#graph circle.blunder");
  await tab.holds("#start-review", /^Review game$/);
  await tab.holds("#review-extent", /^$/);
  await tab.holds("#moves", /g4\?\?.*Blunder\. \S+ was best\./);
  const pgn = (await tab.download("Download")).replace(/\s+/g, " ");
  assert.match(
    pgn,
    /2\. g4 \$4 \{\[%eval #-1\]\} \{Blunder\. \S+ was best\.\} \(2\. [^()]+\{[-+\d.]+\}\) 2\.\.\. Qh4#/,
  );
  const [x, y] = await tab.point("#graph");
  await tab.page.mouse.click(x, y);
  await tab.hasPiece("g2", "P");

  await tab.press("Play");
  await tab.press("Take back");
  await tab.press("Take back");
  await tab.holds("#moves", /Analysis from here:2\. /);
  assert.equal((await tab.played()).length, 2);
  await tab.type("e4");
});

scenario(
  "a stopped review leaves the rest blank, and says that its counts are incomplete",
  async (open) => {
    const tab = await open("#rules=chess&moves=e4,e5,Nf3,Nc6");
    await tab.hold("more review");
    await tab.press("Review game");
    await tab.press("Stop at 25%");
    await tab.hold();
    await tab.holds("#review-extent", /^Incomplete: these counts are for 1 of the 4 moves\.$/);
    const extents = await tab.page.$$eval("#graph path", (paths) => paths.map((path) => path.getBBox().width));
    assert.deepEqual(extents, [25, 25]);
    await tab.press("Undo");
    await tab.has("#graph:empty");
  },
  { faults: true },
);

scenario("a solved ending gives every move its result, and is practised against perfect defence", async (open) => {
  const tab = await open(link("chess", "k7/8/2K5/8/8/8/8/1R6 w - - 0 1"));
  await tab.holds("#solved", /^Solved for White: win in 2$/);
  const moves = await tab.texts("#solved-moves button");
  assert.equal(moves.length, 21);
  assert.deepEqual([moves[0], moves.at(-1)], ["Kc7Win in 2", "Rb8+Draw"]);
  await tab.press("Practise");
  await tab.holds("#practice-state", /^Win in 2 against perfect defence\.$/);
  await tab.exchange("Rb8");
  await tab.says(/Neither side has the pieces/);
  await tab.press("Take back");
  await tab.exchange("Kc7");
  await tab.type("Ra1");
  await tab.says(/^Checkmate/);
  await tab.holds("#pgn", /\[Black "Ettu, perfect defence"\]/);

  await tab.press("New game");
  await tab.has("#new-game-dialog[open]");
  await tab.fill("#new-from", "B");
  await tab.press("Start");
  await tab.holds("#new-game-error", /cannot force a win/);
  await tab.answer({ "new-from": "Q" });
  await tab.holds("#practice-state", /^Win in \d+ against perfect defence\.$/);
});
