// The workers that search. One is started only when all the others are busy.

import { code } from "./downloads.js";
import { Refusal, Unreachable } from "./failures.js";
import { Thread } from "./thread.js";

/** @import { Network } from "./downloads.js" */

/** How long a search may take to notice that it is stopped, before its worker is ended. */
const PATIENCE_MS = 1500;

/** @type {Promise<Thread | undefined>[]} Those that are idle or about to be. The last knows the latest positions. */
const spare = [];

async function idle() {
  // Only those that are spare by now. A later one may be the outcome of this very hiring.
  for (const candidate of spare.toReversed()) {
    if (!spare.includes(candidate)) continue;
    const thread = await spare.splice(spare.indexOf(candidate), 1)[0];
    if (thread && !thread.hasEnded) return thread;
  }
  return new Thread(await code.get());
}

/** @param {Uint8Array} [file] The network to search with, if one is needed. */
async function hire(file) {
  const thread = await idle();
  if (!file || thread.network === file) return thread;
  await thread.run({ network: file }).catch((error) => {
    thread.end();
    throw error;
  });
  thread.network = file;
  return thread;
}

/** @type {(thread: Promise<Thread>) => void} */
const release = (thread) => void spare.push(thread.catch(() => undefined));

/** @param {Network} network Gives its file, once the engine has found it sound. No thread waits for the download. */
export async function prepare(network) {
  const file = await network.get();
  const hired = hire(file);
  release(hired);
  await hired.catch((error) => {
    if (error instanceof Refusal) network.forget();
    throw new Unreachable(error.message);
  });
  return file;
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
  #thread;
  #isStopped = false;
  #work;

  /**
   * @param {{route: string, body: Uint8Array}} job
   * @param {Uint8Array} [network]
   */
  constructor(job, network) {
    this.#thread = hire(network);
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
