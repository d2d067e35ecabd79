// Live analysis of the position on the board: best lines, their arrows and the evaluation bar.

import * as api from "./api.js";
import { button, find, html, part } from "./dom.js";
import { explore } from "./record/game.js";
import { moveNumber } from "./record/tree.js";
import { Task } from "./task.js";

/** @import { Arrows } from "./arrows.js" */
/** @import { Step } from "./record/game.js" */
/** @import { Session } from "./session.js" */
/** @import { Analysis, Ending, Evaluation } from "./types.js" */

/**
 * White's share of the bar or the graph. A large lead flattens out, so that small ones can be seen.
 * @param {Pick<Evaluation, "lead">} evaluation
 */
export const share = ({ lead }) => 0.5 + Math.atan(lead / 300) / Math.PI;

export class LiveAnalysis {
  #task;
  #switch = find("engine-on", HTMLInputElement);
  #count = find("line-count", HTMLSelectElement);
  /** @type {Analysis | undefined} */
  #latest;

  /**
   * @param {Session} session
   * @param {Arrows} arrows
   */
  constructor(session, arrows) {
    this.session = session;
    this.arrows = arrows;
    this.#task = new Task(session);
    this.#switch.addEventListener("change", () => this.#follow());
    this.#count.addEventListener("change", () => this.#follow());
    document.addEventListener("visibilitychange", () => this.#follow());
    // On the press, since the lines may be redrawn before the release.
    part("lines").addEventListener("mousedown", ({ target, detail, button }) => {
      if (detail < 2 && button === 0 && target instanceof HTMLButtonElement) target.click();
    });
    session.watch(() => this.#follow());
  }

  toggle() {
    this.#switch.click();
  }

  playBestMove() {
    const best = this.#latest?.lines[0]?.moves[0];
    if (best) follow(this.session, [best]);
  }

  #follow() {
    const { view, mode } = this.session;
    const count = Number(this.#count.value);
    part("lines").style.setProperty("--lines", this.#switch.checked ? String(count) : "0");
    if (mode !== "analyse" || !this.#switch.checked || view.ending || document.hidden) {
      this.#task.cancel();
      this.#show(undefined);
      return;
    }
    this.#task.ensure([view, count], async (signal) => {
      this.#show(undefined);
      part("effort").textContent = "Thinking…";
      // The first depths come faster than frames do, so all but the very first wait for one.
      let frame = 0;
      for await (const analysis of api.analyse(this.session.line(), count, signal)) {
        cancelAnimationFrame(frame);
        const show = () => signal.aborted || this.#show(analysis);
        if (this.#latest) frame = requestAnimationFrame(show);
        else show();
      }
    });
  }

  /** @param {Analysis | undefined} analysis */
  #show(analysis) {
    const { view, words } = this.session;
    const lines = analysis?.lines ?? [];
    const evaluation = view.ending ? evaluationOf(view.ending) : lines[0]?.evaluation;
    this.#latest = analysis;
    this.arrows.suggest(lines.map(({ moves }) => moves[0]));
    part("lines").replaceChildren(...lines.map((line) => this.#row(line)));
    part("score").textContent = evaluation?.text ?? "";
    part("effort").textContent = analysis ? effort(analysis) : "";
    part("chances").textContent = this.#switch.checked ? "" : "Live analysis is off";
    part("gauge").style.setProperty("--white", String(evaluation ? share(evaluation) : 0.5));
    part("gauge").classList.toggle("unknown", !evaluation);
    part("gauge").ariaLabel = evaluation ? `Evaluation ${evaluation.text}` : "No evaluation";
    if (!evaluation) return;
    const [win, draw, loss] = evaluation.chances.map((chance) => Math.round(chance / 10));
    part("chances").textContent = `${words.side("white")} ${win}% · draw ${draw}% · ${words.side("black")} ${loss}%`;
  }

  /** @param {Analysis["lines"][number]} line */
  #row({ evaluation, moves, byStalemate, byBaring }) {
    const { session } = this;
    const { node, view } = session;
    const steps = moves.map(({ san }, index) => {
      const ply = node.ply + index + 1;
      const go = () => session.view === view && follow(session, moves.slice(0, index + 1));
      return button({ tabindex: -1 }, go, index === 0 || ply % 2 ? `${moveNumber(ply)} ${san}` : san);
    });
    const note = byStalemate || byBaring ? [html("em", {}, byBaring ? "by baring" : "by stalemate")] : [];
    return html("li", {}, html("strong", {}, evaluation.text), ...note, ...steps);
  }
}

/**
 * Tries out moves from the position on the board, unless it has changed by the time that their turn comes.
 * @param {Session} session
 * @param {Step[]} steps
 */
export function follow(session, steps) {
  const { view } = session;
  return session.act(async () => {
    if (session.view === view) await session.commit("move", ...explore(session.game, session.node.id, steps));
  });
}

/** @type {(session: Session, move: Step & {text: string, result?: string}) => HTMLElement} A move and its worth. */
export function choice(session, move) {
  const [name, value] = [html("b", {}, move.san), html("span", {}, move.text)];
  return button({ class: move.result ?? "" }, () => follow(session, [move]), name, value);
}

/** @type {(ending: Ending) => Evaluation} */
function evaluationOf({ winner, result }) {
  if (!winner) return { text: "½-½", lead: 0, chances: [0, 1000, 0] };
  if (winner === "white") return { text: result, lead: Infinity, chances: [1000, 0, 0] };
  return { text: result, lead: -Infinity, chances: [0, 0, 1000] };
}

/** @param {Analysis} analysis */
function effort({ depth, nodesPerSecond, solved }) {
  if (solved) return "Solved";
  return `Depth ${depth} · ${Intl.NumberFormat("en", { notation: "compact" }).format(nodesPerSecond)} n/s`;
}
