// The page's end of a worker.

import { Refusal, Unreachable } from "./failures.js";

/** @import { Job, Lesson, Report } from "./worker.js" */

export class Thread {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{receive: (value: string) => void, resolve: () => void, reject: (error: Error) => void}[]} Oldest first. */
  #jobs = [];
  hasEnded = false;
  /** @type {Uint8Array | undefined} The file that it searches with. */
  network;

  /** @param {WebAssembly.Module} compiled If it cannot start, every job fails. */
  constructor(compiled) {
    this.#worker.addEventListener("message", ({ data }) => this.#hear(data));
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.end();
    });
    this.#worker.postMessage({ compiled });
  }

  /**
   * Resolves when the worker has done this job, after those that it had before.
   * @param {Lesson | Job} job
   * @param {(value: string) => void} [receive]
   * @returns {Promise<void>}
   */
  run(job, receive = () => {}) {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ receive, resolve, reject });
      if (this.hasEnded) this.end();
      else this.#worker.postMessage(job);
    });
  }

  end() {
    this.hasEnded = true;
    this.#worker.terminate();
    const error = new Unreachable("Ettu's engine has stopped, and starts again by itself. This game is kept.");
    for (const { reject } of this.#jobs.splice(0)) reject(error);
  }

  /** @param {Report} report */
  #hear(report) {
    if ("value" in report) this.#jobs[0]?.receive(report.value);
    else if (report.refusal) this.#jobs.shift()?.reject(new Refusal(report.refusal));
    else this.#jobs.shift()?.resolve();
  }
}
