// The endings that New game offers: drills from the tables, and famous problems.

import * as api from "./api.js";
import { Words } from "./words.js";

/** @import { Terms } from "./record/game.js" */
/** @import { Drill, Problem, RuleSet } from "./types.js" */

/**
 * @typedef {object} Exercise
 * @property {string} id
 * @property {string} label
 * @property {string} task
 * @property {() => Promise<{fen: string, terms: Terms, tags?: Record<string, string>, notice?: string}>} prepare
 */

/** @type {Terms} */
const FULL_STRENGTH = { engine: "black", level: 20, control: null };

/** @type {Terms} */
export const PRACTICE = { ...FULL_STRENGTH, practice: true };

/** @type {(rules: RuleSet) => Exercise[]} */
export function exercisesOf(rules) {
  const words = new Words(rules);
  return [
    ...rules.drills.map((each) => drill(each, rules.text, words)),
    ...rules.problems.map((each) => problem(each, rules.text, words)),
  ];
}

/** @type {(drill: Drill, rules: string, words: Words) => Exercise} */
function drill({ piece, against }, rules, words) {
  const name = words.familiar(piece);
  const defender = against && words.familiar(against);
  const foe = defender ? `a king and a ${defender}` : "a bare king";
  return {
    id: piece,
    label: defender ? words.translate(`${name} against ${defender}`) : words.gloss(`Practice: a lone ${name}`),
    task: words.gloss(`Win with your king and a ${name} against ${foe}. Ettu defends perfectly.`),
    async prepare() {
      const ending = await api.practice(rules, piece, new AbortController().signal);
      if (ending) return { fen: ending.fen, terms: PRACTICE };
      throw new Error(words.gloss(`Under these rules a king and a ${name} cannot force a win.`));
    },
  };
}

/** @type {(problem: Problem, rules: string, words: Words) => Exercise} */
function problem({ name, fen, task }, rules, words) {
  return {
    id: name,
    label: name,
    task: words.gloss(task),
    async prepare() {
      // Only a table makes the defence perfect, and follows the win from move to move.
      const isSolved = await api.solve({ rules, fen, moves: [] }, new AbortController().signal);
      return { fen, terms: isSolved ? PRACTICE : FULL_STRENGTH, tags: { Title: name }, notice: task };
    },
  };
}
