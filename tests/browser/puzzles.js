// The Puzzles mode. Ettu's own sets change with its network, so these tests solve a teacher's file.

import assert from "node:assert/strict";
import { scenario, twoPeople } from "./fixture.js";
import { LESSON, MATE_IN_TWO, puzzle, withPuzzles } from "./teacher.js";

const isOnPuzzle = (tab, number) => tab.holds("#puzzle-number", new RegExp(`^${number}$`));

scenario("a move is judged at once: a wrong one is taken back, and a right one answered", async (open) => {
  const tab = await withPuzzles(open, LESSON);
  await tab.says(/^Red to move\. Find the win\.$/);
  await tab.has('body[data-bottom="black"]');
  // biome-ignore lint/performance/useDomNodeTextContent: only what is shown can give the solution away
  assert.doesNotMatch(await tab.page.evaluate(() => document.body.innerText), /Rd1|Too slow|mate in 2 ·|· mate/);
  await tab.click("h7", "h6");
  await tab.says(/^h6 is not the move\. Too slow\. Try again\.$/);
  await tab.hasPiece("h7", "p");
  await tab.hasPlayed("");
  await tab.enter("Rd9");
  await tab.says(/is not a move/);
  await tab.drag("d7", "d1");
  await tab.says(/^Rd1\+ is right\. Keep going\./);
  await tab.hasPlayed("Rd1+ Rxd1");
  await tab.keys("Escape", "Home");
  await tab.hasPiece("d7", "r");
  await tab.enter("Rd1");
  await tab.says(/^Go to the last move/);
  await tab.press("Last move");
  await tab.type("Rxd1");
  await tab.says(/^Solved, with some help\. Checkmate.*Red wins\.$/);
  await tab.holds("#puzzle-facts", /^Puzzle 1 · difficulty 2 of 5 · mate in 2, sacrifice\n0 of 3 solved, 1 missed$/);
  assert.deepEqual(await tab.library(), []);
});

const SUCCESS = /^Solved!/;
const FAILURE = /is not the move/;
const CORNER = "k7/P7/8/1K6/8/8/8/8 w - - 0 1";
const LAST_MAN = "7k/8/8/8/8/8/1n6/KR6 w - - 0 1";

scenario("any move that reaches the goal at once is right, and so is a variation marked with !", async (open) => {
  const cases = [
    [puzzle("shatren", "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1", "1. Ra8#"), "Rb8", SUCCESS],
    [puzzle("chadarangam", CORNER, "1. Kb6"), "Ka6", SUCCESS],
    [puzzle("shatranj", LAST_MAN, "1. Rxb2"), "Kxb2", SUCCESS],
    // Under these rules the same moves do not win.
    [puzzle("shatren", CORNER, "1. Kc6", { Goal: "win" }), "Ka6", FAILURE],
    [puzzle("chaturanga", LAST_MAN, "1. Rxb2"), "Kxb2", FAILURE],
    // The bare king takes the last man in its turn.
    [puzzle("shatranj", "8/8/8/8/8/2k5/1n6/1R5K w - - 0 1", "1. Rc1+"), "Rxb2", FAILURE],
    [puzzle("chess", CORNER, "1. Kb6", { goal: "Draw" }), "Ka6", SUCCESS],
    [puzzle("chess", LAST_MAN, "1. Rxb2 (1. Kxb2!) (1. Rh1+)"), "Kxb2", SUCCESS],
  ];
  const tab = await withPuzzles(open, cases.map(([pgn]) => pgn).join(""));
  for (const [index, [, move, verdict]] of cases.entries()) {
    await isOnPuzzle(tab, index + 1);
    await tab.type(move);
    await tab.says(verdict);
    await tab.press("Next puzzle");
  }
  // Those that were missed come round again.
  await isOnPuzzle(tab, 4);
  assert.equal((await tab.texts("#puzzle-number option")).join(" "), "1 ✓ 2 ✓ 3 ✓ 4 ✗ 5 ✗ 6 ✗ 7 ✓ 8 ✓");
});

