// Diagrams, as files and on a worksheet.

import assert from "node:assert/strict";
import { link, scenario } from "./fixture.js";
import { BROWSER } from "./harness.js";
import { LESSON, withPuzzles } from "./teacher.js";

/** Runs in the page: what a diagram shows, with its squares named by its own coordinates. */
function read(text) {
  const picture = new DOMParser().parseFromString(text, "image/svg+xml");
  const labels = [...picture.querySelectorAll("text")];
  const label = (pattern, axis, edge) =>
    labels.find((each) => pattern.test(each.textContent) && Math.abs(each.getAttribute(axis) - edge - 50) < 50);
  const men = [...picture.querySelectorAll("g[transform]")].map((group) => {
    const [x, y] = group.getAttribute("transform").match(/\d+/g);
    const square = label(/[a-h]/, "x", x).textContent + label(/\d/, "y", y).textContent;
    const man = group.querySelector("use");
    const shade = man.getAttribute("fill").startsWith("#f") ? "white" : "black";
    return `${square} ${shade} ${man.href.baseVal.slice(7)}${group.querySelector(".may-leap") ? " may leap" : ""}`;
  });
  const missing = [...picture.querySelectorAll("use")].filter(({ href }) => !picture.querySelector(href.baseVal));
  const isMoverBelow = picture.querySelector(".to-move").getAttribute("cy") > 400;
  return { men: men.sort(), corner: label(/[a-h]/, "x", 0).textContent, isMoverBelow, missing: missing.length };
}

const saved = async (tab) => tab.page.evaluate(read, await tab.download("Save a diagram (SVG)"));

scenario("a saved diagram stands alone, with the game's own pieces and the leap rights", async (open) => {
  const tab = await open(link("shatren", "4k3/8/8/8/8/8/8/2BQK3 b K - 0 1"));
  const men = ["c1 white bishop", "d1 white queen", "e1 white king may leap", "e8 black king"];
  assert.deepEqual(await saved(tab), { men, corner: "a", isMoverBelow: false, missing: 0 });
  await tab.press("Flip the board");
  assert.deepEqual(await saved(tab), { men, corner: "h", isMoverBelow: true, missing: 0 });

  const old = await open(link("shatranj", "2bqk3/8/8/8/8/8/P7/4K3 w - - 0 1"));
  const { men: theirs, missing } = await saved(old);
  assert.deepEqual(theirs, ["a2 white pawn", "c8 black alfil", "d8 black ferz", "e1 white king", "e8 black king"]);
  assert.equal(missing, 0);
});

scenario("a right to castle is no leap, and a set-up need not be a position", async (open) => {
  const tab = await open(link("chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"));
  await tab.press("Edit");
  await tab.press("Erase pieces");
  await tab.click("e8");
  await tab.holds("#fen", /^8\/.* K /);
  assert.deepEqual((await saved(tab)).men, ["e1 white king", "h1 white rook"]);
});

scenario("a set prints as a worksheet, with the solutions last and nothing of the page", async (open) => {
  const tab = await withPuzzles(open, LESSON.repeat(4));
  await tab.page.evaluate(() => {
    window.print = () => dispatchEvent(new Event("beforeprint"));
  });
  await tab.press("Print worksheet");
  const captions = await tab.texts("#worksheet figure figcaption");
  assert.deepEqual(captions.slice(0, 2), ["1. Black to move and win Shatren", "2. White to move Chadarangam"]);
  const answers = await tab.texts("#worksheet > :last-child p");
  assert.match(answers[0], /^No\. 1 1…\sRd1\+ 2\.\sRxd1 Rxd1# mate in 2, sacrifice$/);
  assert.deepEqual([captions.length, answers.length], [12, 12]);
  const third = await tab.page.$$eval("#worksheet svg", (all) => new XMLSerializer().serializeToString(all[2]));
  assert.ok((await tab.page.evaluate(read, third)).men.includes("e3 white alfil"));
  assert.equal(await tab.page.$eval("#worksheet", (sheet) => sheet.checkVisibility()), false);
  // Firefox's PDF is packed.
  for (const format of BROWSER === "chromium" ? ["a4", "letter"] : []) {
    const margin = { top: "0.5in", bottom: "0.5in", left: "0.5in", right: "0.5in" };
    const pdf = Buffer.from(await tab.page.pdf({ format, margin })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g).length, 3, format);
  }

  await tab.fill("#puzzle-number", "3");
  await tab.holds("#puzzle-facts", /^Puzzle 3/);
  await tab.fill("#worksheet-extent", "6");
  await tab.press("Print worksheet");
  assert.deepEqual((await tab.texts("figcaption b")).map(Number.parseFloat), [3, 4, 5, 6, 7, 8]);
});
