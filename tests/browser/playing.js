// Against the engine, in several tabs, by keyboard and by touch.

import assert from "node:assert/strict";
import { scenario, twoPeople } from "./fixture.js";

scenario("a newcomer is in a game of Shatren, and Ettu answers", async (open) => {
  const tab = await open();
  await tab.says(/^Green to move\.$/);
  await tab.drag("e1", "f3");
  await tab.says(/^Green’s Shah leapt to f3\. .*Green to move\.$/);
  await tab.holds("#pgn", /\[Black "Ettu, level 3"\]/);
  await tab.press("Take back");
  await tab.holds("#fen", /PPPPPPPP\/RNBQKBNR w Kk - 0 1$/);
  await tab.page.selectOption("#colour", "black");
  await tab.holds("#fen", / b \S+ - \d 1$/);
  assert.ok((await tab.centre("a8"))[1] > (await tab.centre("a1"))[1]);
});

scenario("Ettu answers once a server that was away is back", async (open) => {
  const tab = await open();
  await tab.page.route("**/api/reply", (route) => route.abort());
  await tab.type("e3");
  await tab.says(/Ettu does not answer/);
  await tab.page.unrouteAll();
  await tab.holds("#fen", / w \S+ - \d 2$/);
  await tab.says(/Green to move/);
});

scenario("two tabs play and analyse at once, and each keeps its game over a reload", async (open) => {
  const [first, second] = [await open(), await open("#rules=chadarangam&moves=e2e4")];
  await second.holds("#lines", /1… /);
  await first.type("Kf3");
  await second.type("e5");
  await second.holds("#lines", /2\. /);
  const fens = [await first.holds("#fen", /5K2.* w \S+ - \d 2$/), await second.holds("#fen", /4p3\/4P3/)];
  for (const [index, tab] of [first, second].entries()) {
    await tab.page.reload();
    assert.equal(await tab.holds("#fen", /./), fens[index]);
  }
  await first.holds("#moves", /Kf3/);
  await second.holds("#moves", /e4e5/);
});

scenario("a game that was replaced can be brought back", async (open) => {
  const tab = await twoPeople(open, "shatren");
  await tab.type("Kf3 e6");
  await tab.choose("chess");
  await tab.press("Back to the previous game");
  await tab.hasPiece("f3", "K");
  await tab.holds("#variant", /^shatren$/);
});

scenario("the keyboard alone moves pieces and steps through the game", async (open) => {
  const tab = await twoPeople(open, "shatren");
  const keys = async (...names) => {
    for (const name of names) await tab.page.keyboard.press(name);
  };
  await tab.page.focus("#mode-edit");
  await keys("Tab", "ArrowDown", "Enter", "ArrowUp", "ArrowUp", "ArrowRight");
  assert.equal(await tab.page.locator(":focus").getAttribute("aria-label"), "f3, leap");
  await keys("Enter");
  await tab.hasPiece("f3", "K");
  await keys("m", "d", "6", "Enter");
  await tab.hasPiece("d6", "p");
  await tab.holds("#move-text", /^$/);
  await keys("Home");
  await tab.hasPiece("e1", "K");
  await keys("ArrowRight", "Escape", "f");
  await tab.hasPiece("f3", "K");
  await tab.has('body[data-bottom="black"]');
});

scenario(
  "a phone shows the whole board, and taps move pieces",
  async (open) => {
    const tab = await twoPeople(open, "chadarangam");
    for (const square of ["e2", "e4"]) await tab.square(square).tap();
    await tab.hasPiece("e4", "P");
    for (const mode of ["Analyse", "Edit", "Play"]) {
      await tab.press(mode);
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
      assert.ok((await tab.page.locator("#board").boundingBox()).width > 340);
    }
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);
