// Whole games, with what the board says on the way.

import assert from "node:assert/strict";
import { link, scenario, twoPeople } from "./fixture.js";

scenario("Shatren: a pawn that stays, a promotion by file, a leap and a mate", async (open) => {
  const tab = await twoPeople(open, "shatren");
  await tab.drag("a2", "a4");
  await tab.says(/A Piyatha moves one square at a time/);
  await tab.type("a3 h6 a4 h5 a5 h4 a6 h3 axb7 hxg2");
  await tab.has('[data-on="h1"][data-becomes="p"]');
  await tab.drag("b7", "a8");
  await tab.says(/no piece to become on a8, so the Piyatha stays/);
  await tab.hasPiece("a8", "P");
  await tab.has('[data-on="h1"][data-becomes="r"]');
  await tab.click("g2", "h1");
  await tab.says(/Red’s Piyatha became a Rukh/);
  await tab.hasPiece("h1", "r");

  await tab.click("e1");
  assert.deepEqual(await tab.squaresMarked(".target.leap"), ["d3", "f3", "g2"]);
  await tab.click("f3");
  await tab.has('.piece[data-at="f3"][data-leap="true"]');
  await tab.type("Bb7");
  await tab.says(/Green’s Shah may never leap again/);
  await tab.has('.piece[data-at="f3"][data-leap="false"]');
  await tab.drag("f3", "d4");
  await tab.says(/This Shah may no longer leap/);

  await tab.type("Kg4 e6 f3 a6 Ra2 Qh4");
  await tab.says(/^Checkmate: Green’s Shah cannot escape, so Red wins\.$/);
  await tab.holds("#pgn", /\[Variant "shatren"\].*bxa8 gxh1=R\s+7\. Kf3.*Qh4# 0-1/s);
});

scenario("Chadarangam: the one leap, a promotion by file and a win by stalemate", async (open) => {
  const tab = await twoPeople(open, "chadarangam");
  await tab.type("e3 a5 Qh5 Ra6 Qxa5 h5 Qxc7 Rah6 h4 Kf6");
  await tab.says(/Black’s Rāju leapt to f6, and may not leap again/);
  await tab.holds("#player-top", /Nalla.*Rāju cannot leap/);
  await tab.type("a4 Kg6 a5 Kf6 a6 Kg6 axb7 Kf6 Qxd7 Kg6");
  await tab.enter("bxc8=Q");
  await tab.says(/can only be a Śakaṭamu/);
  await tab.drag("b7", "c8");
  await tab.hasPiece("c8", "B");
  await tab.type("Kf6 Qb7 Qd3 Qxb8 Qh7 Qb3 Kg6 Qc4 f6 Qe6");
  await tab.says(/^Āṭataṭṭu \(stalemate\): Black is not in check but has no move, .* White wins\.$/);
  await tab.holds("#pgn", /Qe6\s1-0/);
  await tab.drag("g6", "f5");
  await tab.says(/The game is over/);
});

scenario("chess: en passant, castling, a chosen promotion and a mate", async (open) => {
  const tab = await twoPeople(open, "chess");
  await tab.type("e4 a6 e5 f5 exf6 a5 Nf3 a4 Bd3 a3");
  await tab.drag("e1", "g1");
  await tab.hasPiece("f1", "R");
  await tab.type("h6 fxg7 axb2");
  await tab.click("g7", "h8");
  await tab.has("#promotion[open]");
  await tab.keys("Escape");
  await tab.has("#promotion:not([open])");
  await tab.click("g7", "h8");
  await tab.press("knight");
  await tab.hasPiece("h8", "N");
  await tab.drag("b2", "a1");
  await tab.press("queen");
  await tab.hasPiece("a1", "q");
  await tab.type("Bg6");
  await tab.says(/^Checkmate: Black’s king cannot escape, so White wins\.$/);
});

scenario("castling is a click on the king and then on its rook or its square", async (open) => {
  const tab = await open(link("chess", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"));
  await tab.click("e1", "h1");
  await tab.hasPlayed("O-O");
  await tab.click("e8", "c8");
  await tab.hasPlayed("O-O O-O-O");
  const shuffled = await open(link("chess960", "rk5r/pp6/8/8/8/8/PP6/RK5R w KQkq - 0 1"));
  await shuffled.click("b1", "g1");
  await shuffled.hasPlayed("O-O");
  await shuffled.click("b8", "a8");
  await shuffled.hasPlayed("O-O O-O-O");
});

scenario("house rules change the game, the rules panel and the PGN", async (open) => {
  const tab = await twoPeople(open, "chadarangam");
  await tab.holds("#rules", /^Once a game the Rāju \(king\) may leap like a Gurramu \(knight\)/);
  await tab.has('[data-on="e8"][data-becomes="q"]');
  await tab.press("House rules");
  await tab.fill("#switches [name=KingFile]", "none");
  await tab.has("#new-game-dialog[open]");
  await tab.fill("#new-switches [name=Unpromotable]", "blocked");
  await tab.answer();
  await tab.has('[data-on="e8"][data-becomes="x"]');
  await tab.holds("#rules", /The Rāju’s \(king’s\) file gives nothing\. With nothing to become, it may not move there/);
  await tab.holds("#pgn", /\[Rules "KingFile=none,Unpromotable=blocked"\]/);
});
