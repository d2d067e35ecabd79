// The site's own matters in the browser $ETTU_BROWSER: downloads, workers, and use without a connection.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { BROWSER, launch, serve } from "../browser/harness.js";
import { host } from "./host.js";

const site = process.env.ETTU_SITE ?? "target/site";
const START = { rules: "shatren", moves: [] };
const MATE_IN_ONE = { rules: "chess", moves: ["f3", "e5", "g4"] };
const SHATRANJ_MATE = { rules: "shatranj", fen: "6k1/6P1/5P2/K4B2/6N1/8/8/1r6 w", moves: [] };

/** Runs `work(api, ...args)` in the page. */
const inPage = (page, work, ...args) =>
  page.evaluate(`import("./js/api.js").then((api) => (${work})(api, ...${JSON.stringify(args)}))`);

const hint = (page, line = MATE_IN_ONE) =>
  inPage(
    page,
    (api, line) =>
      api.hint(line, new AbortController().signal).then(
        ({ san }) => san,
        (error) => `${error instanceof api.Unreachable ? "later" : "never"}: ${error.message}`,
      ),
    line,
  );

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 50 });
const hasShatranj = (page) => page.waitForFunction(() => caches.match("shatranj.nnue"), { polling: 50 });

describe(BROWSER, { timeout: 600_000 }, () => {
  let browser;
  before(async () => {
    browser = await launch();
  });
  after(() => browser.close());

  /** Each visit has its own port, and so its own storage. */
  async function visit(context, alter) {
    const server = await host(site, alter);
    context.after(server.close);
    return { server, page: await open(context, server.url) };
  }

  /** The first network comes only after `arrive()`. */
  async function visitOnSlowLine(context) {
    let arrive;
    const arrival = new Promise((resolve) => {
      arrive = resolve;
    });
    const { page } = await visit(context, (file, bytes) => (file === "ettu.nnue" ? arrival.then(() => bytes) : bytes));
    return { page, arrive };
  }

  async function open(context, url) {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    context.after(() => page.isClosed() || page.close());
    await page.goto(url);
    await page.waitForSelector(".piece");
    return page;
  }

  test("the board is usable before the network has arrived", async (context) => {
    const { page, arrive } = await visitOnSlowLine(context);
    assert.equal(await inPage(page, async (api, line) => (await api.move(line, "Kf3")).last.uci, START), "e1f3");
    const answer = hint(page);
    arrive();
    assert.equal(await answer, "Qh4#");
  });

  test("a missing or damaged network is said so, and fetched again", async (context) => {
    let fault = () => assert.fail("missing");
    const { page } = await visit(context, (file, bytes) => {
      if (file === "offline.js") throw new Error("not kept");
      return file === "ettu.nnue" ? fault(bytes) : bytes;
    });
    assert.match(await hint(page), /^later: Ettu's engine has not arrived/);
    fault = (bytes) => bytes.subarray(0, 1000);
    assert.match(await hint(page), /^later: Ettu cannot use its network: it is damaged/);
    fault = (bytes) => bytes;
    assert.equal(await hint(page), "Qh4#");
  });

  for (const missing of ["ettu.wasm", "ettu.nnue", "icon.png"]) {
    test(`after ${missing} has failed to come, Ettu plays and the site is kept`, async (context) => {
      // The icon is for the offline copy alone.
      let failures = missing === "icon.png" ? 2 : 1;
      const { page } = await visit(context, (file, bytes) =>
        file === missing && failures-- > 0 ? assert.fail("missing") : bytes,
      );
      await page.waitForSelector("body:not(:has(#loading))");
      await page.type("#move-text", "a3\n");
      await page.waitForFunction(() => document.querySelectorAll("#moves > .move").length === 2, { polling: 50 });
      await isKept(page);
    });
  }

  test("a stopped search hands its worker on, and the rules answer while it runs", async (context) => {
    const { page } = await visit(context);
    const analyseAndStop = async (api, line) => {
      await api.ready(line.rules);
      const seen = { started: 0, turns: [] };
      globalThis.Worker = class extends Worker {
        constructor(...args) {
          super(...args);
          seen.started++;
        }
      };
      for (const lines of [1, 2, 3, 4, 5]) {
        for await (const { depth } of api.analyse(line, lines, new AbortController().signal)) {
          if (depth < 8) continue;
          seen.turns.push((await api.move(line, "e3")).turn);
          break;
        }
      }
      return seen;
    };
    const { started, turns } = await inPage(page, analyseAndStop, START);
    assert.deepEqual(turns, Array(5).fill("black"));
    // Each search that failed to stop would cost a worker. A stalled machine may cost one.
    assert.ok(started < 3, `${started} workers`);
  });

  test("it reads PGN, reviews, and solves three men", async (context) => {
    const { page } = await visit(context);
    const work = async (api) => {
      const { signal } = new AbortController();
      const { sheet } = await api.readPgn("chess", new Blob(["1. f3 e5 2. g4 {Ōh} Qh4#"]), 0);
      const moves = [...sheet.moves];
      for await (const verdict of api.review({ ...sheet, moves: moves.map(({ uci }) => uci) }, signal)) {
        moves.pop().verdict = verdict;
      }
      const { value } = await api.solve({ rules: "chadarangam", fen: "8/8/8/8/8/2k5/7P/K7 w - -", moves: [] }, signal);
      const refused = await api.move({ rules: "shatren", moves: [] }, "e4").catch((error) => error);
      return [await api.writePgn(sheet), value.plies, refused instanceof api.Refusal && refused.message];
    };
    const [pgn, plies, refusal] = await inPage(page, work);
    assert.match(pgn, /g4\s\$4\s\{\[%eval\s#-1\]\}\s\{Ōh\}\s\{Blunder\./);
    assert.equal(plies, 65);
    assert.match(refusal, /one square at a time/);
  });

  test("after one visit it works without its host", async (context) => {
    const { server, page } = await visit(context);
    await isKept(page);
    server.close();
    await page.close();
    assert.equal(await hint(await open(context, `${server.url}?from=home#rules=chess`)), "Qh4#");
  });

  test("without its host it has every set of puzzles, which need no network", async (context) => {
    const { server, page } = await visit(context);
    await isKept(page);
    server.close();
    await page.close();
    const offline = await open(context, `${server.url}#puzzle`);
    await offline.waitForSelector('[data-mode="puzzles"]:not(:has(#loading))');
    await offline.select("#variant", "shatranj");
    await offline.waitForSelector('[data-mode="puzzles"][data-variant="shatranj"]');
    await offline.click("#puzzle-reveal");
    await offline.waitForFunction(() => document.querySelector("#status").textContent.startsWith("The solution is"), {
      polling: 50,
    });
  });

  test("Shatranj's network is fetched only when it is wanted, and kept once it is sound", async (context) => {
    let [fetched, fault] = [0, () => assert.fail("offline")];
    const { server, page } = await visit(context, (file, bytes) =>
      file === "shatranj.nnue" && ++fetched ? fault(bytes) : bytes,
    );
    await isKept(page);
    assert.equal(await hint(page), "Qh4#");
    const solve = (api, line) => api.solve(line, new AbortController().signal);
    const solved = await inPage(page, solve, { rules: "chaturanga", fen: "k7/8/1K6/8/8/8/8/7R w", moves: [] });
    assert.deepEqual([solved.value.plies, fetched], [1, 0]);

    assert.match(await hint(page, SHATRANJ_MATE), /^later: .*Shatranj and Chaturanga has not arrived.*go online once/);
    fault = (bytes) => bytes.subarray(0, 1000);
    assert.match(await hint(page, SHATRANJ_MATE), /^later: Ettu cannot use its network/);
    fault = (bytes) => bytes;
    assert.equal(await hint(page, SHATRANJ_MATE), "Nh6#");
    await hasShatranj(page);
    server.close();
    await page.close();
    const offline = await open(context, server.url);
    assert.deepEqual([await hint(offline, SHATRANJ_MATE), await hint(offline)], ["Nh6#", "Qh4#"]);
  });

  test("each game is judged as `ettu serve` judges it, whatever was searched before", async (context) => {
    const { page } = await visit(context);
    const scores = async (api, games) => {
      const found = [];
      for (const rules of games) {
        for await (const { evaluation } of api.review({ rules, moves: ["e3"] }, new AbortController().signal))
          found.push(evaluation.text);
      }
      return found;
    };
    const server = await serve();
    context.after(server.close);
    const games = ["shatren", "shatranj", "shatren", "chaturanga"];
    assert.deepEqual(await inPage(page, scores, games), await inPage(await open(context, server.url), scores, games));
  });

  test("Shatranj waits for no other network, and its own is kept though it came first", async (context) => {
    const { page, arrive } = await visitOnSlowLine(context);
    assert.equal(await hint(page, SHATRANJ_MATE), "Nh6#");
    arrive();
    await hasShatranj(page);
  });

  test("a new release takes over whole, once the old one's tabs have gone", async (context) => {
    let edit = (text) => text;
    const isEdited = (file) => ["offline.js", "index.html"].includes(file);
    const { server, page } = await visit(context, (file, bytes) => (isEdited(file) ? edit(String(bytes)) : bytes));
    await isKept(page);
    await hint(page, SHATRANJ_MATE);
    await hasShatranj(page);
    edit = (text) => text.replace('VERSION = "', 'VERSION = "new').replace("<html", '<html data-release="new"');
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
    await page.waitForFunction(async () => (await navigator.serviceWorker.ready).waiting, { polling: 50 });
    assert.doesNotMatch(await page.evaluate(async () => (await fetch("./")).text()), /data-release/);
    let tab = page;
    while (!(await tab.$("[data-release]"))) {
      await tab.close();
      // The browser takes a moment to see that the last tab has gone.
      await setTimeout(500);
      tab = await open(context, server.url);
    }
    await tab.waitForFunction(async () => (await caches.keys()).length === 1, { polling: 50 });
    await hasShatranj(tab);
  });

  if (BROWSER === "chromium") {
    test("it can be installed", async (context) => {
      const { page } = await visit(context);
      await isKept(page);
      const session = await page.createCDPSession();
      assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);
    });
  }
});
