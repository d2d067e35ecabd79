// Work in the background, which follows what is on the board.

/** @typedef {(signal: AbortSignal) => Promise<unknown>} Job */
/** @typedef {{api: {Unreachable: new (...parts: never[]) => Error}, troubles: Map<Task, string>, changed(): void}} Host */

export const RETRY_MS = 1000;
/** A search that has run for this long has reached the engine. */
const UNDER_WAY_MS = 300;

/** At most one running job. It is tried again while the engine is out of reach, and the host shows why until it works. */
export class Task {
  /** @type {unknown[]} */
  #purpose = [];
  #controller = new AbortController();

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * Starts `job`, unless it has been started for this purpose already.
   * @param {unknown[]} purpose
   * @param {Job} job
   */
  ensure(purpose, job) {
    if (same(purpose, this.#purpose)) return;
    this.cancel();
    this.#purpose = purpose;
    this.#run(job, this.#controller.signal);
  }

  /**
   * Shows a failure from elsewhere until `probe` works.
   * @param {unknown} error
   * @param {Job} probe
   */
  recover(error, probe) {
    this.cancel();
    this.#fail(error, probe, this.#controller.signal);
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#purpose = [];
    this.#works();
  }

  #works() {
    // Later, since a listener of the host may be the caller.
    if (this.host.troubles.delete(this)) queueMicrotask(() => this.host.changed());
  }

  /** @type {(job: Job, signal: AbortSignal) => Promise<void>} */
  #run = async (job, signal) => {
    const works = () => signal.aborted || this.#works();
    // A probe has no purpose but to be answered.
    const underWay = this.#purpose.length > 0 ? setTimeout(works, UNDER_WAY_MS) : undefined;
    try {
      await job(signal);
      works();
    } catch (error) {
      if (!signal.aborted) this.#fail(error, job, signal);
    }
    clearTimeout(underWay);
  };

  /** @type {(error: unknown, job: Job, signal: AbortSignal) => void} */
  #fail = (error, job, signal) => {
    if (error instanceof this.host.api.Unreachable)
      setTimeout(() => signal.aborted || this.#run(job, signal), RETRY_MS);
    this.host.troubles.set(this, messageOf(error));
    this.host.changed();
  };
}

/**
 * Returns a function that tells whether its arguments differ from those of the call before.
 * @returns {(...values: unknown[]) => boolean}
 */
export function changeDetector() {
  /** @type {unknown[]} */
  let last = [];
  return (...values) => {
    const changed = !same(values, last);
    last = values;
    return changed;
  };
}

/** @type {(a: unknown[], b: unknown[]) => boolean} */
const same = (a, b) => a.length === b.length && a.every((value, index) => value === b[index]);

/** @type {(milliseconds: number) => Promise<void>} */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
