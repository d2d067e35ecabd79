// The moves: the main line in two columns, broken by comments and variations.

import { button, html, part } from "./dom.js";
import { tag } from "./record/game.js";
import { faultText, marksOf, notesOf, ratingOf, withoutCommands } from "./record/notes.js";
import { moveNumber } from "./record/tree.js";
import { changeDetector } from "./task.js";

/** @import { Session } from "./session.js" */
/** @import { MoveNode } from "./record/tree.js" */

/** @type {Record<number, string | undefined>} */
const GLYPHS = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  10: " =",
  13: " ∞",
  14: " ⩲",
  15: " ⩱",
  16: " ±",
  17: " ∓",
  18: " +−",
  19: " −+",
  20: " +−−",
  21: " −−+",
};

export class MoveList {
  #element = part("moves");
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    // The panels around the list come and go.
    new ResizeObserver(() => this.#highlight(this.#buttons.get(session.node.id))).observe(this.#element);
    const treeChanged = changeDetector();
    const nodeChanged = changeDetector();
    session.watch(() => {
      const { game, node, mode, tree, view } = session;
      const ending = node === tree.end && view.ending?.result;
      if (treeChanged(game, ending)) this.#redraw(game.result?.score ?? (ending || "*"));
      if (nodeChanged(this.#buttons.get(node.id), mode)) this.#highlight(this.#buttons.get(node.id));
    });
  }

  /** @param {string} result */
  #redraw(result) {
    const { tree, game } = this.session;
    this.#buttons.clear();
    const sequels = tree.end.children.map((first) => html("span", { class: "variation" }, ...this.#inline(first)));
    this.#element.replaceChildren(
      ...interruption(remarks([tag(game, "Title") ?? tag(game, "Event") ?? "", ...game.comments])),
      ...this.#mainLine(tree.end.path()),
      ...(result === "*" ? [] : [html("div", { class: "result" }, result.replaceAll("1/2", "½"))]),
      ...interruption(
        sequels.length > 0 ? [html("span", { class: "comment" }, "Analysis from here:"), ...sequels] : [],
      ),
    );
  }

  /** @param {MoveNode[]} nodes */
  *#mainLine(nodes) {
    let rowIsOpen = false;
    for (const node of nodes) {
      const isWhite = node.ply % 2 === 1;
      if (!rowIsOpen) yield html("span", { class: "number" }, String(Math.ceil(node.ply / 2)));
      if (!rowIsOpen && !isWhite) yield html("span", { class: "gap" }, "…");
      yield this.#move(node, "", html("small", {}, ratingOf(node)?.text ?? ""));
      const notes = interruption([
        ...faultNote(node),
        ...remarks(notesOf(node.move).comments),
        ...this.#variations(node),
      ]);
      if (isWhite && notes.length > 0) yield html("span", { class: "gap" }, "…");
      yield* notes;
      rowIsOpen = isWhite && notes.length === 0;
    }
  }

  /**
   * The alternatives to a move that continues its line.
   * @param {MoveNode} node
   * @returns {HTMLElement[]}
   */
  #variations(node) {
    const [first, ...others] = node.siblings();
    return node === first ? others.map((other) => html("span", { class: "variation" }, ...this.#inline(other))) : [];
  }

  /** @param {MoveNode} first */
  *#inline(first) {
    let interrupted = true;
    for (let node = first; node; node = node.children[0]) {
      const notes = [...remarks(node.move.comments), ...(node === first ? [] : this.#variations(node))];
      yield* remarks(node.move.before);
      yield this.#move(node, interrupted || node.ply % 2 ? `${moveNumber(node.ply)} ` : "");
      yield* notes;
      interrupted = notes.length > 0;
    }
    yield* remarks(first.move.after);
  }

  /** @type {(node: MoveNode, prefix: string, ...extras: HTMLElement[]) => HTMLElement} */
  #move = (node, prefix, ...extras) => {
    const glyphs = marksOf(node.move).map((nag) => GLYPHS[nag] ?? "");
    const text = prefix + node.move.san + glyphs.join("");
    const attributes = { class: `move ${ratingOf(node)?.fault ?? ""}`, tabindex: -1 };
    const show = () => this.session.goTo(() => node);
    const element = button(attributes, show, html("span", {}, text), ...extras);
    this.#buttons.set(node.id, element);
    return element;
  };

  /** @param {HTMLElement | undefined} current */
  #highlight(current) {
    this.#element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which on a phone would scroll the board away too.
    this.#element.scrollTop = current ? current.offsetTop - this.#element.clientHeight / 2 : 0;
  }
}

/** @param {HTMLElement[]} notes */
const interruption = (notes) => (notes.length > 0 ? [html("div", { class: "notes" }, ...notes)] : []);

/** @param {string[]} comments */
function remarks(comments = []) {
  const texts = comments.map(withoutCommands).filter(Boolean);
  return texts.map((text) => html("span", { class: "comment" }, text));
}

/** @param {MoveNode} node */
function faultNote({ move: { verdict } }) {
  return verdict?.fault ? [html("span", { class: `comment ${verdict.fault.name}` }, faultText(verdict.fault))] : [];
}
