// Every test in one process, so that they share one server and one browser.

import "./games.js";
import "./playing.js";
import "./analysing.js";
import "./sharing.js";
