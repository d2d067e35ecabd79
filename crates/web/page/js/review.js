// The review of the whole game: a graph of the evaluation, with the mistakes marked and counted.

import { share } from "./analysis.js";
import * as api from "./api.js";
import { button, find, html, onClick, part, svg } from "./dom.js";
import { COLORS } from "./pieces.js";
import { moveNumber } from "./tree.js";

/** @import { Session } from "./session.js" */
/** @import { MoveNode, Tree } from "./tree.js" */
/** @import { Color } from "./types.js" */

const FAULTS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };

export class Review {
  #graph = find("graph", SVGSVGElement);
  #button = onClick("start-review", () => (this.#running ? this.#stop() : this.#run()));
  /** @type {{tree: Tree, controller: AbortController, percent: number} | undefined} */
  #running;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#graph.addEventListener("pointerdown", (event) => this.#seek(event));
    this.#graph.addEventListener("pointermove", (event) => event.buttons === 1 && this.#seek(event));
    session.watch(() => {
      if (this.#running?.tree !== session.tree || session.settings.mode !== "analyse") this.#stop();
      if (session.settings.mode === "analyse") this.#show();
    });
  }

  #moves() {
    return this.session.tree.root.end().path();
  }

  async #run() {
    const { tree } = this.session;
    const nodes = this.#moves();
    const step = 100 / nodes.length;
    const run = { tree, controller: new AbortController(), percent: 0 };
    this.#running = run;
    this.#show();
    try {
      for await (const verdict of api.review(tree.line(tree.root.end()), run.controller.signal)) {
        tree.judge(nodes.pop() ?? tree.root, verdict);
        run.percent += step;
        this.session.changed();
      }
    } catch (error) {
      if (!run.controller.signal.aborted) throw error;
    } finally {
      if (this.#running === run) this.#running = undefined;
      this.#show();
    }
  }

  #stop() {
    this.#running?.controller.abort();
    this.#running = undefined;
  }

  /** @param {PointerEvent} event */
  #seek({ clientX }) {
    const { left, width } = this.#graph.getBoundingClientRect();
    const nodes = [this.session.tree.root, ...this.#moves()];
    this.session.goTo(nodes[Math.round(((clientX - left) / width) * (nodes.length - 1))]);
  }

  #show() {
    const moves = this.#moves();
    const reviewed = moves.some(({ verdict }) => verdict);
    this.#button.textContent = this.#running ? `Stop at ${Math.round(this.#running.percent)}%` : "Review game";
    this.#button.disabled = moves.length === 0;
    this.#graph.replaceChildren(...(reviewed ? plot(moves, this.session.node) : []));
    part("tally").replaceChildren(...(reviewed ? COLORS.flatMap((color) => this.#tally(moves, color)) : []));
  }

  /**
   * A side's faults, as buttons that step to the next of their kind.
   * @param {MoveNode[]} moves
   * @param {Color} color
   */
  #tally(moves, color) {
    const { session } = this;
    const own = moves.filter(({ ply }) => COLORS[(ply + 1) % 2] === color);
    const counts = Object.entries(FAULTS).map(([name, plural]) => {
      const faults = own.filter(({ verdict }) => verdict?.fault?.name === name);
      const next = () => session.goTo(faults.find(({ ply }) => ply > session.node.ply) ?? faults[0]);
      const text = `${faults.length} ${faults.length === 1 ? name : plural}`;
      return button({ class: faults.length > 0 ? name : "", tabindex: -1 }, next, text);
    });
    return [html("b", {}, session.words.side(color)), ...counts];
  }
}

/**
 * @param {MoveNode[]} moves
 * @param {MoveNode} current
 */
function plot(moves, current) {
  const points = moves.flatMap((node, index) => {
    if (!node.verdict) return [];
    return { node, x: ((index + 1) / moves.length) * 100, y: 96 - 92 * share(node.verdict.evaluation) };
  });
  const [first, last] = [points[0], points[points.length - 1]];
  const left = first.node === moves[0] ? 0 : first.x;
  const outline = `M${left} 100V${first.y}${points.map(({ x, y }) => `L${x} ${y}`).join("")}L${last.x} 100z`;
  const cursor = `${((moves.indexOf(current) + 1) / moves.length) * 100}%`;
  const marks = points.flatMap(({ node, x, y }) => {
    const fault = node.verdict?.fault?.name;
    const title = svg("title", {}, `${moveNumber(node.ply)} ${node.san}: ${fault}`);
    return fault ? svg("circle", { class: fault, cx: `${x}%`, cy: `${y}%`, r: 4 }, title) : [];
  });
  return [
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, svg("path", { d: outline })),
    svg("line", { class: "level", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    svg("line", { class: "cursor", x1: cursor, x2: cursor, y1: 0, y2: "100%" }),
    ...marks,
  ];
}
