// PGN, FEN and links, in and out.

import assert from "node:assert/strict";
import { scenario } from "./fixture.js";

scenario("PGN goes out and comes in again unchanged", async (open) => {
  const first = await open();
  const moves = "{Start} 1. Kf3 $1 {Bold} ({Or} 1. e4 e5 (1... -- 2. d4)) 1... d5 1-0";
  await first.paste(`[Variant "Chadarangam"]\n[Rules "Stalemate=draw"]\n[Round "7"]\n\n${moves}`);
  await first.type("d4");
  const written = await first.holds("#pgn", /\[Round "7"\].*Stalemate=draw.*\{Bold\} \(\{Or\} 1\. e4.*2\.\sd4\)\s1-0/s);
  const file = await first.download("Download");

  const second = await open("#rules=chess");
  await second.upload(file);
  await second.hasPlayed("Kf3! d5");
  assert.equal(await second.holds("#pgn", /Bold/), written);
  await second.holds("#moves", /1-0Analysis from here:2\. d4$/);
});

scenario("markup in tags and comments stays text", async (open) => {
  const tab = await open();
  const markup = "<img src=x onerror=alert(1)><b id=injected>";
  const game = `[Event "${markup}"]\n[White "${markup}"]\n\n1. e4 {${markup}} (1. d4 {${markup}}) *\n\n`;
  await tab.paste(game + game);
  await tab.library();
  for (const selector of ["#player-bottom", "#moves", "#pgn-games", "#games"]) {
    assert.ok((await tab.texts(selector))[0].includes(markup), selector);
  }
  assert.deepEqual(await tab.texts("main img, dialog img, #injected"), []);
});

scenario("a bad game is explained, and the file's other games can be chosen", async (open) => {
  const tab = await open();
  await tab.upload(Buffer.from('[Variant "shatren"]\n\n1. e4 *\n\n[White "Réti"]\n\n1. Nf3 *\n', "latin1"));
  await tab.holds("#pgn-error", /PGN:3: move 1\. e4 is illegal/);
  assert.ok(await tab.isInView("#pgn-error"));
  await tab.holds("#pgn-games", /^$/);
  await tab.fill("#pgn-games", "1");
  await tab.holds("#player-bottom", /Réti/);
  await tab.holds("#pgn-error", /^$/);
  await tab.holds("#pgn-games", /^1$/);
  await tab.fill("#variant", "shatren");
  await tab.holds("#pgn-games", /^$/);
});

scenario("a bad FEN is explained in view, until it is changed", async (open) => {
  const tab = await open();
  await tab.setFen("4k3/8/8 w - - 0 1");
  await tab.holds("#fen-error", /has 3 ranks/);
  assert.deepEqual([await tab.isInView("#fen"), await tab.isInView("#fen-error")], [true, true]);
  await tab.keys("Backspace");
  await tab.holds("#fen-error", /^$/);
});

scenario("a link restores the position, with its moves empty, in SAN or by their squares", async (open) => {
  const tab = await open("#rules=chadarangam,KingLeap=until-checked&moves=");
  await tab.holds("#rules-title", /house rules/);
  await tab.setFen("4k3/8/8/8/8/8/P7/4K3 w K - 0 1");
  await tab.holds("#link", /P7/);
  await tab.type("Kf3");
  const second = await open(await tab.holds("#link", /e1f3/));
  await second.holds("#fen", /^4k3\/8\/8\/8\/8\/5K2\/P7\/8 b K - 1 1$/);
  await second.holds("#pgn", /KingLeap=until-checked/);

  const follow = (hash) => second.page.evaluate((hash) => location.assign(hash), hash);
  await follow("#rules=chess&moves=e4,f6,Qh5+,g7g6");
  await second.hasPlayed("e4 f6 Qh5+ g6");
  await follow("#rules=shogi");
  await second.says(/The link cannot be opened.*shogi/);
  await second.hasPlayed("e4 f6 Qh5+ g6");
});
