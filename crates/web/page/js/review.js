// The review of the played moves: a graph of the evaluation, with the mistakes marked and counted.

import { share } from "./analysis.js";
import * as api from "./api.js";
import { button, counted, find, html, onClick, part, setText, svg } from "./dom.js";
import { COLORS } from "./pieces.js";
import { isBare, judge, ratingOf } from "./record/notes.js";
import { toSheet } from "./record/sheet.js";
import { moveNumber } from "./record/tree.js";
import { changeDetector } from "./task.js";

/** @import { Game } from "./record/game.js" */
/** @import { MoveNode } from "./record/tree.js" */
/** @import { Session } from "./session.js" */
/** @import { Color, SortedNotes, Verdict } from "./types.js" */

const FAULTS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };

export class Review {
  #graph = find("graph", SVGSVGElement);
  #button = onClick("start-review", () => (this.#running ? this.#stop() : this.start()));
  /** @type {{controller: AbortController, percent: number} | undefined} */
  #running;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#graph.addEventListener("pointerdown", (event) => event.pointerType === "mouse" && this.#seek(event));
    this.#graph.addEventListener("pointerup", (event) => this.#seek(event));
    this.#graph.addEventListener("pointermove", (event) => event.buttons === 1 && this.#seek(event));
    const [replaced, travelled, passed, changed] = Array.from({ length: 4 }, changeDetector);
    session.watch(() => {
      const { entry, mode, game, node, tree, isOwner } = session;
      const undone = entry.history.future.at(-1);
      if (travelled(undone) && undone) this.#stop();
      if (passed(isOwner) && !isOwner) this.#stop();
      if (replaced(entry, mode, String(tree.line(tree.end).moves))) this.#stop();
      if (changed(game, node.id, mode) && mode === "analyse") this.#show();
    });
  }

  async start() {
    const { session } = this;
    const { tree } = session;
    const line = { ...tree.line(tree.end), playedOn: tree.isPlayedOn(tree.end) };
    const run = { controller: new AbortController(), percent: 0 };
    const { signal } = run.controller;
    let index = line.moves.length;
    this.#running?.controller.abort();
    this.#running = run;
    this.#show();
    try {
      for await (const verdict of api.review(line, signal)) {
        // The whole review is one change.
        const label = index-- === line.moves.length ? "review" : "";
        run.percent = 100 - (100 * index) / line.moves.length;
        await session.enqueue(async () => signal.aborted || this.#note(label, index, verdict));
      }
    } catch (error) {
      if (!signal.aborted) session.complain(error);
    }
    if (this.#running === run) this.#stop();
  }

  /** @type {(label: string, index: number, verdict: Verdict) => Promise<void>} */
  #note = async (label, index, verdict) => {
    const { session } = this;
    const earlier = await earlierNotes(session.game, index);
    const note = (/** @type {Game} */ game) => judge(game, index, verdict, earlier);
    if (!label) session.entry.amendSince("review", note);
    await session.commit(label, note(session.game));
  };

  #stop() {
    this.#running?.controller.abort();
    this.#running = undefined;
    this.#show();
  }

  /** @param {PointerEvent} event */
  #seek({ clientX }) {
    const { left, width } = this.#graph.getBoundingClientRect();
    const nodes = [this.session.tree.root, ...this.session.tree.end.path()];
    this.session.goTo(() => nodes[Math.round(((clientX - left) / width) * (nodes.length - 1))]);
  }

  #show() {
    const moves = this.session.tree.end.path();
    const reviewed = moves.filter(ratingOf).length;
    this.#button.textContent = this.#running ? `Stop at ${Math.round(this.#running.percent)}%` : "Review game";
    this.#button.disabled = moves.length === 0;
    this.#graph.replaceChildren(...(reviewed ? plot(moves, this.session.node) : []));
    part("tally").replaceChildren(...(reviewed ? COLORS.flatMap((color) => this.#tally(moves, color)) : []));
    const partial = `Incomplete: these counts are for ${reviewed} of the ${moves.length} moves.`;
    setText("review-extent", reviewed && reviewed < moves.length ? partial : "");
  }

  /**
   * A side's faults, as buttons that step to the next of their kind.
   * @param {MoveNode[]} moves
   * @param {Color} color
   */
  #tally(moves, color) {
    const { session } = this;
    const counts = Object.entries(FAULTS).map(([name, plural]) => {
      const faults = moves.filter((node) => node.turn !== color && ratingOf(node)?.fault === name);
      const next = () => session.goTo((node) => faults.find(({ ply }) => ply > node.ply) ?? faults[0]);
      return button({ class: faults.length > 0 ? name : "", tabindex: -1 }, next, counted(faults.length, name, plural));
    });
    return [html("b", {}, session.words.side(color)), ...counts];
  }
}

/** @type {(game: Game, index: number) => Promise<SortedNotes> | undefined} */
function earlierNotes(game, index) {
  const move = game.played[index];
  if (!move.verdict && isBare(move)) return undefined;
  // Another move's verdict would sign the game, and so make anyone's score here pass for Ettu's.
  const played = game.played.map((each) => (each === move ? each : { ...each, verdict: undefined }));
  return api.sortNotes(toSheet({ ...game, played, result: null }), index);
}

/**
 * Each reviewed move has a strip of its own, so that the others stay blank.
 * @param {MoveNode[]} moves
 * @param {MoveNode} current
 */
function plot(moves, current) {
  const width = 100 / moves.length;
  const heights = moves.map(ratingOf).map((rating) => rating && 96 - 92 * share(rating));
  const points = moves.flatMap((node, index) => {
    const y = heights[index];
    return y === undefined ? [] : { node, x: (index + 1) * width, y, yBefore: heights[index - 1] ?? y };
  });
  /** @type {(color: Color, edge: number) => SVGElement} */
  const area = (color, edge) => {
    const strips = points.map(({ x, y, yBefore }) => `M${x - width} ${edge}V${yBefore}L${x} ${y}V${edge}z`);
    return svg("path", { class: color, d: strips.join("") });
  };
  const cursor = `${(moves.indexOf(current) + 1) * width}%`;
  const marks = points.flatMap(({ node, x, y }) => {
    const fault = ratingOf(node)?.fault;
    const title = svg("title", {}, `${moveNumber(node.ply)} ${node.move.san}: ${fault}`);
    return fault ? svg("circle", { class: fault, cx: `${x}%`, cy: `${y}%`, r: 4 }, title) : [];
  });
  return [
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, area("white", 100), area("black", 0)),
    svg("line", { class: "level", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    ...(current.isPlayed ? [svg("line", { class: "cursor", x1: cursor, x2: cursor, y1: 0, y2: "100%" })] : []),
    ...marks,
  ];
}
