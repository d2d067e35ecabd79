// Modes, stepping through the game, typed moves and the keys.

import { find, onClick, onSubmit, part } from "./dom.js";
import { remove } from "./record/game.js";

/** @import { LiveAnalysis } from "./analysis.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Match } from "./match.js" */
/** @import { NewGame } from "./new-game.js" */
/** @import { MoveNode } from "./record/tree.js" */
/** @import { Session } from "./session.js" */

/** @type {(session: Session, desk: Desk, newGame: NewGame) => void} */
export function setUpModes(session, desk, newGame) {
  const playFromHere = () => newGame.ask({ fromBoard: true });
  const actions = {
    "mode-play": async () => (await desk.play()) || playFromHere(),
    "mode-analyse": () => desk.analyse(),
    "mode-edit": () => desk.edit(),
    "editor-analyse": () => desk.analyse(),
    "editor-play": playFromHere,
    "play-from-here": playFromHere,
    "promote-line": () => desk.promote(),
  };
  for (const [id, action] of Object.entries(actions))
    onClick(id, () => action().catch((error) => session.complain(error)));
  const deletion = onClick("delete-line", ({ detail }) => {
    const { node } = session;
    // The second click of a double one would delete the move before as well.
    if (detail > 1) return;
    session.act(async () => session.node === node && session.commit("deletion", ...remove(session.game, node.move)));
  });
  session.watch(() => {
    const { mode, bottom, node, view } = session;
    for (const each of ["play", "analyse", "edit"]) part(`mode-${each}`).ariaPressed = String(each === mode);
    Object.assign(document.body.dataset, { mode, bottom });
    deletion.disabled = !node.parent;
    find("promote-line", HTMLButtonElement).disabled = node.isPlayed;
    find("play-from-here", HTMLButtonElement).disabled = Boolean(view.ending);
  });
}

/** @param {Match} match */
export function setUpTyping(match) {
  const typed = find("move-text", HTMLInputElement);
  let pending = "";
  onSubmit("move-form", async () => {
    const text = typed.value;
    if (!text.trim() || text === pending) return;
    pending = text;
    typed.select();
    if ((await match.move(text)) && typed.value === text) typed.value = "";
    if (pending === text) pending = "";
  });
  typed.addEventListener("input", () => match.session.complaint && match.session.tell(""));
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
