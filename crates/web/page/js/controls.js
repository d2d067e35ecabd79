// Modes, the status line, stepping through the game, typed moves and the keys.

import { find, onClick, onSubmit, part } from "./dom.js";
import { playAs } from "./opponent.js";
import { opposite } from "./pieces.js";

/** @import { LiveAnalysis } from "./analysis.js" */
/** @import { Session } from "./session.js" */
/** @import { Mode } from "./types.js" */

/** @type {Mode[]} */
const MODES = ["play", "analyse", "edit"];
const EDITING = "Drag pieces onto, around and off the board, or pick one and click its squares.";

/** @type {(session: Session, analysis: LiveAnalysis) => void} */
export function setUpControls(session, analysis) {
  setUpModes(session);
  setUpStatus(session);
  setUpLineTools(session);
  const typed = find("move-text", HTMLInputElement);
  onSubmit("move-form", async () => {
    const text = typed.value;
    if (!text.trim()) return;
    typed.select();
    if ((await session.play(text)) && typed.value === text) typed.value = "";
  });
  /** @type {Record<string, () => unknown>} */
  const keys = {
    Home: () => session.goTo(session.tree.root),
    ArrowLeft: () => session.goTo(session.target.parent),
    ArrowRight: () => session.goTo(session.target.children[0]),
    End: () => session.goTo(session.target.end()),
    ArrowUp: () => switchVariation(session, -1),
    ArrowDown: () => switchVariation(session, 1),
    f: () => session.flip(),
    l: () => analysis.toggle(),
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
    if (event.key === "Escape") typed.blur();
    const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || isTaken(event, typed) || (session.settings.mode === "edit" && action !== keys.f)) return;
    event.preventDefault();
    action();
  });
}

/**
 * Whether the key belongs to the browser or to the element with the focus.
 * @type {(event: KeyboardEvent, typed: HTMLInputElement) => boolean}
 */
function isTaken({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }, typed) {
  if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element)) return true;
  if (target === typed) return typed.value !== "" || key.length === 1;
  if (target.matches("button, summary, [type=checkbox]")) return key === " " && !target.matches(".move");
  return target.matches("input, select, textarea");
}

/** @type {(session: Session, step: number) => unknown} */
function switchVariation(session, step) {
  const fork = session.target.path().findLast((node) => node.siblings().length > 1);
  return session.goTo(fork?.siblings()[fork.siblings().indexOf(fork) + step]);
}

/** @param {Session} session */
function setUpModes(session) {
  for (const mode of MODES) {
    const tab = onClick(`mode-${mode}`, () => {
      session.set({ mode });
      return mode === "play" && session.goTo(session.tree.root.end());
    });
    session.watch(() => {
      tab.ariaPressed = String(mode === session.settings.mode);
    });
  }
  session.watch(() => {
    document.body.dataset.mode = session.settings.mode;
    document.body.dataset.bottom = session.settings.bottom;
  });
}

/** @param {Session} session */
function setUpStatus(session) {
  const restore = onClick("restore", () => session.previous && session.restore(session.previous));
  const status = part("status");
  session.watch(() => {
    const { complaint, view, words, settings } = session;
    const editing = settings.mode === "edit";
    const engineHasAnswered = settings.mode === "play" && settings.engine === opposite(view.turn);
    const earlier = engineHasAnswered ? session.node.parent?.view : undefined;
    const text = complaint || (editing ? EDITING : words.describe(view, earlier));
    // A screen reader speaks whenever the text is set.
    if (status.textContent !== text) status.textContent = text;
    status.className = complaint ? "complaint" : view.ending && !editing ? "ending" : "";
    restore.hidden = !session.previous;
  });
}

/** @param {Session} session */
function setUpLineTools(session) {
  const promote = onClick("promote-line", () => {
    session.tree.makeMainLine(session.node);
    session.changed();
  });
  const remove = onClick("delete-line", () => session.cut(session.node));
  const play = onClick("play-from-here", () =>
    session.start(session.tree.line(session.node), playAs(session, session.view.turn)),
  );
  session.watch(() => {
    promote.disabled = session.node.isMainLine();
    remove.disabled = !session.node.parent;
    play.disabled = Boolean(session.view.ending);
  });
}
