// Draws the diagrams of docs/first-game.md again, as the board draws them and with the engine's own moves.
// Usage: node packaging/diagrams.js ETTU

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { diagram } from "../crates/web/page/js/diagram.js";

/** @import { PositionView } from "../crates/web/page/js/types.js" */

/** @type {Record<string, [rules: string, fen: string, ...movers: string[]]>} The movers' moves are marked. */
const DIAGRAMS = {
  leap: ["shatren", "k7/8/5p2/8/4K3/8/8/8 w Kk -", "e4"],
  escape: ["chadarangam", "4k3/8/8/8/8/8/5PPP/r5K1 w K -", "g1"],
  stalemate: ["chadarangam", "k7/P7/1K6/8/8/8/8/8 b - -"],
  "lone-knight": ["shatren", "8/8/8/8/8/8/8/K3k2N w Kk -"],
  "bare-king": ["shatren", "8/8/8/8/8/4k3/QB6/K7 b k -", "e3"],
  "rooks-pawn": ["chadarangam", "8/8/8/8/8/2k5/7P/K7 w - -"],
  "two-knights": ["chadarangam", "8/8/8/8/8/8/5k2/KN4N1 w k -"],
  "ferz-and-alfil": ["shatranj", "3k4/8/8/8/6P1/2Q2B2/8/K7 w - -", "c3", "f3"],
  dilaram: ["shatranj", "1r4k1/8/5PP1/K7/6NR/7B/1r6/7R w - -"],
  diamond: ["shatranj", "8/8/8/3k4/8/1KQ5/8/q7 w - -"],
};

const root = new URL("../", import.meta.url);
const drawings = readFileSync(new URL("crates/web/page/pieces.svg", root), "utf8");
const server = spawn(process.argv[2] ?? "ettu", ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
try {
  const [address] = await once(createInterface(server.stdout), "line");
  /** @type {(route: string, body: object) => Promise<any>} */
  const ask = async (route, body) =>
    (await fetch(`${address}api/${route}`, { method: "POST", body: JSON.stringify(body) })).json();
  for (const [name, [rules, fen, ...movers]] of Object.entries(DIAGRAMS)) {
    /** @type {PositionView} */
    const { legal } = await ask("position", { rules, fen, moves: [] });
    const moves = legal.filter(({ from }) => movers.includes(from));
    const picture = diagram({ rules: await ask("rules", { rules }), fen, bottom: "white", moves }, drawings);
    writeFileSync(new URL(`docs/images/${name}.svg`, root), picture);
  }
} finally {
  server.kill();
}
