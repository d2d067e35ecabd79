// The variant menu, the house rules, and how the chosen game differs from chess.

import { Alert } from "./alert.js";
import { find, html, onClick, part, setOptions } from "./dom.js";
import { drawing, KINDS } from "./pieces.js";
import { differences, readSwitches, showSwitches } from "./rule-texts.js";
import { changeDetector } from "./task.js";
import { vocabularyOf } from "./words.js";

/** @import { Desk } from "./desk.js" */
/** @import { Editor } from "./editor.js" */
/** @import { NewGame } from "./new-game.js" */
/** @import { Puzzles } from "./puzzles/room.js" */
/** @import { Session } from "./session.js" */
/** @import { Words } from "./words.js" */

/** @type {(session: Session, desk: Desk, editor: Editor, newGame: NewGame, puzzles: Puzzles) => void} */
export function setUpRules(session, desk, editor, newGame, puzzles) {
  const menu = find("variant", HTMLSelectElement);
  const alert = new Alert(session, "rules-error");
  /** @type {(rules: string, keepsPosition: boolean) => Promise<unknown>} */
  const choose = (rules, keepsPosition) => {
    if (session.mode === "edit") return editor.setRules(rules);
    if (session.mode === "puzzles") return puzzles.openSet(rules);
    if (session.mode === "play") return newGame.ask({ rules, fromBoard: keepsPosition });
    return desk.study({ rules, fen: keepsPosition ? session.view.fen : undefined, moves: [] });
  };
  // Whatever comes of a choice, the menus then show the rules of the game on the board.
  const showMenus = () => {
    const { rules, words } = session;
    setOptions(
      menu,
      rules.variants.map((name) => [name, vocabularyOf(name).title]),
      rules.variant,
    );
    showSwitches(part("switches"), rules, words);
  };
  menu.addEventListener("change", async () => {
    await choose(menu.value, false).catch((error) => session.complain(error));
    showMenus();
  });
  part("switches").addEventListener("change", async () => {
    const { rules, mode, game, view } = session;
    const isSetUp = (mode === "play" ? game.fen : view.fen) !== rules.start;
    await alert.attempt(() => choose(readSwitches(part("switches"), rules.variant), isSetUp));
    showMenus();
  });
  onClick("to-rules", () => part("rules-title").scrollIntoView());
  const [changed, moved] = [changeDetector(), changeDetector()];
  session.watch(() => {
    const { rules, words } = session;
    if (moved(session.view)) alert.say("");
    if (!changed(rules.text)) return;
    document.body.dataset.variant = rules.variant;
    document.title = `${words.own.title} · Ettu`;
    part("rules-title").textContent = words.own.title + (rules.text === rules.variant ? "" : ", with house rules");
    part("rules").replaceChildren(...differences(rules, words).map((text) => html("li", {}, text)));
    part("glossary").replaceChildren(...KINDS.map((kind) => glossaryEntry(kind, words)));
    showMenus();
  });
}

/** @type {(kind: string, words: Words) => HTMLElement} */
function glossaryEntry(kind, words) {
  const gloss = words.isForeign(kind) ? words.familiar(kind) : "";
  const names = html("span", {}, html("b", {}, words.kind(kind)), html("small", {}, gloss));
  return html("li", {}, drawing("white", words.familiar(kind)), names);
}
