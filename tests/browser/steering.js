// Controls stay put, and do what they say.

import assert from "node:assert/strict";
import { link, scenario, twoPeople } from "./fixture.js";
import { eventually } from "./tab.js";

const ROOK_ENDING = link("chess", "k7/8/2K5/8/8/8/8/1R6 w - - 0 1");

/** Runs in the page: whether the move on the board can be seen in the list. */
function showsCurrentMove() {
  const move = document.querySelector("#moves [aria-current]");
  const { x, y, width, height } = move.getBoundingClientRect();
  return move.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

scenario("stepping back through a reviewed solved ending moves no button, and shows each move", async (open) => {
  const moves = "Ra4,Kd6,Ra5,Kc6,Ke2,Kb6,Rh5,Kc6,Kd3,Kd6,Kd4,Ke6,Rh6,Kf5,Rh5,Kg4";
  const tab = await open(`${link("chess", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1")}&moves=${moves}`);
  await tab.press("Review game");
  await tab.has("#tally b");
  await tab.holds("#review-extent", /^$/);
  const places = () =>
    tab.page.$$eval("#go-back, #delete-line", (all) => all.map((each) => each.getBoundingClientRect().y));
  const [before, point] = [await places(), await tab.point("#go-back")];
  for (const move of moves.split(",").reverse().slice(1, 7)) {
    await tab.page.mouse.click(...point);
    await tab.holds("#moves [aria-current] span", new RegExp(`^${move}`));
    assert.deepEqual(await places(), before);
    await tab.has("#solved-moves button");
    assert.deepEqual(await places(), before);
    await eventually(async () => assert.ok(await tab.page.evaluate(showsCurrentMove)));
  }
  assert.equal(await tab.page.$eval(".tools", (tools) => tools.scrollHeight - tools.clientHeight), 0);
});

/** A double click whose second half comes once the first has had its effect. */
async function doubleClick(tab, selector, effect) {
  const point = await tab.point(selector);
  await tab.page.mouse.click(...point);
  await effect();
  const second = (x, y) => {
    const target = document.elementFromPoint(x, y);
    target.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType: "mouse" }));
    for (const type of ["mousedown", "click"]) target.dispatchEvent(new MouseEvent(type, { bubbles: true, detail: 2 }));
  };
  await tab.page.evaluate(second, ...point);
}

scenario("a double click resigns once, plays from one line, and steps twice", async (open) => {
  const tab = await twoPeople(open);
  await tab.type("e3 e6");
  await doubleClick(tab, "#resign", () => tab.says(/resigned/));
  await doubleClick(tab, "#go-back", () => tab.hasPiece("e7", "p"));
  await tab.hasPiece("e2", "P");
  await tab.has('body[data-mode="play"]');

  await tab.page.evaluate(() => location.assign("#rules=chess"));
  await doubleClick(tab, "#lines button", () => tab.holds("#lines button", /^1…/));
  await tab.press("Previous move");
  await tab.holds("#fen", /^rnbqkbnr\/pppppppp\/8\/8\/8\/8\//);
  assert.equal((await tab.played()).length, 1);
});

scenario(
  "a recapture is premoved by clicks, and a click on a safe piece chooses that one",
  async (open) => {
    const tab = await open(link("chess", "7k/6pp/8/8/8/8/r4PPP/3RR1K1 w - - 0 1"));
    await tab.press("Play from here");
    await tab.answer();
    await tab.hold("reply");
    await tab.type("h3");
    await tab.click("e1", "g1");
    assert.deepEqual(await tab.squaresMarked(".selected, .premove"), ["g1"]);
    await tab.click("f2");
    await eventually(async () => assert.deepEqual(await tab.squaresMarked(".premove"), ["f2", "g1"]));
  },
  { faults: true },
);

scenario("a practice names the move with which the win slipped, and outlasts a look into Analyse", async (open) => {
  const tab = await open(ROOK_ENDING);
  await tab.press("Practise");
  await tab.press("Analyse");
  await tab.type("Kc7");
  await tab.press("Play");
  await tab.holds("#practice-state", /^Win in 2/);
  await tab.exchange("Rb8");
  await tab.holds("#practice.error p", /^The win slipped with 1\.\sRb8\+\. It was a win in 2, and became a draw\.$/);
  await tab.press("Try again");
  await tab.hasPlayed("");
  await tab.holds("#practice:not(.error) p", /^Win in 2/);
});

scenario(
  "a solve that takes its time says so",
  async (open) => {
    const tab = await open();
    await tab.hold("solve|analyse");
    await tab.page.evaluate((hash) => location.assign(hash), ROOK_ENDING);
    await tab.holds("#solution:not([hidden]) #solved", /^Solving/);
    await tab.holds("#effort", /^Thinking/);
    await tab.hold();
    await tab.holds("#solved", /win in 2/);
  },
  { faults: true },
);

scenario(
  "a file's menu names a study's chapters, and stays where its keys took it",
  async (open) => {
    const tab = await open();
    const chapter = (move) => `[Event "Study: ${move}"]\n[ChapterName "On ${move}"]\n\n1. ${move} *\n\n`;
    await tab.upload(["a3", "b3", "c5", "d3", "e3"].map(chapter).join(""));
    await tab.holds("#pgn-games", /^0$/);
    assert.equal((await tab.texts("#pgn-games option"))[2], "2. On b3, *");
    await tab.page.$eval("#pgn-games", (menu) => menu.focus());
    await tab.hold("position");
    await tab.keys("ArrowDown", "ArrowDown");
    await tab.hold();
    await tab.holds("#pgn-error", /c5/);
    await tab.keys("ArrowDown");
    await tab.hasPlayed("d3");
    await tab.holds("#pgn-games", /^3$/);
  },
  { faults: true },
);

scenario("an imported game shows its clock times", async (open) => {
  const tab = await open();
  await tab.paste('[White "Asha"]\n\n1. e4 {[%clk 26:30:00]} e5 {[%clk 0:02:58.4]} 2. Nf3 {[%clk 0:00:09.5]} *');
  await tab.holds("#clock-bottom:not([hidden])", /^0:09\.5$/);
  await tab.keys("ArrowLeft");
  await tab.holds("#clock-bottom", /^26:30:00$/);
  await tab.holds("#clock-top", /^2:58$/);
});

scenario("the Keys panel lists the keys of the mode", async (open) => {
  const tab = await open();
  await tab.press("Keys");
  const listed = () =>
    tab.page.$$eval("dd", (all) => String(all.map((each) => each.checkVisibility() && each.textContent)));
  assert.match(await listed(), /^(?!.*(Live analysis|best move)).*Type a move/);
  await tab.press("Analyse");
  await eventually(async () => assert.match(await listed(), /Live analysis.*best move/));
});

scenario("a browser that lacks what the styles need is told so", async (open) => {
  const tab = await open();
  assert.ok(!(await tab.isInView("#outdated")));
  await tab.page.evaluate(() => {
    const [sheet] = document.styleSheets;
    sheet.deleteRule([...sheet.cssRules].findIndex((rule) => rule instanceof CSSSupportsRule));
  });
  assert.ok(await tab.isInView("#outdated"));
});
