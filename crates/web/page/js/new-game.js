// Asks for the side, the level, the rules and the clock, which then hold for the whole game.

import { Alert } from "./alert.js";
import { NEWCOMER } from "./desk.js";
import { find, onClick, onSubmit, part, scrollToBoard, setOptions, setText } from "./dom.js";
import { carried } from "./draft.js";
import { exercisesOf } from "./exercises.js";
import { COLORS, opposite } from "./pieces.js";
import { nameTag } from "./record/game.js";
import { slot } from "./record/storage.js";
import { readSwitches, showSwitches } from "./rule-texts.js";
import { vocabularyOf, Words } from "./words.js";

/** @import { Desk } from "./desk.js" */
/** @import { Terms } from "./record/game.js" */
/** @import { Slot } from "./record/library.js" */
/** @import { Session } from "./session.js" */
/** @import { Color, RuleSet } from "./types.js" */

const REMEMBERED = ["opponent", "colour", "level", "timed", "minutes", "increment", "own-name", "other-name"];

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement | HTMLSelectElement} */ (part(id));

export class NewGame {
  #dialog = find("new-game-dialog", HTMLDialogElement);
  #variant = find("new-variant", HTMLSelectElement);
  #from = find("new-from", HTMLSelectElement);
  /** @type {Slot<Record<string, string>>} */
  #choices = slot("localStorage", "ettu-new-game");
  #alert;
  #rules;
  /** @type {{fen: string, rules: RuleSet}} The position on the board when the question was asked. */
  #board;
  #isStarting = false;
  /** The latest change of rules, which a start waits for. */
  #choosing = Promise.resolve(true);

  /**
   * @param {Session} session
   * @param {Desk} desk
   */
  constructor(session, desk) {
    this.session = session;
    this.desk = desk;
    this.#rules = session.rules;
    this.#board = { fen: session.view.fen, rules: session.rules };
    this.#alert = new Alert(session, "new-game-error");
    this.#dialog.addEventListener("input", () => {
      this.#alert.say("");
      this.#showFields();
    });
    this.#variant.addEventListener("change", () => this.#choose(this.#variant.value));
    part("new-switches").addEventListener("change", () =>
      this.#choose(readSwitches(part("new-switches"), this.#rules.variant)),
    );
    onClick("new-game-cancel", () => this.#dialog.close());
    onSubmit("new-game-form", async () => {
      if (this.#isStarting) return;
      this.#isStarting = true;
      await this.#choosing;
      if (await this.#alert.attempt(() => this.#start())) this.#dialog.close();
      this.#isStarting = false;
    });
  }

  /** @param {{rules?: string, fromBoard?: boolean}} wish */
  async ask({ rules = this.session.rules.text, fromBoard = false } = {}) {
    const { session } = this;
    const ruleSet = await session.views.rules(rules);
    const { fen } = session;
    this.#board = { fen, rules: session.rules };
    const isUsual = fen === session.rules.start;
    this.#showRules(ruleSet);
    const choices = this.#choices.read() ?? { level: String(NEWCOMER.level) };
    for (const id of REMEMBERED) field(id).value = choices[id] ?? field(id).value;
    this.#from.value = fromBoard && !isUsual ? "board" : "start";
    // Ettu is never given the move that the user was looking at, unless the user says so.
    if (fromBoard) field("colour").value = fen.split(" ")[1] === "b" ? "black" : "white";
    this.#alert.say("");
    this.#showFields();
    this.#dialog.showModal();
  }

  /** @param {string} rules */
  #choose(rules) {
    this.#choosing = this.#alert.attempt(async () => {
      try {
        this.#rules = await this.session.enqueue(() => this.session.views.rules(rules));
      } finally {
        this.#showRules(this.#rules);
      }
    });
  }

  /** @param {RuleSet} rules */
  #showRules(rules) {
    this.#rules = rules;
    const words = new Words(rules);
    /** @type {(select: HTMLSelectElement, options: string[][], chosen?: string) => void} */
    const offer = (select, options, chosen = select.value || options[0][0]) =>
      setOptions(select, /** @type {[string, string][]} */ (options), chosen);
    const variants = rules.variants.map((name) => [name, vocabularyOf(name).title]);
    offer(this.#variant, variants, rules.variant);
    const sides = COLORS.map((color) => [color, words.side(color)]);
    offer(find("colour", HTMLSelectElement), [...sides, ["random", "Either"]]);
    const endings = exercisesOf(rules).map(({ id, label }) => [id, label]);
    offer(this.#from, [["start", "The start position"], ["board", "The position on the board"], ...endings]);
    // Other rules have other endings.
    this.#from.value ||= "start";
    showSwitches(part("new-switches"), rules, words);
    part("new-house-rules").hidden = !rules.adjustable;
    setText("new-house-summary", rules.text === rules.variant ? "House rules" : "House rules: changed");
    this.#showFields();
  }

  get #exercise() {
    return exercisesOf(this.#rules).find(({ id }) => id === this.#from.value);
  }

  #showFields() {
    const isPractice = Boolean(this.#exercise);
    const isAlone = field("opponent").value === "engine";
    part("new-terms").hidden = isPractice;
    part("new-practice").hidden = !isPractice;
    setText("new-practice", this.#exercise?.task ?? "");
    field("level").disabled = !isAlone;
    field("other-name").disabled = isAlone;
    for (const id of ["minutes", "increment"]) field(id).disabled = isPractice || field("timed").value !== "yes";
    setText("level-shown", field("level").value);
  }

  async #start() {
    const rules = this.#rules.text;
    const from = this.#from.value;
    const exercise = this.#exercise;
    if (exercise) {
      const { fen, terms, tags, notice } = await exercise.prepare();
      if (this.#dialog.open)
        await this.desk.start(rules, fen, terms, { White: field("own-name").value, ...tags }, notice);
    } else {
      const colour = /** @type {Color | "random"} */ (field("colour").value);
      const own = colour === "random" ? COLORS[Math.floor(Math.random() * 2)] : colour;
      const terms = this.#terms(own);
      const names = { [nameTag(own)]: field("own-name").value };
      if (!terms.engine) names[nameTag(opposite(own))] = field("other-name").value;
      const fen = from === "board" ? carried(this.#board.fen, this.#board.rules, this.#rules) : undefined;
      await this.desk.start(rules, fen, terms, names);
      this.#choices.write(Object.fromEntries(REMEMBERED.map((id) => [id, field(id).value])));
    }
    scrollToBoard();
  }

  /**
   * @param {Color} own
   * @returns {Terms}
   */
  #terms(own) {
    const [level, minutes, seconds] = ["level", "minutes", "increment"].map((id) => Number(field(id).value));
    const control = { base: Math.round(minutes * 60) * 1000, increment: seconds * 1000 };
    return {
      engine: field("opponent").value === "engine" ? opposite(own) : null,
      level,
      control: field("timed").value === "yes" ? control : null,
    };
  }
}
