// A teacher's file of puzzles.

export function puzzle(rules, fen, moves, tags = {}) {
  const lines = Object.entries({ Variant: rules, FEN: fen, ...tags }).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${lines.join("")}\n${moves} *\n\n`;
}

export const MATE_IN_TWO = puzzle(
  "shatren",
  "3r2k1/3r1ppp/8/8/8/8/5PPP/2R3K1 b - - 0 1",
  "1... Rd1+ (1... h6 {Too slow.}) 2. Rxd1 Rxd1#",
  { Theme: "mate in 2, sacrifice", Difficulty: "2", Goal: "win" },
);

export const LESSON = [
  MATE_IN_TWO,
  puzzle("chadarangam", "k7/P7/8/1K6/8/8/8/8 w K - 0 1", "1. Kb6", { Theme: "stalemate, ending" }),
  puzzle("shatranj", "7k/8/8/8/8/4B3/1n6/KQ6 w - - 0 1", "1. Kxb2", { Theme: "baring, ending" }),
].join("");

/** A tab at the first puzzle of the file. */
export async function withPuzzles(open, file) {
  const tab = await open();
  await tab.press("Puzzles");
  await tab.has('body[data-mode="puzzles"]');
  await tab.upload(file, "#puzzle-file");
  await tab.holds("#puzzle-set", /^file$/);
  return tab;
}
