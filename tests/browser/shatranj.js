// Shatranj and Chaturanga, and the bare king.

import assert from "node:assert/strict";
import { link, scenario, twoPeople } from "./fixture.js";
import { eventually } from "./tab.js";

const isDrawnAs = (tab, where, name) => tab.has(`${where} > .man > use[href="#piece-${name}"]`);
const values = (tab, selector) => tab.page.$$eval(selector, (all) => all.map((each) => each.name ?? each.value));

scenario("Shatranj's pieces have their own moves, names and pictures, in the editor and against Ettu", async (open) => {
  const tab = await open();
  await isDrawnAs(tab, '[data-at="c1"]', "bishop");
  await tab.newGame({ rules: "shatranj" });
  await tab.hasPiece("d1", "K");
  for (const [where, name] of [
    ['[data-at="e1"]', "ferz"],
    ['[data-at="c1"]', "alfil"],
    ["#glossary li", "ferz"],
  ]) {
    await isDrawnAs(tab, where, name);
    await tab.has(`.sprites #piece-${name}`);
  }
  await tab.has('[data-square="e8"][aria-label="e8, Black Ferz"]');
  await tab.holds(
    "#rules",
    /^There is no queen\. The Ferz steps.*The Alfil jumps.*d-file.*men wins.*becomes a Ferz.*70 moves/,
  );
  await tab.click("c1");
  assert.deepEqual(await tab.squaresMarked(".target"), ["a3", "e3"]);
  await tab.drag("c1", "f4");
  await tab.says(/An Alfil jumps exactly two squares/);
  await tab.exchange("Be3");

  await tab.press("Edit");
  await isDrawnAs(tab, '#palette [aria-label="White Alfil"]', "alfil");
  await tab.press("Start position");
  await tab.fill("#variant", "chaturanga");
  await tab.has('[data-square="d1"][aria-label="d1, White Mantri"]');
  await tab.holds("#rules", /The Mantri \(ferz\) steps/);
  await tab.fill("#variant", "chadarangam");
  await isDrawnAs(tab, '[data-at="d1"]', "queen");
  await tab.holds("#fen", /RNBQKBNR w Kk -/);
});

scenario("a pawn becomes a ferz, and a bare king has its reply or has lost", async (open) => {
  const tab = await open(link("shatranj", "8/P7/8/8/2k5/1n6/8/3B1K2 w 0 1"));
  await tab.keys("l");
  await tab.type("Bxb3");
  await tab.says(/^Bare Shah: Black has no other man left, so White wins\.$/);
  await tab.keys("Home");
  await tab.drag("a7", "a8");
  await tab.says(/White’s Baidaq became a Ferz/);
  await isDrawnAs(tab, '[data-at="a8"]', "ferz");
  await tab.setFen("8/8/8/3k4/2n5/8/2R5/K7 w");
  await tab.hasPiece("c2", "R");
  await tab.type("Rxc4");
  await tab.says(/^Black’s Shah is bare, and loses unless it takes the last man now\./);
  await tab.type("Kxc4");
  await tab.says(/the game is drawn\.$/);
  await tab.setFen("r2k4/8/8/8/8/8/8/1R1K4 w 139 90");
  await tab.hasPiece("b1", "R");
  await tab.type("Ke1");
  await tab.says(/^Each side has made seventy moves without a capture or a Baidaq move/);
  assert.match((await tab.library()).join("\n"), /Shatranj · /);
});

scenario("a game offers its own house rules, and each has its words", async (open) => {
  const tab = await open("#rules=chaturanga");
  await tab.keys("l");
  assert.deepEqual(await values(tab, "#switches select"), ["Stalemate", "BareKing"]);
  await tab.drag("c1", "g5");
  await tab.says(/A Gaja jumps/);
  const describeAll = async () => {
    const [api, texts, { Words }] = await Promise.all(
      ["api", "rule-texts", "words"].map((name) => import(`./js/${name}.js`)),
    );
    const panels = [];
    for (const variant of (await api.ruleSet()).variants) {
      for (const { name, values } of (await api.ruleSet(variant)).switches.filter(({ applies }) => applies)) {
        for (const value of values) {
          const rules = await api.ruleSet(`${variant},${name}=${value}`);
          const menus = document.createElement("div");
          texts.showSwitches(menus, rules, new Words(rules));
          panels.push(menus.textContent + texts.differences(rules, new Words(rules)));
        }
      }
    }
    return panels;
  };
  const panels = await tab.page.evaluate(describeAll);
  assert.ok(panels.length > 40);
  assert.doesNotMatch(panels.join(), /undefined|false/);
});

scenario("the bare king is a house rule of Chadarangam", async (open) => {
  const tab = await twoPeople(open, "chadarangam");
  await tab.press("House rules");
  await tab.fill("#switches [name=BareKing]", "draw");
  await tab.answer();
  await tab.holds("#rules", /men only draws/);
  await tab.setFen("8/8/8/3k4/8/8/n1R5/K7 w - -");
  await tab.hasPiece("c2", "R");
  await tab.type("Rxa2");
  await tab.says(/^Bare Rāju: one side has no other man left, so under these rules the game is drawn\.$/);
  await tab.holds("#pgn", /\[Rules "BareKing=draw"\].*Rxa2 1\/2-1\/2/);
});

scenario("the two old problems and a ferz's duel are among the endings", async (open) => {
  const tab = await open();
  await tab.press("New game");
  await tab.has("#new-game-dialog[open]");
  await tab.fill("#new-from", "P");
  await tab.fill("#new-variant", "shatranj");
  await tab.holds("#new-from", /^start$/);
  await tab.answer({ "new-from": "Dilaram’s problem" });
  await tab.says(/^You are about to be mated\. Mate first, in 6 moves\./);
  await tab.exchange("Rh8");
  await tab.exchange("Bf5");
  await tab.holds("#pgn", /\[Title "Dilaram’s problem"\].*1\. Rh8\+ Kxh8 2\. Bf5\+/);

  await tab.newGame({ "new-from": "As-Suli’s diamond" });
  await tab.holds("#practice-state", /^Win in 20 against perfect defence\.$/);
  await tab.exchange("Kb4");
  await tab.holds("#practice-state", /^Win in 19 /);
  await tab.press("Analyse");
  await tab.holds("#lines", /^#19by baring/);
  await tab.press("Play");
  await tab.newGame({ "new-from": "Q" });
  await eventually(async () => assert.deepEqual(await tab.played(), []));
  await tab.holds("#practice-state", /^Win in \d+ against/);
});
