// Carries requests to workers: one for the rules, which never waits for a search, and one for each running search.

import { code, networks } from "./downloads.js";
import { keepNetwork, keepOffline } from "./keeper.js";
import { prepare, Search } from "./searchers.js";
import { Thread } from "./thread.js";

/** @type {Thread | undefined} */
let clerk;

/** @type {(body: Blob) => Promise<Uint8Array>} */
const bytes = async (body) => new Uint8Array(await body.arrayBuffer());

/** @type {(route: string, body: Blob) => Promise<string>} One JSON value. */
export async function ask(route, body) {
  const [compiled, job] = [await code.get(), { route, body: await bytes(body) }];
  if (!clerk || clerk.hasEnded) clerk = new Thread(compiled);
  let answer = "";
  await clerk.run(job, (value) => {
    answer = value;
  });
  return answer;
}

/** @type {Map<string, Uint8Array>} By their rules, the networks that have proved sound. */
const prepared = new Map();

/** @type {(rules: string) => Promise<void>} */
export async function ready(rules) {
  if (prepared.has(rules)) return;
  const network = networks[JSON.parse(await ask("rules", new Blob([JSON.stringify({ rules })]))).pieces];
  prepared.set(rules, await prepare(network));
  keepNetwork(network);
}

/**
 * JSON values, as they are found.
 * @type {(route: string, body: Blob, signal: AbortSignal, rules?: string) => AsyncIterable<string>}
 */
export async function* search(route, body, signal, rules) {
  if (rules) await ready(rules);
  const running = new Search({ route, body: await bytes(body) }, rules ? prepared.get(rules) : undefined);
  const stop = () => running.stop();
  signal.addEventListener("abort", stop);
  try {
    while (!signal.aborted) {
      if (running.values.length > 0) yield* running.values.splice(0);
      else if (running.failure) throw running.failure;
      else if (running.isOver) return;
      else await running.news();
    }
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}

keepOffline();
