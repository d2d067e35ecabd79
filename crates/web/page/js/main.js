// Opens this tab's game and connects the panels to it.

import { LiveAnalysis } from "./analysis.js";
import { Arrows } from "./arrows.js";
import { setUpControls } from "./controls.js";
import { Editor } from "./editor.js";
import { MoveList } from "./move-list.js";
import { setUpOpponent } from "./opponent.js";
import { loadDrawings } from "./pieces.js";
import { Review } from "./review.js";
import { setUpRules } from "./rules-panel.js";
import { messageOf } from "./session.js";
import { setUpSharing } from "./share.js";
import { openSession } from "./storage.js";
import { setUpTable } from "./table.js";

const [session] = await Promise.all([openSession(), loadDrawings()]);

// Whatever the server refuses ends up in the status line.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  session.complain(session.words.translate(messageOf(event.reason)));
});

const editor = new Editor(session);
const arrows = new Arrows(session);
setUpRules(session, (rules) => session.start({ rules, moves: [] }));
setUpTable(session, editor, arrows);
setUpControls(session, new LiveAnalysis(session, arrows));
setUpOpponent(session);
setUpSharing(session, editor);
new Review(session);
new MoveList(session);
