// FEN and PGN in and out, and the link.

import * as api from "./api.js";
import { find, html, onClick, onSubmit, part, setOptions } from "./dom.js";
import { messageOf } from "./session.js";
import { linkTo } from "./storage.js";
import { changeDetector, Task } from "./task.js";

/** @import { Editor } from "./editor.js" */
/** @import { Session } from "./session.js" */

/** @type {(session: Session, editor: Editor) => void} */
export function setUpSharing(session, editor) {
  setUpPosition(session, editor);
  setUpExport(session);
  setUpImport(session);
}

/**
 * Shows a failure beside the text that caused it, which stays there to be corrected.
 * @param {() => Promise<unknown>} action
 */
async function attempt(action) {
  part("share-error").textContent = "";
  await action().catch((error) => {
    part("share-error").textContent = messageOf(error);
  });
}

/** @type {(session: Session, editor: Editor) => void} */
function setUpPosition(session, editor) {
  const fen = find("fen", HTMLInputElement);
  const link = find("link", HTMLInputElement);
  const editing = () => session.settings.mode === "edit";
  const start = () => session.start({ rules: session.rules.text, fen: fen.value, moves: [] });
  onSubmit("fen-form", () => attempt(() => (editing() ? editor.load(fen.value) : start())));
  onClick("copy-link", () => {
    link.select();
    return navigator.clipboard.writeText(link.value);
  });
  const changed = changeDetector();
  session.watch(() => {
    const text = editing() ? editor.fen() : session.view.fen;
    if (!changed(text, session.node)) return;
    fen.value = text;
    link.value = linkTo(session.tree.line(session.node));
  });
}

/** @param {Session} session */
function setUpExport(session) {
  const pgn = find("pgn", HTMLTextAreaElement);
  const writing = new Task();
  session.watch(() => {
    const { tree } = session;
    writing.ensure([tree, tree.revision], async (signal) => {
      const before = pgn.value;
      const text = await api.writePgn(tree.toSheet());
      if (!signal.aborted && pgn.value === before) pgn.value = text;
    });
  });
  onClick("download-pgn", async () => {
    const text = await api.writePgn(session.tree.toSheet());
    const href = `data:application/x-chess-pgn;charset=utf-8,${encodeURIComponent(text)}`;
    html("a", { href, download: `${session.rules.variant}.pgn` }).click();
  });
}

/** @param {Session} session */
function setUpImport(session) {
  const file = find("pgn-file", HTMLInputElement);
  const games = find("pgn-games", HTMLSelectElement);
  let source = new Blob();
  /** @type {(text: Blob, index: number) => Promise<void>} */
  const load = async (text, index) => {
    const { titles, sheet, error } = await api.readPgn(session.rules.text, text, index);
    source = text;
    setOptions(
      games,
      titles.map((title, each) => [String(each), `${each + 1}. ${title}`]),
      String(index),
    );
    games.hidden = titles.length < 2;
    if (!sheet) throw new Error(error);
    await session.restore({ sheet, path: [], settings: { ...session.settings, mode: "analyse" } });
    await session.goTo(session.tree.root.end());
    scrollTo({ top: 0 });
  };
  onClick("import-pgn", () => attempt(() => load(new Blob([find("pgn", HTMLTextAreaElement).value]), 0)));
  onClick("open-pgn", () => file.click());
  games.addEventListener("change", () => attempt(() => load(source, games.selectedIndex)));
  file.addEventListener("change", async () => {
    for (const chosen of file.files ?? []) await attempt(async () => load(new Blob([await chosen.arrayBuffer()]), 0));
    file.value = "";
  });
}
