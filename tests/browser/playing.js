// Against the engine: seats, clocks, hints, premoves and the ends of a game.

import assert from "node:assert/strict";
import { link, scenario, twoPeople } from "./fixture.js";
import { eventually } from "./tab.js";

scenario("a newcomer is in a game of Shatren, Ettu answers, and each change can be undone", async (open) => {
  const tab = await open();
  await tab.says(/^Green to move\.$/);
  await tab.drag("e1", "f3");
  await tab.says(/^Green’s Shah leapt to f3\. .*Green to move\.$/);
  await tab.holds("#pgn", /\[Black "Ettu, level 3"\]/);
  const moves = (await tab.played()).join(" ");
  await tab.press("Take back");
  await tab.hasPlayed("");
  await tab.reload();
  await tab.press("Undo");
  await tab.hasPlayed(moves);
  await tab.press("Redo");
  await tab.hasPlayed("");
});

scenario("Ettu answers a move that is repeated, and abandoned moves do not come back", async (open) => {
  const tab = await open();
  await tab.exchange("a3");
  await tab.keys("Home");
  await tab.hasPiece("a2", "P");
  await tab.type("a3");
  await tab.holds("#fen", / w \S+ - \d 2$/);
  await tab.keys("Home");
  await tab.hasPiece("a2", "P");
  await tab.type("h3");
  await tab.holds("#fen", /7P.* w \S+ - \d 2$/);
  await tab.press("Take back");
  await tab.hasPlayed("");
  await tab.holds("#pgn", /\]\s+\{1\. a3 [^}]*\}\s+\*\s*$/);
});

