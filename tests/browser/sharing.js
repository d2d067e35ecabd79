// PGN, FEN and links, in and out.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { scenario } from "./fixture.js";

async function paste(tab, text) {
  await tab.holds("#pgn", /\[Event/);
  await tab.page.fill("#pgn", text);
  await tab.press("Import this text");
}

function upload(tab, buffer) {
  return tab.page.setInputFiles("#pgn-file", { name: "games.pgn", mimeType: "text/plain", buffer });
}

scenario("PGN goes out and comes in again unchanged", async (open) => {
  const first = await open();
  const moves = "{Start} 1. Kf3 $1 {Bold} ({Or} 1. e4 e5 (1... -- 2. d4)) 1... d5 1-0";
  await paste(first, `[Variant "Chadarangam"]\n[Rules "Stalemate=draw"]\n[Round "7"]\n\n${moves}`);
  await first.hasPiece("d5", "p");
  await first.type("d4");
  const written = await first.holds("#pgn", /\[Round "7"\].*Stalemate=draw.*\{Bold\} \(\{Or\} 1\. e4.*d5\s2\. d4 \*/s);
  const [download] = await Promise.all([first.page.waitForEvent("download"), first.press("Download")]);

  const second = await open("#rules=chess");
  await second.has('body[data-variant="chess"]');
  await upload(second, await readFile(await download.path()));
  await second.hasPiece("d4", "P");
  assert.equal(await second.holds("#pgn", /Bold/), written);
  assert.equal(await second.holds("#fen", /./), await first.holds("#fen", /./));
});

scenario("markup in tags and comments stays text", async (open) => {
  const tab = await open();
  const markup = "<img src=x onerror=alert(1)><b id=injected>";
  const game = `[Event "${markup}"]\n[White "${markup}"]\n\n1. e4 {${markup}} (1. d4 {${markup}}) *\n\n`;
  await paste(tab, game + game);
  await tab.hasPiece("e4", "P");
  for (const selector of ["#player-bottom", "#moves", "#pgn-games"]) {
    assert.ok((await tab.page.textContent(selector)).includes(markup), selector);
  }
  assert.equal(await tab.page.locator("main img, #injected").count(), 0);
});

scenario("a bad game is explained, and the file's other games can be chosen", async (open) => {
  const tab = await open();
  const text = '[Variant "shatren"]\n\n1. e4 *\n\n[White "Réti"]\n\n1. Nf3 *\n';
  await upload(tab, Buffer.from(text, "latin1"));
  await tab.holds("#share-error", /PGN:3: move 1\. e4 is illegal/);
  await tab.page.selectOption("#pgn-games", "1");
  await tab.hasPiece("f3", "N");
  await tab.holds("#player-bottom", /Réti/);
});

scenario("a link restores the position, and a bad link or FEN is explained", async (open) => {
  const first = await open("#rules=chadarangam,KingLeap=until-checked");
  await first.holds("#rules-title", /house rules/);
  await first.page.fill("#fen", "4k3/8/8/8/8/8/P7/4K3 w K - 0 1");
  await first.press("Set");
  await first.holds("#link", /P7/);
  await first.type("Kf3");
  const link = await first.holds("#link", /e1f3/);
  await first.page.fill("#fen", "4k3/8/8 w - - 0 1");
  await first.press("Set");
  await first.holds("#share-error", /has 3 ranks/);
  await first.choose("chess");

  const second = await open(link);
  await second.holds("#fen", /^4k3\/8\/8\/8\/8\/5K2\/P7\/8 b K - 1 1$/);
  await second.holds("#pgn", /KingLeap=until-checked/);
  await (await open("#rules=shogi")).says(/The link cannot be opened.*shogi/);
});

scenario("a game that the first release stored still opens", async (open) => {
  const stored = {
    version: 1,
    sheet: {
      rules: "chadarangam",
      fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kk - 0 1",
      tags: [],
      comments: [],
      moves: [{ parent: null, uci: "e1f3", san: "Kf3", before: [], after: [], comments: ["Kept"], nags: [] }],
    },
    path: [0],
    settings: { mode: "play", bottom: "white", engine: null, level: 3 },
  };
  const first = await open();
  await first.page.evaluate((text) => localStorage.setItem("ettu:shatren", text), JSON.stringify(stored));
  const second = await open();
  await second.hasPiece("f3", "K");
  await second.holds("#moves", /Kept/);
});
