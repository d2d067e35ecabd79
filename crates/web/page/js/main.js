// Opens this tab's game and connects the panels to it.

import { LiveAnalysis } from "./analysis.js";
import * as api from "./api.js";
import { Arrows } from "./arrows.js";
import { setUpBook } from "./book.js";
import { ignoreDoubleClicks, setUpKeys, setUpModes, setUpTyping } from "./controls.js";
import { Desk } from "./desk.js";
import { part, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { LibraryPanel } from "./library-panel.js";
import { followLinks } from "./link.js";
import { Match } from "./match.js";
import { MoveList } from "./move-list.js";
import { NewGame } from "./new-game.js";
import { loadDrawings } from "./pieces.js";
import { setUpPlayPanel } from "./play-panel.js";
import { setUpClocks } from "./players.js";
import { setUpPractice } from "./practice.js";
import { setUpPuzzlePanel } from "./puzzles/panel.js";
import { Puzzles } from "./puzzles/room.js";
import { Library } from "./record/library.js";
import * as storage from "./record/storage.js";
import { Tabs } from "./record/tabs.js";
import { resume } from "./resume.js";
import { Review } from "./review.js";
import { setUpRules } from "./rules-panel.js";
import { setUpDiagram, setUpSharing } from "./share.js";
import { setUpSolution } from "./solution.js";
import { setUpSound } from "./sound.js";
import { setUpStatus } from "./status.js";
import { Table } from "./table.js";
import { RETRY_MS, sleep } from "./task.js";

/** @returns {Promise<string>} */
const awaitDrawings = () => loadDrawings().catch(() => sleep(RETRY_MS).then(awaitDrawings));

const tabs = new Tabs(() => navigator.locks, new BroadcastChannel("ettu"));
const library = new Library(storage.database, storage.slot, tabs);
const resuming = resume(api, library, storage, (trouble) => setText("loading", trouble));
const [{ session, isReload, isAtPuzzles }, drawings] = await Promise.all([resuming, awaitDrawings()]);
const desk = new Desk(session);
const puzzles = new Puzzles(session, desk);
if (isAtPuzzles) await puzzles.enter().catch((error) => session.complain(error));
await followLinks(session, desk, puzzles);

const match = new Match(session, isReload);
const editor = new Editor(session);
const arrows = new Arrows(session);
const newGame = new NewGame(session, desk);
const mover = () => (session.mode === "puzzles" ? puzzles : match);
ignoreDoubleClicks();
setUpModes(session, desk, editor, newGame, puzzles);
setUpRules(session, desk, editor, newGame, puzzles);
new Table(session, match, mover, editor, arrows);
setUpClocks(session, match.clock);
setUpStatus(session, match, puzzles);
setUpTyping(session, mover);
setUpKeys(session, match, new LiveAnalysis(session, arrows));
setUpBook(session);
setUpSolution(session, desk);
setUpPlayPanel(session, match, newGame, new Review(session), arrows);
setUpPractice(session, match);
setUpPuzzlePanel(session, puzzles, arrows);
setUpSharing(session, desk, editor, puzzles);
setUpDiagram(session, drawings);
new MoveList(session);
new LibraryPanel(session, desk);
setUpSound(session);
part("loading").remove();

const coverByDialog = () => match.cover(Boolean(document.querySelector(":modal")));
new MutationObserver(coverByDialog).observe(document.body, { subtree: true, attributeFilter: ["open"] });
addEventListener("pagehide", () => match.cover(true));
addEventListener("pageshow", coverByDialog);
addEventListener("beforeunload", (event) => library.trouble && event.preventDefault());
