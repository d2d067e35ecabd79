// Fetches the engine before it is needed, and then has the whole site stored for use without a connection.

import { ready } from "./searchers.js";
import { RETRY_MS, sleep } from "./task.js";

/** It tries again ever more rarely. A failure shows when the engine is needed. */
export async function keepOffline() {
  for (let pause = RETRY_MS; !(await store().catch(() => false)); pause *= 2) await sleep(pause);
}

/** @returns {Promise<boolean>} Whether nothing is left to do. */
async function store() {
  await ready();
  const worker = (await navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)))?.installing;
  if (!worker) return true;
  return new Promise((resolve) => worker.addEventListener("statechange", () => resolve(worker.state !== "redundant")));
}
