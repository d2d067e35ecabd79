// The workers that search. One is started only when all the others are busy.

import { code, network } from "./downloads.js";
import { Refusal, Unreachable } from "./failures.js";
import { Thread } from "./thread.js";

/** How long a search may take to notice that it is stopped, before its worker is ended. */
const PATIENCE_MS = 1500;

/** @type {Promise<Thread | undefined>[]} Those that are idle or about to be. The last knows the latest positions. */
const spare = [];

async function hire() {
  // Only those that are spare by now. A later one may be the outcome of this very hiring.
  for (const candidate of spare.toReversed()) {
    if (!spare.includes(candidate)) continue;
    const thread = await spare.splice(spare.indexOf(candidate), 1)[0];
    if (thread && !thread.hasEnded) return thread;
  }
  const start = { compiled: await code.get(), network: await network.get() };
  const thread = new Thread();
  await thread.run(start).catch((error) => {
    thread.end();
    if (error instanceof Refusal) network.forget();
    throw new Unreachable(error.message);
  });
  return thread;
}

/** @type {(thread: Promise<Thread>) => void} */
const release = (thread) => void spare.push(thread.catch(() => undefined));

/** @type {() => Promise<void>} */
export async function ready() {
  const hired = hire();
  release(hired);
  await hired;
}

/** One search, from the hiring of its thread to the release. */
export class Search {
  /** @type {string[]} */
  values = [];
  isOver = false;
  /** @type {unknown} */
  failure;
  #onNews = () => {};
  #lease = URL.createObjectURL(new Blob(["."], { type: "text/plain" }));
  #thread = hire();
  #isStopped = false;
  #work;

  /** @param {{route: string, body: Uint8Array}} job */
  constructor(job) {
    this.#work = this.#run(job);
  }

  /** @param {{route: string, body: Uint8Array}} job */
  async #run(job) {
    try {
      const thread = await this.#thread;
      if (this.#isStopped) return;
      await thread.run({ ...job, lease: this.#lease }, (value) => {
        this.values.push(value);
        this.#onNews();
      });
    } catch (error) {
      this.failure = error;
    } finally {
      this.isOver = true;
      this.stop();
    }
  }

  /** @returns {Promise<void>} */
  news() {
    return new Promise((resolve) => {
      this.#onNews = resolve;
    });
  }

  /** Frees the thread at once, so that the next search waits a moment for it and does not start another. */
  stop() {
    this.#onNews();
    if (this.#isStopped) return;
    this.#isStopped = true;
    URL.revokeObjectURL(this.#lease);
    release(
      this.#thread.then(async (thread) => {
        const timer = setTimeout(() => thread.end(), PATIENCE_MS);
        await this.#work;
        clearTimeout(timer);
        return thread;
      }),
    );
  }
}