scenario("a hint names the piece and then the move; the solution can be seen, and analysed", async (open) => {
  const tab = await withPuzzles(open, LESSON);
  await tab.press("Hint");
  await tab.says(/^Hint: move the Rukh on d7\./);
  await tab.has("#arrows circle.hint");
  await tab.press("Hint");
  await tab.says(/^Hint: Rd1\+\./);
  await tab.has("#arrows path.hint");
  await tab.press("Show the solution");
  await tab.says(/^The solution is 1…\sRd1\+ 2\.\sRxd1 Rxd1#$/);
  await tab.hasPiece("d1", "r");
  await tab.press("Open in Analyse");
  await tab.has('[data-mode="analyse"][data-bottom="black"] #lines li');
  await tab.holds("#pgn", /1\.\.\. Rd1\+ \(1\.\.\. h6 \{Too slow\.\}\) 2\. Rxd1 Rxd1#/);
  await tab.press("Puzzles");
  await tab.says(/^The solution is/);
  await tab.press("Try again");
  await tab.hasPlayed("");
  await tab.holds("#puzzle-facts", /0 of 3 solved, 1 missed$/);
});

scenario("a reload, a new tab and a reordered file go on where the user left off, and so does Play", async (open) => {
  const tab = await twoPeople(open);
  await tab.type("e3 e6");
  await tab.press("Puzzles");
  await tab.upload(LESSON, "#puzzle-file");
  await tab.holds("#puzzle-set", /^file$/);
  await tab.press("Next puzzle");
  await isOnPuzzle(tab, 2);
  await tab.type("Kb6");
  await tab.says(SUCCESS);
  await tab.fill("#puzzle-number", "1");
  await tab.hasPiece("d7", "r");
  await tab.type("Rd1");
  await tab.hasPlayed("Rd1+ Rxd1");
  await tab.reload();
  await tab.hasPlayed("Rd1+ Rxd1");

  const second = await open();
  await second.hasPlayed("Rd1+ Rxd1");
  const reordered = LESSON.split(/(?=\[Variant)/).reverse();
  await second.upload(
    reordered
      .join("")
      .replaceAll(" 0 1", " 3 40")
      .replace(/\d\.+ /g, ""),
    "#puzzle-file",
  );
  await isOnPuzzle(second, 3);
  await second.type("Rxd1");
  await second.says(SUCCESS);
  assert.deepEqual(await second.texts("#puzzle-number option"), ["1", "2 ✓", "3 ✓"]);
  await second.press("Play");
  await second.hasPlayed("e3 e6");
  await second.reload();
  await second.has('body[data-mode="play"]');
});

scenario("each of Ettu's sets opens in its game, and its puzzles can be solved from the hints", async (open) => {
  const tab = await open("#rules=chess");
  await tab.press("Puzzles");
  await tab.holds("#puzzle-set", /^shatren$/);
  for (const game of ["chadarangam", "shatranj"]) {
    await tab.fill("#variant", game);
    await tab.holds("#puzzle-set", new RegExp(game));
    while (!/^Solved/.test(await tab.says(/to move\.|^Solved/))) {
      await tab.press("Hint");
      await tab.says(/^Hint: move/);
      await tab.press("Hint");
      await tab.type(/^Hint: (\S+)\./.exec(await tab.says(/^Hint: \S+\./))[1]);
    }
  }
  await tab.fill("#variant", "chaturanga");
  await tab.says(/^Ettu has no puzzles for Chaturanga/);
  await tab.holds("#variant", /^shatranj$/);
  await tab.press("Analyse");
  await tab.has('body[data-mode="analyse"]');
  await tab.fill("#variant", "shatren");
  await tab.has('body[data-variant="shatren"]');
  await tab.press("Puzzles");
  await tab.holds("#puzzle-set", /^shatren$/);
});

scenario("a theme narrows the set", async (open) => {
  const tab = await withPuzzles(open, LESSON);
  await tab.fill("#puzzle-theme", "ending");
  await isOnPuzzle(tab, 2);
  assert.deepEqual(await tab.texts("#puzzle-number option"), ["2", "3"]);
  await tab.press("Next puzzle");
  await isOnPuzzle(tab, 3);
  await tab.press("Next puzzle");
  await isOnPuzzle(tab, 2);
});

scenario("a link carries a teacher's puzzle whole, with its solution out of sight", async (open) => {
  const teacher = await withPuzzles(open, MATE_IN_TWO.replace("Too slow.", "Rāju ඇත් >>>???"));
  const link = await teacher.holds("#link", /#puzzle=[\w-]+$/);
  assert.doesNotMatch(link, /Rd1|d7d1/);
  await teacher.wipe();
  const pupil = await open(link);
  await pupil.type("h6");
  await pupil.says(/^h6 is not the move\. Rāju ඇත් >>>\?\?\? Try again\.$/);
  await pupil.press("Next puzzle");
  await pupil.holds("#puzzle-set", /^shatren$/);
  for (const broken of [link.slice(0, -12), `${link}!`]) {
    await pupil.press("Play");
    await pupil.says(/^Green to move\.$/);
    await pupil.page.evaluate((address) => location.assign(address), broken);
    await pupil.says(/^The link cannot be opened\. Its puzzle is cut off or damaged\.$/);
  }
});

scenario("a file's faults are named, its other puzzles open, and its encoding is kept", async (open) => {
  const faulty = [
    '[Variant "shatren"]\n\n1. e3 *\n\n',
    puzzle("shatren", CORNER, ""),
    puzzle("shatren", CORNER, "1. Kh1"),
    puzzle("chess", "r6k/8/8/8/8/8/1P3PPP/6K1 w - - 0 1", "1. b3 Ra1#"),
  ];
  const file = [...faulty, puzzle("chess", CORNER, "{Réti} 1. Kb6")].join("").replaceAll("\n", "\r\n");
  const tab = await withPuzzles(open, Buffer.from(`\ufeff${file}`, "utf16le"));
  const faults =
    /^Left out 4 games\.\nGame 1: It has no FEN.*\nGame 2: It has no moves.*\nGame 3: PGN:\d+: move 1\. Kh1.*\nGame 4: .*solver to move\.$/;
  await tab.holds("#puzzle-error", faults);
  await tab.upload(faulty[0], "#puzzle-file");
  await tab.holds("#puzzle-error", /^There is no puzzle in it\. Game 1: It has no FEN/);
  await tab.reload();
  await isOnPuzzle(tab, 5);
  await tab.holds("#moves", /^Réti$/);
});

scenario("a teacher's markup stays text, on the screen and on paper", async (open) => {
  const markup = "<img src=x onerror=alert(1)><b id=injected>";
  const tags = { Title: markup, Theme: markup, Difficulty: markup, White: markup };
  const tab = await withPuzzles(
    open,
    puzzle("chess", CORNER, `{${markup}} 1. Kb6 {${markup}} (1. Kc6 {${markup}})`, tags),
  );
  await tab.type("Kc6");
  await tab.says(FAILURE);
  await tab.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  for (const selector of ["#status", "#moves", "#puzzle-facts", "#puzzle-theme", "figcaption", "#worksheet section"]) {
    assert.ok((await tab.texts(selector))[0].includes(markup), selector);
  }
  assert.deepEqual(await tab.texts("main img, #worksheet img, #injected"), []);
});

scenario("stored progress of version 1 opens, and a later release's is left as it is", async (open) => {
  const tab = await open();
  const key = "shatren 3r2k1/3r1ppp/8/8/8/8/5PPP/2R3K1 b - -";
  const stage = { line: [{ uci: "d7d1", san: "Rd1+" }], hasSlipped: true };
  const stored = { version: 1, marks: { [key]: "missed" }, places: { file: { key, theme: "", stage } }, set: "file" };
  const store = (name, value) =>
    tab.page.evaluate((...item) => localStorage.setItem(...item), name, JSON.stringify(value));
  await store("ettu-puzzles", { ...stored, from: "shatren" });
  await store("ettu-puzzles-file", { version: 1, name: "lesson.pgn", bytes: LESSON });
  await tab.press("Puzzles");
  await tab.hasPlayed("Rd1+ Rxd1");
  await tab.holds("#puzzle-facts", /1 missed$/);
  await tab.holds("#puzzle-unsaved", /^$/);

  await store("ettu-puzzles", { version: 2 });
  await tab.type("Rxd1");
  await tab.holds("#puzzle-unsaved", /only until you reload/);
  assert.equal(await tab.page.evaluate(() => localStorage.getItem("ettu-puzzles")), '{"version":2}');
});

scenario(
  "while the engine is away a move counts for nothing, and its answer comes when the engine is back",
  async (open) => {
    const tab = await withPuzzles(open, MATE_IN_TWO);
    await tab.fail("move");
    await tab.enter("h6");
    await tab.says(/does not answer/);
    await tab.fail("position");
    await tab.type("Rd1");
    await tab.says(/does not answer/);
    await tab.fail();
    await tab.hasPlayed("Rd1+ Rxd1");
    await tab.type("Rxd1");
    await tab.says(SUCCESS);
  },
  { faults: true },
);
