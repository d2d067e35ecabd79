const RETRY_MS = 3000;

/** At most one running job, restarted whenever what it is for changes, and a while after it fails. */
export class Task {
  /** @type {unknown[]} */
  #purpose = [];
  #controller = new AbortController();

  /**
   * Starts `job`, unless it has been started for this purpose already.
   * @param {unknown[]} purpose
   * @param {(signal: AbortSignal) => Promise<void>} job
   */
  async ensure(purpose, job) {
    if (same(purpose, this.#purpose)) return;
    this.cancel();
    this.#purpose = purpose;
    await insist(job, this.#controller.signal);
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#purpose = [];
  }
}

/** @type {(job: (signal: AbortSignal) => Promise<void>, signal: AbortSignal) => Promise<void>} */
async function insist(job, signal) {
  try {
    await job(signal);
  } catch (error) {
    if (signal.aborted) return;
    setTimeout(() => signal.aborted || insist(job, signal), RETRY_MS);
    throw error;
  }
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
