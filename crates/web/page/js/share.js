// FEN and PGN in and out, the link, and the diagram.

import { Alert } from "./alert.js";
import * as api from "./api.js";
import { diagram } from "./diagram.js";
import { contentOf, counted, download, find, onClick, onSubmit, part, scrollToBoard, setOptions } from "./dom.js";
import { wellFormed } from "./draft.js";
import { linkTo } from "./link.js";
import { toSheet } from "./record/sheet.js";
import { changeDetector, Task } from "./task.js";

/** @import { Desk } from "./desk.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Puzzles } from "./puzzles/room.js" */
/** @import { Session } from "./session.js" */

/** A field that shows the game, except while it holds what the user has typed there. */
class Field {
  #shown = "";

  /**
   * @param {Session} session
   * @param {HTMLInputElement | HTMLTextAreaElement} input
   */
  constructor(session, input) {
    this.input = input;
    this.alert = new Alert(session, `${input.id}-error`);
    /** Visible while the text is the user's. */
    this.reset = onClick(`${input.id}-reset`, () => this.discard());
    input.addEventListener("input", () => {
      this.reset.hidden = false;
      this.alert.say("");
    });
    input.addEventListener("blur", () => input.value.trim() || this.discard());
  }

  /** @param {string} text */
  show(text) {
    this.#shown = text;
    if (this.reset.hidden && this.input.value !== text) this.input.value = text;
  }

  discard() {
    this.reset.hidden = true;
    this.alert.say("");
    this.show(this.#shown);
  }

  /** @param {(text: string) => Promise<unknown>} action */
  async submit(action) {
    const text = this.input.value;
    if ((await this.alert.attempt(() => action(text))) && this.input.value === text) this.discard();
  }
}

/** @type {(session: Session, desk: Desk, editor: Editor, puzzles: Puzzles) => void} */
export function setUpSharing(session, desk, editor, puzzles) {
  const pgn = new Field(session, find("pgn", HTMLTextAreaElement));
  setUpPosition(session, desk, editor, puzzles);
  setUpExport(session, pgn);
  setUpImport(session, desk, pgn);
}

/** @type {(session: Session, drawings: string) => void} */
export function setUpDiagram(session, drawings) {
  onClick("save-diagram", () => {
    const { rules, bottom, fen } = session;
    download(diagram({ rules, fen, bottom }, drawings), `${rules.variant}.svg`, "image/svg+xml");
  });
}

/** @type {(session: Session, desk: Desk, editor: Editor, puzzles: Puzzles) => void} */
function setUpPosition(session, desk, editor, puzzles) {
  const fen = new Field(session, find("fen", HTMLInputElement));
  const link = find("link", HTMLInputElement);
  // Offered for as long as the field explains a FEN that the editor could show.
  const repair = onClick("fen-repair", () =>
    fen.submit((text) => desk.repair(wellFormed(text) ?? session.view.fen).then(scrollToBoard)),
  );
  onSubmit("fen-form", async () => {
    let dropped = "";
    await fen.submit(async (text) => {
      if (!text.trim()) throw new Error("Type or paste a FEN first.");
      if (session.mode === "edit") dropped = await editor.load(text);
      else await desk.study({ rules: session.rules.text, fen: text, moves: [] });
      scrollToBoard();
    });
    if (dropped) session.tell(dropped);
    repair.hidden = fen.reset.hidden || !wellFormed(fen.input.value);
  });
  onClick("copy-link", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      part("copy-link").textContent = "Copied";
    } catch {
      fen.alert.say("The browser does not let this page copy. The link is selected, for you to copy.");
    }
  });
  const changed = changeDetector();
  session.watch(() => {
    const { mode, game, view, node } = session;
    if (!changed(session.fen, view, puzzles.state?.link)) return;
    fen.show(session.fen);
    const isEttusMove = mode === "play" && node.parent?.turn === game.terms?.engine;
    if (!isEttusMove) fen.discard();
    link.value = puzzles.state?.link ?? linkTo(session.line());
    part("copy-link").textContent = "Copy";
  });
}

/** @type {(session: Session, pgn: Field) => void} */
function setUpExport(session, pgn) {
  const writing = new Task(session);
  session.watch(() => {
    const { game, mode } = session;
    if (mode === "edit" || mode === "puzzles") return writing.cancel();
    writing.ensure([game], async (signal) => {
      let text = "";
      try {
        text = await api.writePgn(toSheet(game));
      } finally {
        if (!signal.aborted) pgn.show(text);
      }
    });
  });
  onClick("download-pgn", () =>
    pgn.alert.attempt(async () => download(await api.writePgn(toSheet(session.game)), `${session.rules.variant}.pgn`)),
  );
}

/** @type {(session: Session, desk: Desk, pgn: Field) => void} */
function setUpImport(session, desk, pgn) {
  const file = find("pgn-file", HTMLInputElement);
  const games = find("pgn-games", HTMLSelectElement);
  let source = { text: new Blob(), rules: "" };
  // The menu stays on what the user chose, also while that loads or if it is bad, so that the arrow keys can go on.
  /** @type {Promise<unknown>} */
  let loading = Promise.resolve();
  let loads = 0;
  /** @type {(index: number) => Promise<void>} */
  const choose = async (index) => {
    const read = async () => {
      if (games.value !== String(index)) return;
      const { sheet, error } = await api.readPgn(source.rules, source.text, index);
      if (!sheet) throw new Error(error);
      await desk.import(sheet);
    };
    loads++;
    loading = loading.then(read, read).finally(() => loads--);
    await loading;
  };
  /** @param {Blob} text */
  const load = async (text) => {
    const rules = session.rules.text;
    const { titles, sheet, error } = await api.readPgn(rules, text, 0);
    source = { text, rules };
    /** @type {[string, string][]} */
    const options = titles.map((title, each) => [String(each), `${each + 1}. ${title}`]);
    setOptions(games, [["", `Choose one of ${titles.length} games`], ...options], "");
    part("pgn-choice").hidden = titles.length < 2;
    if (!sheet) throw new Error(error);
    await desk.import(sheet);
    games.value = "0";
    if (titles.length < 2) scrollToBoard();
  };
  const opened = changeDetector();
  session.watch(() => {
    if (!opened(session.entry) || loads > 0) return;
    games.value = "";
    if (pgn.reset.hidden) pgn.alert.say("");
  });
  onClick("import-pgn", () => pgn.submit((text) => load(new Blob([text]))));
  onClick("open-pgn", () => file.click());
  games.addEventListener("change", () => games.value && pgn.alert.attempt(() => choose(Number(games.value))));
  file.addEventListener("change", async () => {
    for (const chosen of file.files ?? []) {
      await pgn.alert.attempt(async () => load(await contentOf(chosen)));
    }
    file.value = "";
  });
  onClick("keep-all", () =>
    pgn.alert.attempt(async () => {
      const { errors, known, grown, new: added } = await desk.file(await api.readGames(source.rules, source.text));
      const sentences = [
        `Added ${counted(added, "new game")} to Games.`,
        grown > 0 && `Brought ${grown} up to date.`,
        known > 0 && `${known} ${known === 1 ? "was" : "were"} there already.`,
        errors.length > 0 && `${errors.length} could not be read. ${errors[0]}`,
      ];
      pgn.alert.say(sentences.filter(Boolean).join(" "));
    }),
  );
}
