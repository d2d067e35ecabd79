// The tests that lean most on the transport: searches, and requests that fail.

import "./failing.js";
import "./analysing.js";
