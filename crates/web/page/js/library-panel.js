// The list of stored games: search, open, rename, delete and export.

import { Alert } from "./alert.js";
import { button, counted, download, find, html, onClick, part, scrollToBoard, setText } from "./dom.js";
import { writeLibrary } from "./export.js";
import { listingOf, search, titleOf, wordsOf } from "./listing.js";
import { COLORS } from "./pieces.js";
import { nameTag, tag } from "./record/game.js";
import { isPersistent } from "./record/storage.js";

/** @import { Desk } from "./desk.js" */
/** @import { Listing } from "./listing.js" */
/** @import { Session } from "./session.js" */

/** More at a time would be slow to draw. */
const PAGE = 200;

export class LibraryPanel {
  #dialog = find("library", HTMLDialogElement);
  #search = find("library-search", HTMLInputElement);
  #all = find("choose-all", HTMLInputElement);
  /** @type {Listing[]} */
  #listings = [];
  /** @type {Listing[]} */
  #found = [];
  /** @type {Set<string>} Ids, among those found. */
  #chosen = new Set();
  #shown = PAGE;
  #alert;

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
    onClick("undelete", () => this.#change(() => desk.undelete()));
    onClick("delete-chosen", () => this.#change(() => desk.delete([...this.#chosen])));
    this.#search.addEventListener("input", () => this.#show());
    this.#all.addEventListener("change", () => {
      this.#chosen = new Set(this.#all.checked ? this.#found.map(({ row }) => row.id) : []);
      this.#show();
    });
  }

  async #open() {
    this.#search.value = "";
    this.#chosen.clear();
    this.#shown = PAGE;
    await this.#change(() => this.session.enqueue(async () => {}));
    const isSafe = this.#listings.length === 0 || (await isPersistent());
    part("library-unsafe").hidden = isSafe;
    this.#dialog.showModal();
  }

  /** @param {() => Promise<unknown>} action */
  async #change(action) {
    await this.#alert.attempt(action);
    const { rows, failure } = await this.session.library.list();
    if (failure) this.#alert.say(failure);
    this.#listings = rows.map(listingOf);
    this.#show();
  }

  #show() {
    const found = search(this.#listings, this.#search.value);
    this.#found = found;
    this.#chosen = new Set(found.map(({ row }) => row.id).filter((id) => this.#chosen.has(id)));
    const showMore = () => {
      this.#shown += PAGE;
      this.#show();
    };
    const more = found.length > this.#shown ? [html("li", { class: "more" }, button({}, showMore, "Show more"))] : [];
    part("games").replaceChildren(...found.slice(0, this.#shown).map((listing) => this.#item(listing)), ...more);
    const all = counted(this.#listings.length, "game");
    const count = found.length < this.#listings.length ? `${found.length} of ${all}` : all;
    setText(
      "library-count",
      this.#listings.length > 0 ? count : "Every game and set-up is kept here, in this browser.",
    );
    find("export-all", HTMLButtonElement).disabled = this.#listings.length === 0;
    const deleted = this.desk.deleted.at(-1) ?? [];
    const name = deleted.length === 1 ? `“${titleOf(deleted[0].game)}”` : counted(deleted.length, "game");
    part("undelete").hidden = deleted.length === 0;
    setText("undelete", `Undo deleting ${name}`);
    this.#showChoice();
  }

  #showChoice() {
    const { size } = this.#chosen;
    this.#all.disabled = this.#found.length === 0;
    this.#all.checked = size > 0 && size === this.#found.length;
    this.#all.indeterminate = size > 0 && !this.#all.checked;
    part("delete-chosen").hidden = size === 0;
    setText("delete-chosen", `Delete ${size}`);
  }

  /** @param {Listing} listing */
  #item(listing) {
    const { row, title, details } = listing;
    const { id } = row;
    const open = async () => {
      if (!(await this.#alert.attempt(() => this.desk.open(id)))) return;
      this.#dialog.close();
      scrollToBoard();
    };
    const box = html("input", { type: "checkbox", "aria-label": `Select ${title}` });
    box.checked = this.#chosen.has(id);
    box.addEventListener("change", () => {
      this.#chosen[box.checked ? "add" : "delete"](id);
      this.#showChoice();
    });
    const face = button({ class: "game" }, open, html("b", {}, title), html("small", {}, details));
    const remove = button({}, () => this.#change(() => this.desk.delete([id])), "Delete");
    const rename = button({}, () => this.#rename(item, listing), "Rename");
    const item = html("li", id === this.session.entry.id ? { "aria-current": "true" } : {}, box, face, rename, remove);
    return item;
  }

  /** @type {(item: HTMLElement, listing: Listing) => void} Asks for the game's name, and its people's. */
  #rename = (item, { row: { id, game }, title }) => {
    /** @type {(name: string, label: string, placeholder?: string) => HTMLElement} */
    const field = (name, label, placeholder = "") => {
      const input = html("input", { name, placeholder, value: tag(game, name) ?? "", maxlength: 200 });
      return html("label", { class: "field" }, label, input);
    };
    const people = COLORS.filter((color) => game.kind !== "setup" && color !== game.terms?.engine);
    const names = people.map((color) => field(nameTag(color), `${wordsOf(game).sides[color]} is played by`));
    const cancel = button({}, () => this.#show(), "Cancel");
    const buttons = html("div", { class: "row" }, html("button", { class: "primary" }, "Save"), cancel);
    const form = html("form", { class: "fields" }, field("Title", "Name of the game", title), ...names, buttons);
    const inputs = () => [...form.querySelectorAll("input")];
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#change(() => this.desk.rename(id, Object.fromEntries(inputs().map(({ name, value }) => [name, value]))));
    });
    item.replaceChildren(form);
    inputs()[0].focus();
    inputs()[0].select();
  };

  async #export() {
    const { rows, failure } = await this.session.library.list();
    const { texts, refused } = await writeLibrary(rows.reverse());
    for (const [index, text] of texts.entries()) download(text, `ettu-games${index ? `-${index + 1}` : ""}.pgn`);
    const parts = texts.length > 1 ? `The games fill ${texts.length} files. Keep them all.` : "";
    const left = refused.map(({ row, message }) => `“${titleOf(row.game)}” is left out. ${message}`);
    this.#alert.say([failure, parts, ...left].filter(Boolean).join(" "));
  }
}
