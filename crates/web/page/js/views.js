// Asks the engine about rules and positions, and remembers its answers.

import { Tree } from "./record/tree.js";

/** @import { Game } from "./record/game.js" */
/** @import { MoveNode } from "./record/tree.js" */
/** @import { Line, PositionView, RuleSet } from "./types.js" */

/** @typedef {typeof import("./api.js")} Api */
/** @typedef {{tree: Tree, node: MoveNode, view: PositionView, rules: RuleSet}} Sight */

const KEPT_POSITIONS = 1000;

/** The same position is the same object each time, so a view can stand for its position. */
export class Views {
  /** @type {Map<string, PositionView>} */
  #positions = new Map();
  /** @type {Map<string, RuleSet>} */
  #rules = new Map();

  /** @param {Api} api */
  constructor(api) {
    this.api = api;
  }

  /** @param {string} text */
  async rules(text) {
    const rules = this.#rules.get(text) ?? (await this.api.ruleSet(text));
    this.#rules.set(text, rules);
    return rules;
  }

  /** @param {Line} line */
  async position(line) {
    return this.#positions.get(JSON.stringify(line)) ?? this.#keep(line, await this.api.position(line));
  }

  /**
   * The position after a move in SAN or by its squares.
   * @param {Line} line
   * @param {string} text
   */
  async after(line, text) {
    const view = await this.api.move(line, text);
    this.#keep({ ...line, moves: [...line.moves, view.last.uci] }, view);
    return view;
  }

  /** @type {(line: Line, view: PositionView) => PositionView} */
  #keep = (line, view) => {
    const key = JSON.stringify(line);
    const kept = this.#positions.get(key) ?? view;
    this.#positions.set(key, kept);
    if (this.#positions.size > KEPT_POSITIONS) this.#positions.delete(this.#positions.keys().next().value ?? "");
    return kept;
  };

  /**
   * All that is needed to show a move of a game, or its end.
   * @param {Game} game
   * @returns {Promise<Sight>}
   */
  async sight(game, at = -1) {
    const tree = new Tree(game);
    const node = tree.node(at);
    // A set-up need not be a position yet, and the editor draws it.
    const line = game.kind === "setup" ? { rules: game.rules, moves: [] } : tree.line(node);
    const [rules, view] = await Promise.all([this.rules(game.rules), this.position(line)]);
    const isPlayedOn = view.ending && tree.isPlayedOn(node);
    return { tree, node, rules, view: isPlayedOn ? await this.position({ ...line, playedOn: true }) : view };
  }
}
