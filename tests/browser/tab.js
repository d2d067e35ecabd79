// Works the page as a person would. Every step waits for a condition, and none for a time.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 30_000;

/** Runs in the page before its own scripts. */
function prepare() {
  // The site's own tests cover its offline copy, which would be filled again for every test here.
  if (navigator.serviceWorker) navigator.serviceWorker.register = () => new Promise(() => {});
  const createObjectURL = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    window.offered = blob;
    return createObjectURL(blob);
  };
  const click = HTMLAnchorElement.prototype.click;
  HTMLAnchorElement.prototype.click = function () {
    if (this.download) window.downloaded = window.offered;
    else click.call(this);
  };
}

/** Repeats `check` until it does not throw. A question that is put just as the page changes may never be answered. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 10; ; pause = Math.min(pause * 1.5, 100)) {
    try {
      const silence = sleep(PATIENCE_MS / 3, undefined, { ref: false }).then(() => assert.fail("no answer"));
      return await Promise.race([check(), silence]);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(pause);
    }
  }
}

export class Tab {
  errors = [];

  static async create(browser) {
    const tab = new Tab();
    const page = await browser.newPage();
    tab.page = page;
    page.on("pageerror", (error) => tab.errors.push(error.message));
    page.on("dialog", (dialog) => dialog.accept().catch(() => {}));
    await page.evaluateOnNewDocument(prepare);
    return tab;
  }

  async visit(url, viewport = { width: 1280, height: 800 }) {
    await Promise.all([this.page.bringToFront(), this.page.setViewport(viewport)]);
    this.url = url;
    await this.page.goto(url);
    await this.isUp();
    return this;
  }

  /** Leaves the board for a plain file beside it. */
  async leave() {
    const address = new URL("icon.svg", this.url).href;
    if (this.page.url() !== address) await this.page.goto(address);
  }

  close() {
    return this.page.close();
  }

  /** Leaves, and forgets all that the board stored. */
  async wipe() {
    await this.leave();
    await this.page.evaluate(() => {
      for (const area of [sessionStorage, localStorage]) area.clear();
      return new Promise((resolve) => indexedDB.deleteDatabase("ettu").addEventListener("success", resolve));
    });
  }

  isUp() {
    return this.has("body[data-mode]:not(:has(#loading))");
  }

  async reload() {
    await this.page.reload();
    await this.isUp();
  }

  /** With `faults`: the requests whose route matches fail from now on, and no others. */
  fail(pattern = "") {
    return this.page.evaluate((pattern) => localStorage.setItem("failing", pattern), pattern);
  }

  /** The same, but they wait. "more review" holds a review after its first verdict. */
  hold(pattern = "") {
    return this.page.evaluate((pattern) => localStorage.setItem("held", pattern), pattern);
  }

  /** The middle of the first visible and enabled match, once it is scrolled into view and nothing covers it. */
  point(selector, name) {
    const find = (selector, name) => {
      const element = [...document.querySelectorAll(selector)].find(
        (each) =>
          each.checkVisibility() && !each.disabled && (!name || (each.ariaLabel ?? each.textContent).trim() === name),
      );
      element?.scrollIntoView({ block: "nearest" });
      const box = element?.getBoundingClientRect();
      const point = box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
      return point && element.contains(document.elementFromPoint(...point)) && point;
    };
    return eventually(
      async () => (await this.page.evaluate(find, selector, name)) || assert.fail(`no ${name ?? selector} to click`),
    );
  }

  centre(square) {
    return this.point(`[data-square="${square}"]`);
  }

  async click(...squares) {
    for (const name of squares) await this.page.mouse.click(...(await this.centre(name)));
  }

  async tap(...squares) {
    for (const name of squares) await this.page.touchscreen.tap(...(await this.centre(name)));
  }

  async drag(from, to) {
    const [start, end] = [await this.centre(from), await this.centre(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 2 });
    await this.page.mouse.up();
  }

  /** Clicks a button by its name, within the open dialog if there is one. */
  async press(name, within = ":is(:modal, body:not(:has(:modal)))") {
    const point = await this.point(`${within} :is(button:not([data-square]), summary, label)`, name);
    // From elsewhere, so that two presses are never taken for a double click.
    await this.page.mouse.move(0, 0);
    await this.page.mouse.click(...point);
  }

  async keys(...names) {
    for (const name of names) await this.page.keyboard.press(name);
  }

  /** Puts text into a field at once, as a paste does, or chooses from a menu. */
  async fill(selector, value) {
    const set = (element, value) => {
      // Firefox would scroll to the field a frame later, from under the next click.
      element.focus({ preventScroll: true });
      element.value = value;
      for (const type of element.matches("select") ? ["input", "change"] : ["input"]) {
        element.dispatchEvent(new Event(type, { bubbles: true }));
      }
    };
    await this.page.$eval(selector, set, value);
  }

  async enter(text) {
    await this.fill("#move-text", text);
    await this.keys("Enter");
  }

  /** Types each move, and waits until it is accepted. */
  async type(moves) {
    for (const move of moves.split(" ")) {
      await this.enter(move);
      await this.holds("#move-text", /^$/);
    }
  }

  /** Types a move, and waits for Ettu's answer. */
  async exchange(move) {
    const count = (await this.played()).length;
    await this.type(move);
    await eventually(async () => assert.equal((await this.played()).length, count + 2));
  }

  /** Answers the questions before a game. The keys of `choices` are the ids of their fields. */
  async answer({ rules, ...choices } = {}) {
    await this.has("#new-game-dialog[open]");
    if (rules) await this.fill("#new-variant", rules);
    for (const [id, value] of Object.entries(choices)) await this.fill(`#${id}`, String(value));
    await this.press("Start");
    await this.has("#new-game-dialog:not([open])");
  }

  async newGame(choices) {
    await this.press("New game");
    await this.answer(choices);
  }

  async paste(pgn) {
    await this.fill("#pgn", pgn);
    await this.press("Import this text");
    await this.has("#pgn-reset[hidden]");
  }

  async setFen(fen) {
    await this.fill("#fen", fen);
    await this.keys("Enter");
  }

  upload(bytes, selector = "#pgn-file") {
    const choose = (input, bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "games.pgn"));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change"));
    };
    return this.page.$eval(selector, choose, [...Buffer.from(bytes)]);
  }

  /** Presses a button, and returns the text of the file that it offers. */
  async download(name) {
    await this.page.evaluate(() => delete window.downloaded);
    await this.press(name);
    return eventually(() => this.page.evaluate(() => window.downloaded.text()));
  }

  async library() {
    await this.press("Games");
    await this.has("#library[open]");
    return this.texts("#games .game");
  }

  /** Opens the first game that a search finds. */
  async openGame(query) {
    await this.library();
    await this.fill("#library-search", query);
    await this.page.mouse.click(...(await this.point("#games .game")));
    await this.has("#library:not([open])");
  }

  async has(selector) {
    const exists = (selector) => Boolean(document.querySelector(selector));
    await eventually(async () => assert.ok(await this.page.evaluate(exists, selector), `no ${selector}`));
  }

  hasPiece(square, piece) {
    return this.has(`.piece[data-at="${square}"][data-piece="${piece}"]`);
  }

  /** Waits until a field's value or an element's text matches, and returns it. PGN is read as one line. */
  holds(selector, pattern) {
    const read = (selector) => {
      const element = document.querySelector(selector);
      if (element.id === "pgn") return element.value.replace(/\s+/g, " ").replaceAll(" )", ")");
      return element.matches("input, select") ? element.value : element.textContent;
    };
    return eventually(async () => {
      const text = await this.page.evaluate(read, selector);
      assert.match(text, pattern);
      return text;
    });
  }

  says(pattern) {
    return this.holds("#status", pattern);
  }

  texts(selector) {
    return this.page.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent),
      selector,
    );
  }

  /** The main line of the move list. */
  played() {
    return this.texts("#moves > .move > span");
  }

  hasPlayed(moves) {
    return eventually(async () => assert.equal((await this.played()).join(" "), moves));
  }

  isInView(selector) {
    return this.page.$eval(selector, (element) => {
      const { top, bottom, left, right, height } = element.getBoundingClientRect();
      return height > 0 && top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
    });
  }

  squaresMarked(selector) {
    return this.page.$$eval(`#squares ${selector}`, (squares) => squares.map(({ dataset }) => dataset.square).sort());
  }
}
