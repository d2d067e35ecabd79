// Starts `ettu serve` and headless Chromium, and works the page as a person would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** The binary is `$ETTU`, and the browser `$CHROMIUM` or the `chromium` on the path. */
export async function launch() {
  assert.ok(process.env.ETTU, "set ETTU to the ettu binary");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const server = spawn(process.env.ETTU, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const [url] = await once(createInterface(server.stdout), "line");
  const close = () => {
    server.kill();
    return browser.close();
  };
  return { browser, url, close };
}

export class Tab {
  errors = [];

  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    await tab.page.goto(url);
    await tab.page.locator("#board").waitFor();
    return tab;
  }

  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  async centre(name) {
    const { x, y, width, height } = await this.square(name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(...squares) {
    for (const name of squares) await this.page.mouse.click(...(await this.centre(name)), { delay: 30 });
  }

  async drag(from, to, button = "left") {
    await this.page.mouse.move(...(await this.centre(from)));
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...(await this.centre(to)), { steps: 2 });
    await this.page.mouse.up({ button });
  }

  async enter(text) {
    await this.page.fill("#move-text", text);
    await this.page.keyboard.press("Enter");
  }

  /** Types each move, and waits until it is accepted. */
  async type(moves) {
    for (const move of moves.split(" ")) {
      await this.enter(move);
      await this.holds("#move-text", /^$/);
    }
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async choose(variant) {
    await this.page.selectOption("#variant", variant);
    await this.has(`body[data-variant="${variant}"]`);
  }

  has(selector) {
    return this.page.locator(selector).first().waitFor({ state: "attached" });
  }

  hasPiece(square, piece) {
    return this.has(`.piece[data-at="${square}"][data-piece="${piece}"]`);
  }

  /** Waits until an element's value or text matches, and returns it. */
  async holds(selector, pattern) {
    const read = () => this.page.$eval(selector, (element) => element.value ?? element.textContent);
    const deadline = Date.now() + 30_000;
    let text = await read();
    while (!pattern.test(text) && Date.now() < deadline) {
      await this.page.waitForTimeout(10);
      text = await read();
    }
    assert.match(text, pattern);
    return text;
  }

  says(pattern) {
    return this.holds("#status", pattern);
  }

  squaresMarked(selector) {
    return this.page.$$eval(`#squares ${selector}`, (squares) => squares.map(({ dataset }) => dataset.square).sort());
  }
}
