// Runs the module off the page's thread, one job at a time.

import { Refusal } from "./failures.js";
import { Module } from "./module.js";

/** @typedef {{compiled: WebAssembly.Module}} Start The first message, which gets no report. */

/** @typedef {{network: Uint8Array}} Lesson */

/**
 * @typedef {object} Job
 * @property {string} route
 * @property {Uint8Array} body
 * @property {string} [lease] A blob's address, which the page revokes to stop a search.
 */

/** @typedef {{value: string} | {done: true, refusal?: string}} Report Any other failure is the worker's error event. */

const POLL_MS = 25;

/** @type {Module} */
let module;

/** @type {(report: Report) => void} */
const tell = (report) => postMessage(report);

/**
 * A busy worker gets no messages, and shared memory needs headers that a static host does not send. What it can do is
 * to see whether a blob still exists.
 * @param {string} lease
 */
function exists(lease) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", lease, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** A host's security policy may forbid that. Then the page ends the whole worker instead. */
const seesLeases = exists(URL.createObjectURL(new Blob(["."], { type: "text/plain" })));

/** @type {(lease?: string) => () => boolean} */
function watch(lease) {
  let due = performance.now() + POLL_MS;
  return () => {
    if (!lease || !seesLeases || performance.now() < due) return false;
    const revoked = !exists(lease);
    due = revoked ? Number.POSITIVE_INFINITY : performance.now() + POLL_MS;
    return revoked;
  };
}

/** @param {Lesson | Job} message */
function work(message) {
  try {
    if ("network" in message) module.loadNetwork(message.network);
    else module.request(message.route, message.body, (value) => tell({ value }), watch(message.lease));
    tell({ done: true });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell({ done: true, refusal: error.message });
  }
}

addEventListener("message", (/** @type {MessageEvent<Start | Lesson | Job>} */ { data }) => {
  if ("compiled" in data) module = new Module(data.compiled);
  else work(data);
});
