// The editor.

import assert from "node:assert/strict";
import { link, scenario, twoPeople } from "./fixture.js";

scenario("a set-up is made, explained while it is no position, and never lost", async (open) => {
  const tab = await open();
  await tab.press("Edit");
  await tab.press("Clear the board");
  await tab.press("Green Shah");
  await tab.click("e1");
  await tab.press("Analyse this position");
  await tab.says(/not a legal position: .*Red/);
  await tab.reload();
  await tab.holds("#editor-note", /not a legal position: .*Red/);
  await tab.press("Red Shah");
  await tab.click("e8");
  await tab.press("Green Rukh");
  await tab.click("a1", "b1");
  await tab.press("Undo");
  await tab.press("Move pieces");
  await tab.drag("a1", "a2");
  await tab.press("Red may leap");
  await tab.holds("#editor-note", /^$/);
  const fen = /^4k3\/8\/8\/8\/8\/8\/R7\/4K3 w K - 0 1$/;

  await tab.press("House rules");
  await tab.fill("#switches [name=Stalemate]", "win");
  await tab.holds("#rules-title", /house rules/);
  await tab.press("Analyse");
  await tab.has('body[data-mode="analyse"] .piece[data-at="e8"][data-leap="false"]');
  await tab.holds("#fen", fen);
  await tab.fill("#switches [name=DoubleStep]", "on");
  await tab.holds("#pgn", /DoubleStep=on/);
  await tab.holds("#fen", fen);
  assert.match((await tab.library()).join("\n"), /Set-upShatren, house rules/);
});

scenario("a look into the editor leaves the game as it was", async (open) => {
  const tab = await twoPeople(open);
  await tab.type("e3");
  await tab.press("Edit");
  await tab.has('body[data-mode="edit"]');
  await tab.press("Play");
  await tab.has('body[data-mode="play"]');
  await tab.type("e6");
  assert.equal((await tab.library()).length, 1);
});

scenario("a pasted FEN keeps all its fields, and what must be dropped is named", async (open) => {
  const tab = await open("#rules=chess960");
  await tab.press("Edit");
  await tab.has('body[data-mode="edit"]');
  await tab.setFen("1r2k1rr/8/8/3pP3/8/8/8/1R2K1RR w Gg d6 0 41");
  await tab.holds("#editor-rights", /White may castle with the g-file rook/);
  await tab.press("White pawn");
  await tab.click("a2");
  await tab.press("Analyse this position");
  await tab.has('body[data-mode="analyse"]');
  await tab.holds("#fen", /^1r2k1rr\/8\/8\/3pP3\/8\/8\/P7\/1R2K1RR w Gg d6 0 41$/);

  await tab.press("Edit");
  await tab.has('body[data-mode="edit"]');
  await tab.fill("#variant", "shatren");
  await tab.has('body[data-variant="shatren"]');
  await tab.setFen("4k3/8/8/8/8/8/4r3/4K3 w Kk - 7 30");
  await tab.says(/leap/);
  await tab.holds("#fen", / w k - 7 30$/);
  await tab.press("Green may leap");
  await tab.holds("#editor-note", /leap/);
});

scenario("a pawn that must have been promoted is refused by the editor, and warned of elsewhere", async (open) => {
  const fen = "P7/8/8/7k/8/8/8/4K3 w Kk - 0 1";
  const tab = await open(link("chadarangam", fen));
  await tab.hasPiece("a8", "P");
  await tab.says(/a8.*Enugu/);
  await tab.press("Edit");
  await tab.holds("#editor-note", /a8.*Enugu/);
  await tab.press("Play from it");
  await tab.press("Start");
  await tab.holds("#new-game-error", /a8/);
  await tab.press("Cancel");
  await tab.press("Clear the board");
  await tab.holds("#fen", /^8\/8/);
  await tab.setFen(fen);
  await tab.holds("#editor-note", /a8.*Enugu/);
});

scenario("a FEN that is no position is loaded to be repaired, and an empty one changes nothing", async (open) => {
  const tab = await open("#rules=chess&moves=e4");
  await tab.setFen(" ");
  await tab.holds("#fen-error", /^Type or paste a FEN first\.$/);
  await tab.hasPlayed("e4");
  await tab.setFen("4k3/8/8/8/8/8/8/3KK3 b");
  await tab.holds("#fen-error", /not a legal position/);
  await tab.press("Repair it in the editor");
  await tab.holds("#editor-note", /not a legal position/);
  await tab.hasPiece("d1", "K");
  await tab.setFen("4k3/4R3/8/8/8/8/8/4K3 w - - 3 9");
  await tab.hasPiece("e7", "R");
  await tab.fill("#editor-turn", "b");
  await tab.holds("#editor-note", /^$/);

  await tab.fill("#editor-number", "0");
  await tab.press("Analyse this position");
  await tab.says(/^The move number must be a whole number from 1 to 9999\.$/);
  await tab.has('body[data-mode="edit"]');
});

scenario("a leap right never becomes a castling right, nor the other way about", async (open) => {
  const tab = await open(link("shatren", "r3k2r/8/8/8/8/8/8/R3K2R w Kk - 0 1"));
  await tab.press("Play from here");
  await tab.answer({ rules: "chess", opponent: "person" });
  await tab.has('body[data-variant="chess"]');
  await tab.holds("#fen", /^r3k2r\S+ w - - /);
  await tab.press("Edit");
  await tab.press("White may castle short");
  await tab.holds("#fen", / w K - /);
  await tab.fill("#variant", "shatren");
  await tab.holds("#fen", / w - - /);
  await tab.press("Start position");
  await tab.holds("#fen", / w Kk - /);
  await tab.fill("#variant", "chess");
  await tab.holds("#fen", / w KQkq - /);
});
