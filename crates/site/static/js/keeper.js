// Fetches the engine before it is needed, and then has the site stored for use without a connection.

import { networks } from "./downloads.js";
import { prepare } from "./searchers.js";
import { RETRY_MS, sleep } from "./task.js";

/** @import { Network } from "./downloads.js" */

/** It tries again ever more rarely. A failure shows when the engine is needed. */
export async function keepOffline() {
  for (let pause = RETRY_MS; !(await store().catch(() => false)); pause *= 2) await sleep(pause);
}

/** @returns {Promise<boolean>} Whether nothing is left to do. */
async function store() {
  await prepare(networks.chess);
  const worker = (await navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)))?.installing;
  if (!worker) return true;
  return new Promise((resolve) => worker.addEventListener("statechange", () => resolve(worker.state !== "redundant")));
}

/**
 * Adds a network to the stored site. The page hands it over, since it may have come before there was a service worker,
 * and only the engine can tell that it is sound.
 * @param {Network} network
 */
export async function keepNetwork({ address, get }) {
  const registration = await navigator.serviceWorker?.ready;
  if (registration && !(await caches.match(address))) registration.active?.postMessage({ address, file: await get() });
}
