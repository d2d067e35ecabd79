// The benchmark: how long after the click the page shows the move, and the first line of its analysis.

import { setTimeout as sleep } from "node:timers/promises";
import { launch, serve } from "./harness.js";
import { Tab } from "./tab.js";

const MOVES = `e2e3 e7e6 d2d3 d7d6 g1f3 g8f6 b1c3 b8c6 f1e2 f8e7 e3e4 e6e5 c1e3 c8e6 d1d2 d8d7 h2h3 h7h6 a2a3 a7a6
  d3d4 e5d4 f3d4 c6d4 e3d4 c7c6 e1d3 e8c7 h1e1 h8e8 a1d1 a8d8 d3c1 c7b8 c1b1 d6d5 e4d5 f6d5 c3d5 e6d5`.split(/\s+/);
const TARGETS = { "move on the board": 50, "move in the list": undefined, "first analysis line": 200 };

/** Runs in the page. Each time is from the press to the end of the first frame that holds the change. */
function watchNextMove(square) {
  const pressed = new Promise((resolve) => addEventListener("pointerdown", resolve, { once: true, capture: true }));
  const appears = (id, test) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!test()) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(async () => resolve(performance.now() - (await pressed).timeStamp)));
      });
      observer.observe(document.getElementById(id), { subtree: true, childList: true, attributes: true });
    });
  const mover = document.querySelector(`.piece[data-at="${document.querySelector(".selected").dataset.square}"]`);
  const moved = () => mover.dataset.at === square;
  const before = document.getElementById("fen").value;
  const confirmed = () => document.getElementById("fen").value !== before;
  window.times = Promise.all([
    appears("pieces", moved),
    appears("moves", confirmed),
    appears("lines", () => confirmed() && document.querySelector("#lines li")),
  ]);
}

const [browser, server] = await Promise.all([launch(), serve()]);
const tab = await (await Tab.create(browser)).visit(server.url);
await tab.press("Analyse");
await tab.has("#lines li");
const samples = [];
for (const move of MOVES) {
  await tab.click(move.slice(0, 2));
  await tab.page.evaluate(watchNextMove, move.slice(2));
  await tab.click(move.slice(2));
  samples.push(await tab.page.evaluate(() => window.times));
  // A person lets the piece land, with the analysis running, before the next move.
  await sleep(200);
}
await Promise.all([browser.close(), server.close()]);

for (const [index, [name, target]] of Object.entries(TARGETS).entries()) {
  const times = samples.map((sample) => sample[index]).sort((a, b) => a - b);
  const [median, high, worst] = [0.5, 0.95, 1].map((share) => Math.round(times[Math.ceil(share * times.length) - 1]));
  const goal = target ? ` (target ${target} ms)` : "";
  console.log(`${name}: median ${median} ms, 95% within ${high} ms, worst ${worst} ms${goal}`);
  if (high > target) process.exitCode = 1;
}