scenario("Ettu never moves for the user, and another seat or level is another game", async (open) => {
  const tab = await open("#rules=shatren&moves=e3");
  await tab.press("Play");
  await tab.has("#new-game-dialog[open]");
  await tab.holds("#colour", /^black$/);
  await tab.answer({ level: 1 });
  await tab.says(/^Red to move\.$/);
  await tab.hasPlayed("");
  assert.ok((await tab.centre("a8"))[1] > (await tab.centre("a1"))[1]);
  await tab.exchange("a6");
  await tab.newGame({ "new-from": "board", colour: "white", level: 5 });
  await tab.holds("#pgn", /\[White "\?"\]\s+\[Black "Ettu, level 5"\].*\[FEN /s);
  await tab.library();
  assert.match(await tab.download("Export all as PGN"), /\[White "Ettu, level 1"\]\s+\[Black "\?"\].*1\.\.\. a6/s);
});

scenario("a choice of game that is cancelled leaves the menu and the game as they were", async (open) => {
  const tab = await twoPeople(open);
  await tab.type("e3");
  await tab.fill("#variant", "chess");
  await tab.holds("#new-variant", /^chess$/);
  await tab.press("Cancel");
  await tab.holds("#variant", /^shatren$/);
  await tab.hasPlayed("e3");
});

scenario("Ettu plays on the clock, and the PGN has the times", async (open) => {
  const tab = await open();
  await tab.newGame({ level: 20, timed: "yes", minutes: 1, increment: 2 });
  await tab.holds("#clock-top", /^1:00$/);
  await tab.exchange("e3");
  await tab.has("#clock-bottom.running");
  await tab.holds(
    "#pgn",
    /\[TimeControl "60\+2"\].*1\. e3 \{\[%clk 0:01:02\]\} 1\.\.\. \S+ \{\[%clk 0:0[01]:\d\d\]\}/s,
  );
});

scenario("a flag loses, but only to a side that could still win", async (open) => {
  const tab = await open(link("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"));
  await tab.press("Play from here");
  await tab.answer({ opponent: "person", timed: "yes", minutes: 0.05, increment: 0 });
  await tab.type("Ra2");
  const other = await open(link("chess", "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"));
  await other.press("Play from here");
  await other.answer();
  await other.type("Kd7");
  await other.says(/^Time ran out, but the other side cannot win/);
  await tab.says(/^Black ran out of time, so White wins\.$/);
  await tab.holds("#pgn", /\[Termination "time forfeit"\].*1-0/s);
});

scenario("a hint, a draw declined, a resignation and its undoing", async (open) => {
  const tab = await open(link("chess", "r2qk2r/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1"));
  await tab.press("Play from here");
  await tab.answer();
  await tab.press("Hint");
  await tab.says(/^Hint: \S+\./);
  await tab.has("#arrows .hint");
  await tab.exchange("a3");
  await tab.press("Offer draw");
  await tab.says(/declines/);
  await tab.press("Resign");
  await tab.says(/^White resigned, so Black wins\.$/);
  await tab.holds("#pgn", /\{White resigns\.\}\s0-1/);
  await tab.press("Undo");
  await tab.holds("#pgn", /\*\s*$/);
});

scenario("Ettu takes a draw when it is losing", async (open) => {
  const tab = await open(link("chess", "4k3/pppppppp/8/8/8/8/PPPPPPPP/R2QK2R w - - 0 1"));
  await tab.press("Play from here");
  await tab.answer();
  await tab.exchange("a3");
  await tab.press("Offer draw");
  await tab.says(/^The players agreed to a draw\.$/);
  await tab.holds("#pgn", /1\/2-1\/2\s*$/);
});

scenario(
  "a premove is played when it is legal, and Ettu's answer leaves pasted text alone",
  async (open) => {
    const tab = await open();
    const moves = (count) => eventually(async () => assert.equal((await tab.played()).length, count));
    await tab.hold("reply");
    await tab.type("a3");
    await tab.drag("h2", "h3");
    assert.deepEqual(await tab.squaresMarked(".premove"), ["h2", "h3"]);
    await tab.fill("#pgn", "1. d3");
    await tab.hold();
    await moves(4);
    assert.equal((await tab.played())[2], "h3");

    await tab.hold("reply");
    await tab.type("b3");
    await tab.click("h1", "h6");
    await tab.fill("#fen", "8/8");
    await tab.hold();
    await tab.says(/premove is not legal/);
    await moves(6);
    await tab.holds("#fen", /^8\/8$/);
    await tab.holds("#pgn", /^1\. d3$/);
    await tab.press("Discard", ".row:has(#import-pgn)");
    await tab.holds("#pgn", /3\. b3/);
  },
  { faults: true },
);

scenario("moves sound until the switch is off, which is remembered", async (open) => {
  const tab = await twoPeople(open);
  await tab.page.evaluate(() => {
    window.notes = 0;
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
  });
  const notes = () => tab.page.evaluate(() => window.notes);
  await tab.type("e3");
  await eventually(async () => assert.equal(await notes(), 1));
  await tab.press("Sound");
  await tab.type("e6 d3");
  await tab.holds("#pgn", /d3/);
  assert.equal(await notes(), 1);
  await tab.reload();
  await tab.has('#sound[aria-pressed="false"]');
});

scenario("the keyboard alone moves pieces and steps through the game", async (open) => {
  const tab = await twoPeople(open);
  await tab.page.focus("#sound");
  await tab.keys("Tab", "ArrowDown", "Enter", "ArrowUp", "ArrowUp", "ArrowRight");
  assert.equal(await tab.page.evaluate(() => document.activeElement.ariaLabel), "f3, leap");
  await tab.keys("Enter");
  await tab.hasPiece("f3", "K");
  await tab.keys("m", "d", "6", "Enter", "Enter");
  await tab.hasPiece("d6", "p");
  await tab.holds("#move-text", /^$/);
  await tab.has("#status:not(.complaint)");
  await tab.keys("Home");
  await tab.hasPiece("e1", "K");
  await tab.keys("ArrowRight", "Escape", "f");
  await tab.hasPiece("f3", "K");
  await tab.has('body[data-bottom="black"]');
  await tab.page.keyboard.down("Control");
  await tab.keys("z");
  await tab.page.keyboard.up("Control");
  await tab.hasPlayed("Kf3");
});
