// The buttons of a puzzle, and the menus of its set.

import { Alert } from "../alert.js";
import { contentOf, counted, find, onClick, part, scrollToBoard, setOptions, setText } from "../dom.js";
import { changeDetector } from "../task.js";
import { bytesOf, progress, sources } from "./progress.js";
import { chosenOf } from "./room.js";
import { setsOf } from "./sets.js";
import { drawWorksheet } from "./worksheet.js";

/** @import { Arrows } from "../arrows.js" */
/** @import { Session } from "../session.js" */
/** @import { Puzzles, State } from "./room.js" */

const SIGNS = { solved: " ✓", missed: " ✗", untried: "" };
/** Of what is amiss with a file. */
const MAX_SENTENCES = 6;
const UNSAVED =
  "The browser’s storage is full or forbidden, or holds a later release’s puzzles. This lasts only until you reload.";

/** @type {(session: Session, puzzles: Puzzles, arrows: Arrows) => void} */
export function setUpPuzzlePanel(session, puzzles, arrows) {
  setUpButtons(session, puzzles, arrows);
  setUpMenus(session, puzzles);
  setUpPrinting(puzzles);
}

/** @type {(session: Session, puzzles: Puzzles, arrows: Arrows) => void} */
function setUpButtons(session, puzzles, arrows) {
  let hasNamedPiece = false;
  const hint = onClick("puzzle-hint", async () => {
    const move = (await puzzles.take("helped")) && puzzles.state?.attempt.node.next()?.move;
    const squares = move && session.view.legal.find(({ uci }) => uci === move.uci);
    if (!squares) return;
    const { from, to, san } = squares;
    arrows.hint({ from, to: hasNamedPiece ? to : from });
    session.tell(
      hasNamedPiece
        ? `Hint: ${san}.`
        : `Hint: move the ${session.words.familiar(session.view.pieces[from])} on ${from}.`,
    );
    hasNamedPiece = true;
  });
  const reveal = onClick("puzzle-reveal", () => puzzles.take("revealed"));
  const again = onClick("puzzle-again", () => puzzles.take("restarted").then(scrollToBoard));
  const analyse = onClick("puzzle-analyse", () => puzzles.analyse().then(scrollToBoard));
  const next = onClick("puzzle-next", () => puzzles.next().then(scrollToBoard));

  const moved = changeDetector();
  session.watch(() => {
    const attempt = puzzles.state?.attempt;
    if (moved(session.view, session.mode)) hasNamedPiece = false;
    const isOver = Boolean(attempt?.stage.outcome);
    const isRight = attempt?.node.id === session.node.id && session.view.turn !== attempt.puzzle.solver;
    part("board").dataset.verdict = attempt?.miss?.isOnBoard ? "wrong" : isRight ? "right" : "";
    hint.disabled = Boolean(puzzles.obstacle());
    for (const each of [hint, reveal]) each.hidden = isOver;
    for (const each of [again, analyse]) each.hidden = !isOver;
    next.classList.toggle("strong", isOver);
  });
}

/** @type {(session: Session, puzzles: Puzzles) => void} */
function setUpMenus(session, puzzles) {
  const alert = new Alert(session, "puzzle-error");
  const [sets, themes, numbers] = ["set", "theme", "number"].map((id) => find(`puzzle-${id}`, HTMLSelectElement));
  const file = find("puzzle-file", HTMLInputElement);
  // Whatever comes of a choice, the menus then show the puzzle on the board.
  const show = () => {
    const { state } = puzzles;
    if (!state) return;
    const { set, theme, attempt } = state;
    const { marks } = progress.read();
    const named = [...new Set(set.puzzles.flatMap((puzzle) => puzzle.themes))].sort();
    setOptions(sets, setsOf(session), set.id);
    setOptions(
      themes,
      [["", "All themes"], ...named.map((name) => /** @type {[string, string]} */ ([name, name]))],
      theme,
    );
    /** @type {[string, string][]} */
    const listed = chosenOf(state).map(({ number, key }) => [String(number), number + SIGNS[marks[key] ?? "untried"]]);
    setOptions(numbers, listed, String(attempt.puzzle.number));
    setText("puzzle-facts", factsOf(state));
    setText("puzzle-unsaved", progress.isSaved && sources[set.id]?.isSaved !== false ? "" : UNSAVED);
  };
  sets.addEventListener("change", () => alert.attempt(() => puzzles.openSet(sets.value)).then(show));
  themes.addEventListener("change", () => puzzles.narrow(themes.value).then(show));
  numbers.addEventListener("change", () => {
    const puzzle = puzzles.state?.set.puzzles.find(({ number }) => number === Number(numbers.value));
    if (puzzle) puzzles.choose(puzzle).then(show).then(scrollToBoard);
  });

  /** @param {File} chosen */
  const open = async (chosen) => {
    const source = { name: chosen.name, bytes: await bytesOf(await contentOf(chosen)) };
    const { faults, warnings } = await puzzles.openFile(source);
    const trouble = [faults.length > 0 && `Left out ${counted(faults.length, "game")}.`, ...faults, ...warnings];
    if (trouble.some(Boolean)) alert.say(trouble.filter(Boolean).slice(0, MAX_SENTENCES).join("\n"));
    else scrollToBoard();
  };
  onClick("open-puzzles", () => file.click());
  file.addEventListener("change", async () => {
    for (const chosen of file.files ?? []) await alert.attempt(() => open(chosen));
    file.value = "";
  });

  const [changed, opened] = [changeDetector(), changeDetector()];
  session.watch(() => {
    if (opened(puzzles.state?.attempt.puzzle)) alert.say("");
    if (changed(puzzles.state)) show();
  });
}

/** @param {State} state The themes would give the solution away, so they wait for the end. */
function factsOf(state) {
  const [{ puzzle, stage }, { marks }, chosen] = [state.attempt, progress.read(), chosenOf(state)];
  const count = (/** @type {string} */ mark) => chosen.filter(({ key }) => marks[key] === mark).length;
  const facts = [
    `Puzzle ${puzzle.number}`,
    puzzle.difficulty && `difficulty ${puzzle.difficulty}`,
    stage.outcome && puzzle.themes.join(", "),
  ];
  return `${facts.filter(Boolean).join(" · ")}\n${count("solved")} of ${chosen.length} solved, ${count("missed")} missed`;
}

/** @param {Puzzles} puzzles */
function setUpPrinting(puzzles) {
  const extent = find("worksheet-extent", HTMLSelectElement);
  const draw = () => {
    const { state } = puzzles;
    if (!state) return;
    const chosen = chosenOf(state);
    const first = chosen.indexOf(state.attempt.puzzle);
    const title = [state.set.name.replace(/\.(pgn|txt)$/i, ""), state.theme].filter(Boolean).join(": ");
    drawWorksheet(title, extent.value ? chosen.slice(first, first + Number(extent.value)) : chosen);
  };
  addEventListener("beforeprint", draw);
  onClick("print-worksheet", () => print());
}
