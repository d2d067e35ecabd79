// The library, and what may never happen to a game.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { scenario, twoPeople } from "./fixture.js";
import { eventually } from "./tab.js";

const RESIGNED = '[White "Réti"]\n[Black "Tartakower"]\n[Result "1-0"]\n\n1. e4 c6 2. d4 d5 1-0\n\n';

scenario("new games and a file of many leave the user's own game in the library", async (open) => {
  const tab = await open();
  await tab.newGame({ colour: "black" });
  await tab.holds("#fen", / b /);
  await tab.exchange("a6");
  const moves = (await tab.played()).join(" ");
  await tab.newGame();
  await tab.newGame();
  await tab.upload(`${RESIGNED}[White "Second"]\n\n1. d4 *`);
  await tab.hasPlayed("e4 c6 d4 d5");
  await tab.fill("#pgn-games", "1");
  await tab.hasPlayed("d4");
  await tab.reload();
  await tab.openGame("ettu 2 moves a6");
  await tab.hasPlayed(moves);
  await tab.has('body[data-mode="play"][data-bottom="black"]');
});

scenario("games are searched, renamed, deleted, brought back, exported and restored", async (open) => {
  const tab = await twoPeople(open);
  const listed = (count) => eventually(async () => assert.equal((await tab.texts("#games .game")).length, count));
  await tab.type("Kf3 e6");
  await tab.paste(RESIGNED);
  await tab.paste(RESIGNED);
  assert.match((await tab.library()).join("\n"), /^Réti – TartakowerChess · 2 moves · 1-0 .*\nGreen – RedShatren.*$/);
  await tab.fill("#library-search", "RETI");
  await listed(1);
  await tab.fill("#library-search", "shatren");
  await tab.press("Rename");
  await tab.fill("#games input", '<b>With "Amma"</b>');
  await tab.keys("Enter");
  await tab.holds("#games", /^<b>With "Amma"<\/b>Shatren/);
  await tab.press("Delete");
  await listed(0);
  await tab.press('Undo deleting “<b>With "Amma"</b>”');
  await listed(1);
  const exported = await tab.download("Export all as PGN");

  await tab.fill("#library-search", "");
  for (const left of [1, 0]) {
    await tab.press("Delete");
    await listed(left);
  }
  await tab.reload();
  await tab.upload(exported);
  await tab.press("Add all to Games");
  await tab.holds("#pgn-error", /^Added 1 new game to/);
  await tab.library();
  assert.equal(await tab.download("Export all as PGN"), exported);
});

scenario("a move tried at the end of a game leaves its result, and a deletion can be undone", async (open) => {
  const tab = await open();
  await tab.paste(RESIGNED);
  await tab.says(/^White won this game\.$/);
  await tab.type("e5");
  await tab.holds("#pgn", /2\. d4 d5 \(2\.\.\. d5 3\. e5\) 1-0/);
  await tab.press("Delete");
  await tab.holds("#pgn", /2\. d4 d5 1-0/);
  await tab.press("Delete");
  await tab.holds("#pgn", /2\. d4 \*/);
  await tab.says(/^The game now ends before 2… d5, and its result, 1-0, is gone\. Undo restores it\./);
  await tab.press("Undo");
  await tab.holds("#pgn", /2\. d4 d5 1-0/);

  await tab.keys("ArrowLeft");
  await tab.type("g6");
  await tab.press("Promote");
  await tab.hasPlayed("e4 c6 d4 g6");
  assert.match(
    (await tab.library()).join("\n"),
    /^Analysis of Réti – Tartakower.*\nRéti – TartakowerChess · 2 moves · 1-0/,
  );
});

scenario("a recorded result stands where the players went on past a repetition", async (open) => {
  const tab = await open();
  const dance = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";
  await tab.paste(`[Result "0-1"]\n\n${dance} 0-1`);
  await tab.says(/^Black won this game\.$/);
  await tab.holds("#moves .result", /^0-1$/);
  await tab.paste(`[Result "1-0"]\n\n${dance} 5. e4 1-0`);
  await tab.keys("ArrowLeft");
  await tab.says(/^White to move\.$/);
  await tab.holds("#pgn", /5\. e4 1-0/);
});

scenario("the games that the first release saved open, and go on", async (open) => {
  const saved = (name) => readFile(new URL(`first-release/${name}.json`, import.meta.url), "utf8");
  const [playing, reviewed] = [await saved("against-ettu"), await saved("reviewed")];
  const tab = await open();
  const plant = (own, latest) => {
    for (const area of [sessionStorage, localStorage]) area.clear();
    sessionStorage.setItem("ettu:shatren", own);
    localStorage.setItem("ettu:shatren", latest);
  };
  await tab.page.evaluate(plant, playing, reviewed);
  await tab.reload();
  await tab.hasPlayed(
    JSON.parse(playing)
      .sheet.moves.map(({ san }) => san)
      .join(" "),
  );
  await tab.holds("#player-top", /Ettu, level 3/);
  await tab.exchange("Kg6");
  await tab.reload();
  assert.equal((await tab.library()).length, 2);
  await tab.fill("#library-search", "Asha");
  await tab.page.mouse.click(...(await tab.point("#games .game")));
  await tab.has("#graph circle.blunder");
  await tab.holds("#pgn", /Stalemate=draw.*\{Start\} 1\. e4 \$1.*Bold.*\{Or\} 1\. Kf3 d5\s\(1\.\.\.\s--.*0-1/s);
});
