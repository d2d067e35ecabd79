// Carries requests to workers: one for the rules, which never waits for a search, and one for each running search.

import { code } from "./downloads.js";
import { keepOffline } from "./keeper.js";
import { ready, Search } from "./searchers.js";
import { Thread } from "./thread.js";

export { ready };

/** @type {Thread | undefined} */
let clerk;

/** @type {(body: Blob) => Promise<Uint8Array>} */
const bytes = async (body) => new Uint8Array(await body.arrayBuffer());

/** @type {(route: string, body: Blob) => Promise<string>} One JSON value. */
export async function ask(route, body) {
  const [compiled, job] = [await code.get(), { route, body: await bytes(body) }];
  if (!clerk || clerk.hasEnded) {
    clerk = new Thread();
    // If it cannot start, the job behind fails too.
    clerk.run({ compiled }).catch(() => {});
  }
  let answer = "";
  await clerk.run(job, (value) => {
    answer = value;
  });
  return answer;
}

/** @type {(route: string, body: Blob, signal: AbortSignal) => AsyncIterable<string>} JSON values, as they are found. */
export async function* search(route, body, signal) {
  const running = new Search({ route, body: await bytes(body) });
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
