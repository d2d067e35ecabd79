// Phones, upright and sideways.

import assert from "node:assert/strict";
import { link, scenario, twoPeople } from "./fixture.js";
import { BROWSER } from "./harness.js";
import { eventually } from "./tab.js";
import { LESSON, withPuzzles } from "./teacher.js";

const phone = (width, height) => ({ viewport: { width, height, hasTouch: BROWSER === "chromium" } });

/** Runs in the page: the labels that do not fit their box, or the screen. */
function cutOff() {
  const pen = document.createElement("canvas").getContext("2d");
  const scope = document.querySelector(":modal") ?? document.body;
  const labels = [...scope.querySelectorAll("button, select, label, summary, p, .player > *, .engine > *")];
  const isCut = (element) => {
    const { left, right } = element.getBoundingClientRect();
    if (left < 0 || right > innerWidth + 0.5) return true;
    if (!element.matches("select")) return element.scrollWidth > element.clientWidth + 1;
    pen.font = getComputedStyle(element).font;
    // The menu's arrow and padding take some room too.
    return pen.measureText(element.selectedOptions[0].text).width > element.clientWidth - 20;
  };
  const shown = labels.filter((each) => each.checkVisibility() && !each.closest("#lines, #squares"));
  return shown.filter(isCut).map((each) => each.id || each.textContent);
}

for (const [width, height] of [
  [320, 568],
  [360, 740],
  [667, 375],
]) {
  scenario(
    `at ${width}x${height} the board fits, taps move pieces, and no label is cut off`,
    async (open) => {
      const tab = await open();
      const fits = async () => assert.deepEqual(await tab.page.evaluate(cutOff), []);
      await tab.newGame({ rules: "chadarangam", level: 20, timed: "yes" });
      await tab.has('body[data-variant="chadarangam"]');
      assert.ok(await tab.isInView(".table"));
      assert.ok((await tab.page.$eval("#board", (board) => board.clientWidth)) >= Math.min(width - 8, 280));
      await tab.tap("e2", "e4");
      await tab.hasPiece("e4", "P");
      await tab.press("House rules");
      await fits();
      for (const [button, sign] of [
        ["Analyse", "#lines li"],
        ["Edit", "[data-mode=edit]"],
        ["Play", "[data-mode=play]"],
        ["Puzzles", "[data-mode=puzzles]"],
        ["Play", "[data-mode=play]"],
      ]) {
        await tab.press(button);
        await tab.has(sign);
        await fits();
      }
      await tab.press("New game");
      await tab.press("House rules");
      await fits();
      await tab.fill("#new-variant", "shatranj");
      await tab.holds("#new-switches [name=BareKing]", /^loss$/);
      await tab.fill("#new-from", "N");
      await fits();
      await tab.press("Cancel");
      await tab.library();
      await fits();
    },
    phone(width, height),
  );
}

scenario(
  "a scroll that starts on a legal square plays no move",
  async (open) => {
    const tab = await twoPeople(open, "chess");
    await tab.type("e4 d5");
    await tab.tap("e4");
    for (const square of ["e5", "d5"]) {
      const [x, y] = await tab.centre(square);
      await tab.page.touchscreen.touchStart(x, y);
      for (const distance of [20, 40, 60]) await tab.page.touchscreen.touchMove(x, y - distance);
      await tab.page.touchscreen.touchEnd();
    }
    await tab.type("a3");
    await tab.hasPlayed("e4 d5 a3");
  },
  phone(360, 740),
);

scenario(
  "on a small phone the rules are a tap away, Practise shows the board, and the result is in view",
  async (open) => {
    const tab = await open();
    const comesIntoView = (selector) => eventually(async () => assert.ok(await tab.isInView(selector), selector));
    assert.deepEqual([await tab.isInView("#to-rules"), await tab.isInView("#rules")], [true, false]);
    await tab.press("Rules");
    await comesIntoView("#rules");
    await tab.page.evaluate((hash) => location.assign(hash), link("chadarangam", "k7/P7/8/1K6/8/8/8/8 w - - 0 1"));
    await tab.press("Practise");
    await tab.has('body[data-mode="play"]');
    await comesIntoView(".table");
    await tab.tap("b5", "b6");
    await tab.says(/White wins\.$/);
    await comesIntoView("#status");
    assert.ok(await tab.isInView("#board"));
  },
  phone(320, 568),
);

scenario(
  "on a small phone a puzzle is solved by taps, with the board and the verdict in view",
  async (open) => {
    const tab = await withPuzzles(open, LESSON);
    await tab.tap("d7", "d1");
    await tab.hasPlayed("Rd1+ Rxd1");
    await tab.tap("d8", "d1");
    await tab.says(/^Solved!/);
    assert.deepEqual([await tab.isInView("#board"), await tab.isInView("#status")], [true, true]);
    assert.deepEqual(await tab.page.evaluate(cutOff), []);
    await tab.press("Next puzzle");
    await tab.hasPiece("a7", "P");
    await eventually(async () => assert.ok(await tab.isInView("#board")));
  },
  phone(320, 568),
);
