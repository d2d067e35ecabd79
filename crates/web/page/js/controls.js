// Modes, stepping through the game, typed moves and the keys.

import { find, onClick, onSubmit, part } from "./dom.js";
import { remove } from "./record/game.js";
import { moveNumber } from "./record/tree.js";

/** @import { LiveAnalysis } from "./analysis.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Match } from "./match.js" */
/** @import { NewGame } from "./new-game.js" */
/** @import { Puzzles } from "./puzzles/room.js" */
/** @import { MoveNode } from "./record/tree.js" */
/** @import { Session } from "./session.js" */
/** @import { Mover } from "./table.js" */

/** @type {(session: Session, desk: Desk, editor: Editor, newGame: NewGame, puzzles: Puzzles) => void} */
export function setUpModes(session, desk, editor, newGame, puzzles) {
  const playFromHere = () => newGame.ask({ fromBoard: true });
  const actions = {
    "mode-play": async () => (await desk.play()) || playFromHere(),
    "mode-analyse": () => (puzzles.state ? puzzles.analyse() : desk.analyse()),
    "mode-puzzles": () => puzzles.enter(),
    "mode-edit": () => desk.edit(),
    "editor-analyse": () => desk.analyse(),
    "editor-play": playFromHere,
    "play-from-here": playFromHere,
    "promote-line": () => desk.promote(),
  };
  for (const [id, action] of Object.entries(actions)) {
    onClick(id, () => editor.acceptsFields() && action().catch((error) => session.complain(error)));
  }
  const deletion = onClick("delete-line", () => deleteLine(session));
  session.watch(() => {
    const { mode, bottom, node, view } = session;
    for (const each of ["play", "analyse", "puzzles", "edit"]) part(`mode-${each}`).ariaPressed = String(each === mode);
    Object.assign(document.body.dataset, { mode, bottom });
    deletion.disabled = !node.parent;
    find("promote-line", HTMLButtonElement).disabled = node.isPlayed;
    find("play-from-here", HTMLButtonElement).disabled = Boolean(view.ending);
  });
}

/** @param {Session} session */
function deleteLine(session) {
  const { node } = session;
  return session.act(async () => {
    if (session.node !== node) return;
    const { kind, result } = session.game;
    await session.commit("deletion", ...remove(session.game, node.move));
    if (!node.isPlayed || kind !== "game") return;
    const loss = result && result.score !== "*" ? `, and its result, ${result.score}, is gone` : "";
    session.tell(`The game now ends before ${moveNumber(node.ply)} ${node.move.san}${loss}. Undo restores it.`);
  });
}

/**
 * The first click may put another button under the pointer, or change what this one does. So the second counts only on
 * a button that is meant to be pressed again and again.
 */
export function ignoreDoubleClicks() {
  /** @type {Element | null} */
  let first = null;
  /** @param {MouseEvent} event */
  const filter = (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("button:not([data-square])") : null;
    if (event.detail < 2) first = pressed;
    else if (pressed && !(pressed === first && pressed.hasAttribute("data-repeats"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", filter, true);
}

/** @type {(session: Session, mover: () => Mover) => void} */
export function setUpTyping(session, mover) {
  const typed = find("move-text", HTMLInputElement);
  let pending = "";
  onSubmit("move-form", async () => {
    const text = typed.value;
    if (!text.trim() || text === pending) return;
    pending = text;
    typed.select();
    if ((await mover().move(text)) && typed.value === text) typed.value = "";
    if (pending === text) pending = "";
  });
  typed.addEventListener("input", () => session.complaint && session.tell(""));
}

/** @type {(session: Session, match: Match, analysis: LiveAnalysis) => void} */
export function setUpKeys(session, match, analysis) {
  const typed = find("move-text", HTMLInputElement);
  const playing = () => session.mode === "play";
  /** @type {Record<string, () => unknown>} */
  const keys = {
    Home: () => session.goTo(() => session.tree.root),
    ArrowLeft: () => session.goTo((node) => node.parent),
    ArrowRight: () => session.goTo((node) => (playing() ? node.next() : node.children[0])),
    End: () => session.goTo((node) => (playing() ? session.tree.end : node.end())),
    ArrowUp: () => session.goTo((node) => neighbour(node, -1)),
    ArrowDown: () => session.goTo((node) => neighbour(node, 1)),
    f: () => session.flip(),
    l: () => session.mode === "analyse" && analysis.toggle(),
    m: () => typed.focus(),
    " ": () => analysis.playBestMove(),
  };
  const buttons = {
    "go-first": "Home",
    "go-back": "ArrowLeft",
    "go-forward": "ArrowRight",
    "go-last": "End",
    flip: "f",
  };
  for (const [id, key] of Object.entries(buttons)) onClick(id, keys[key]);
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (document.querySelector(":modal")) return;
    if (key === "Escape") typed.blur();
    if (key === "Escape" && match.premove) match.setPremove(undefined);
    const isUndo = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
    const undo = () => session.travel(key === "y" || event.shiftKey ? "future" : "past");
    const action = isUndo ? undo : !(event.ctrlKey || event.metaKey || event.altKey) && keys[key];
    if (!action || isTaken(event, typed) || (session.mode === "edit" && key !== "f" && !isUndo)) return;
    event.preventDefault();
    action();
  });
  dropFocusAfterClicks();
}

/** A control that was clicked would else keep the keys: Space would press it again, and an arrow change a menu. */
function dropFocusAfterClicks() {
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", () => (byPointer = false), true);
  /** @type {(selector: string) => void} */
  const drop = (selector) => {
    const focused = document.activeElement;
    if (byPointer && focused instanceof HTMLElement && focused.matches(selector)) focused.blur();
  };
  for (const type of ["pointerup", "click"])
    addEventListener(type, () => drop("button:not(#promotion *), summary, [type=checkbox]"), true);
  addEventListener("change", () => drop("select:not(dialog *)"), true);
}

/**
 * Whether the key belongs to the element with the focus.
 * @type {(event: KeyboardEvent, typed: HTMLInputElement) => boolean}
 */
function isTaken({ target, key, ctrlKey, metaKey, defaultPrevented }, typed) {
  if (defaultPrevented || !(target instanceof Element)) return true;
  if (target === typed) return typed.value !== "" || (key.length === 1 && !ctrlKey && !metaKey);
  if (target.matches("button, summary, [type=checkbox]")) return key === " " && !target.matches(".move");
  return target.matches("input, select, textarea");
}

/** @type {(node: MoveNode, step: number) => MoveNode | undefined} The next variation up or down. */
function neighbour(node, step) {
  const fork = node.path().findLast((each) => each.siblings().length > 1);
  return fork?.siblings()[fork.siblings().indexOf(fork) + step];
}
