// The list of stored games: search, open, rename, delete and export.

import { Alert } from "./alert.js";
import * as api from "./api.js";
import { button, counted, download, find, html, onClick, part, setText } from "./dom.js";
import { COLORS } from "./pieces.js";
import { playerName } from "./players.js";
import { tag } from "./record/game.js";
import { toSheet } from "./record/sheet.js";
import { Words } from "./words.js";

/** @import { Desk } from "./desk.js" */
/** @import { Row } from "./record/entry.js" */
/** @import { Game } from "./record/game.js" */
/** @import { Session } from "./session.js" */

/** More would only be slow to draw: the search finds the rest. */
const SHOWN = 200;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class LibraryPanel {
  #dialog = find("library", HTMLDialogElement);
  #search = find("library-search", HTMLInputElement);
  /** @type {{row: Row, title: string, details: string, words: string}[]} */
  #items = [];
  #alert;
  #undelete;

  /**
   * @param {Session} session
   * @param {Desk} desk
   */
  constructor(session, desk) {
    this.session = session;
    this.desk = desk;
    this.#alert = new Alert(session, "library-error");
    for (const id of ["open-library", "storage-library"]) onClick(id, () => this.#open());
    onClick("library-close", () => this.#dialog.close());
    onClick("export-all", () => this.#alert.attempt(() => this.#export()));
    this.#undelete = onClick("undelete", () => this.#change(() => desk.undelete()));
    this.#search.addEventListener("input", () => this.#show());
  }

  async #open() {
    this.#search.value = "";
    await this.#change(() => this.session.enqueue(async () => {}));
    this.#dialog.showModal();
    // Asks the browser not to clear the games when its disk runs low. Only secure sites may.
    navigator.storage?.persist().catch(() => {});
  }

  /** @param {() => Promise<unknown>} action */
  async #change(action) {
    await this.#alert.attempt(action);
    const { rows, failure } = await this.session.library.list();
    if (failure) this.#alert.say(failure);
    this.#items = rows.map((row) => {
      const [title, details] = [titleOf(row.game), detailsOf(row)];
      const { tags, played, rules } = row.game;
      const words = [title, details, rules, ...tags.map(([, value]) => value), ...played.map(({ san }) => san)];
      return { row, title, details, words: plain(words.join(" ")) };
    });
    this.#show();
  }

  #show() {
    const wanted = plain(this.#search.value).split(/\s+/);
    const found = this.#items.filter(({ words }) => wanted.every((word) => words.includes(word)));
    part("games").replaceChildren(...found.slice(0, SHOWN).map((item) => this.#item(item)));
    const all = counted(this.#items.length, "game");
    const count = found.length < this.#items.length ? `${found.length} of ${all}` : all;
    const extent = found.length > SHOWN ? `${count}: the latest ${SHOWN} are shown` : count;
    setText("library-count", this.#items.length > 0 ? extent : "Every game and set-up is kept here, in this browser.");
    find("export-all", HTMLButtonElement).disabled = this.#items.length === 0;
    const deleted = this.desk.deleted.at(-1);
    this.#undelete.hidden = !deleted;
    this.#undelete.textContent = deleted ? `Undo deleting “${titleOf(deleted.game)}”` : "";
  }

  /** @param {{row: Row, title: string, details: string}} item */
  #item({ row: { id }, title, details }) {
    const open = async () => {
      if (!(await this.#alert.attempt(() => this.desk.open(id)))) return;
      this.#dialog.close();
      scrollTo({ top: 0 });
    };
    const face = button({ class: "game" }, open, html("b", {}, title), html("small", {}, details));
    const remove = button({}, () => {}, "Delete");
    // The second click of a double one would land on the next game.
    remove.addEventListener("click", ({ detail }) => detail < 2 && this.#change(() => this.desk.delete(id)));
    const rename = button({}, () => this.#rename(item, id, title), "Rename");
    const item = html("li", id === this.session.entry.id ? { "aria-current": "true" } : {}, face, rename, remove);
    return item;
  }

  /** @type {(item: HTMLElement, id: string, title: string) => void} */
  #rename = (item, id, title) => {
    const name = html("input", { value: title, maxlength: 200, "aria-label": "Name", enterkeyhint: "done" });
    const cancel = button({}, () => this.#show(), "Cancel");
    const form = html("form", { class: "row" }, name, html("button", { class: "primary" }, "Save"), cancel);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#change(() => this.desk.rename(id, name.value));
    });
    item.replaceChildren(form);
    name.focus();
    name.select();
  };

  async #export() {
    const { rows, failure } = await this.session.library.list();
    rows.reverse();
    const { text, errors } = await api.writeGames(rows.map(({ game }) => toSheet(game)));
    if (text) download(text, "ettu-games.pgn");
    const left = errors.map(({ index, message }) => `“${titleOf(rows[index].game)}” is left out. ${message}`);
    this.#alert.say([failure, ...left].join(" ").trim());
  }
}

/** @param {Game} game */
const wordsOf = (game) => new Words(game.rules.split(",")[0]);

/** @param {Game} game */
function titleOf(game) {
  const players = COLORS.map((color) => playerName(game, color) ?? wordsOf(game).side(color));
  return tag(game, "Title") ?? { game: players.join(" – "), study: "Analysis", setup: "Set-up" }[game.kind];
}

/** @param {Row} row */
function detailsOf({ game, changed }) {
  const length = game.played.length > 0 && counted(Math.ceil(game.played.length / 2), "move");
  const result = game.result?.score.replace("*", "").replaceAll("1/2", "½") ?? (game.terms && "in play");
  const rules = wordsOf(game).own.title + (game.rules.includes(",") ? ", house rules" : "");
  return [rules, tag(game, "Event"), length, result, WHEN.format(changed)].filter(Boolean).join(" · ");
}

/** @param {string} text Without case or accents, as people type a search. */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
