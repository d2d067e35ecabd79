// Opens this tab's game and connects the panels to it.

import { LiveAnalysis } from "./analysis.js";
import * as api from "./api.js";
import { Arrows } from "./arrows.js";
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
import { Library } from "./record/library.js";
import * as storage from "./record/storage.js";
import { Tabs } from "./record/tabs.js";
import { resume } from "./resume.js";
import { Review } from "./review.js";
import { setUpRules } from "./rules-panel.js";
import { setUpSharing } from "./share.js";
import { setUpSolution } from "./solution.js";
import { setUpSound } from "./sound.js";
import { setUpStatus } from "./status.js";
import { Table } from "./table.js";
import { RETRY_MS, sleep } from "./task.js";

/** @returns {Promise<void>} */
const drawings = () => loadDrawings().catch(() => sleep(RETRY_MS).then(drawings));

const tabs = new Tabs(() => navigator.locks, new BroadcastChannel("ettu"));
const library = new Library(storage.database, storage.slot, tabs);
const resuming = resume(api, library, storage, (trouble) => setText("loading", trouble));
const [{ session, isReload }] = await Promise.all([resuming, drawings()]);
const desk = new Desk(session);
await followLinks(session, desk);

const match = new Match(session, isReload);
const editor = new Editor(session);
const arrows = new Arrows(session);
const newGame = new NewGame(session, desk);
ignoreDoubleClicks();
setUpModes(session, desk, editor, newGame);
setUpRules(session, desk, editor, newGame);
new Table(session, match, editor, arrows);
setUpClocks(session, match.clock);
setUpStatus(session, match);
setUpTyping(match);
setUpKeys(session, match, new LiveAnalysis(session, arrows));
setUpSolution(session, desk);
setUpPlayPanel(session, match, newGame, new Review(session), arrows);
setUpPractice(session, match);
setUpSharing(session, desk, editor);
new MoveList(session);
new LibraryPanel(session, desk);
setUpSound(session);
part("loading").remove();

const coverByDialog = () => match.cover(Boolean(document.querySelector(":modal")));
new MutationObserver(coverByDialog).observe(document.body, { subtree: true, attributeFilter: ["open"] });
addEventListener("pagehide", () => match.cover(true));
addEventListener("pageshow", coverByDialog);
addEventListener("beforeunload", (event) => library.trouble && event.preventDefault());
