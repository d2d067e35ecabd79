// Every test in one process, so that they share one server and one browser.

import "./games.js";
import "./shatranj.js";
import "./playing.js";
import "./keeping.js";
import "./owning.js";
import "./travelling.js";
import "./steering.js";
import "./searching.js";
import "./editing.js";
import "./sharing.js";
import "./puzzles.js";
import "./printing.js";
import "./screens.js";
