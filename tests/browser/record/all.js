// The tests of the record, which need neither a browser nor the engine.

import "./cases.js";
import "./model.js";
