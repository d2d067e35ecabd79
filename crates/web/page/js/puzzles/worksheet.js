// Puzzles on paper: their diagrams, six to a page, and then the solutions on a page of their own.

import { diagram } from "../diagram.js";
import { html, parseSvg, part } from "../dom.js";
import { nameTag, tag } from "../record/game.js";
import { withoutCommands } from "../record/notes.js";
import { hasLeaps } from "../rule-texts.js";
import { vocabularyOf } from "../words.js";
import { solutionOf } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

/** @type {(title: string, puzzles: Puzzle[]) => void} Only a printer sees it. */
export function drawWorksheet(title, puzzles) {
  const leaps = puzzles.some(({ rules }) => hasLeaps(rules)) ? " A king with a small horse may leap." : "";
  part("worksheet").replaceChildren(
    html("h1", {}, title),
    html("p", {}, `The side to move is at the bottom.${leaps}`),
    ...puzzles.map(figure),
    html("section", {}, html("h2", {}, "Solutions"), ...puzzles.map(answer)),
  );
}

/** @param {string[]} comments */
const remarks = (comments) => comments.map(withoutCommands).filter(Boolean);

/** @param {Puzzle} puzzle */
function figure({ number, game, rules, solver, goal }) {
  const task = html("b", {}, `${number}. ${nameTag(solver)} to move${goal ? ` and ${goal}` : ""}`);
  const name = [vocabularyOf(rules.variant).title, ...rules.text.split(",").slice(1)].join(", ");
  const notes = [name, tag(game, "Title"), ...remarks(game.comments)].filter(Boolean).join(" · ");
  const picture = parseSvg(diagram({ rules, fen: game.fen, bottom: solver }));
  return html("figure", {}, picture, html("figcaption", {}, task, " ", notes));
}

/** @param {Puzzle} puzzle */
function answer(puzzle) {
  const moves = solutionOf(puzzle, (comments) => remarks(comments).map((text) => `(${text})`));
  return html("p", {}, html("b", {}, `No. ${puzzle.number}`), ` ${moves} `, html("i", {}, puzzle.themes.join(", ")));
}
