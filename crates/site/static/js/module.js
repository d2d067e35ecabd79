// The WebAssembly module of crates/site, behind calls that take bytes and give text.

import { Refusal } from "./failures.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} ettu_input
 * @property {(seed: number) => void} ettu_seed
 * @property {() => void} ettu_load_network
 * @property {() => void} ettu_request
 * @property {(depth: number) => void} ettu_bench
 * @property {() => void} ettu_stop
 */

/** @typedef {(text: string) => void} Receiver */

export class Module {
  /** @type {Exports} */
  #exports;
  /** @type {Receiver} */
  #receive = () => {};
  #isAbandoned = () => false;
  /** @type {string | undefined} */
  #refusal;

  /** @param {WebAssembly.Module} compiled */
  constructor(compiled) {
    const ettu = {
      // The clock is all that a search asks of its host between two reports, so this is where it is stopped.
      now: () => {
        if (this.#isAbandoned()) this.#exports.ettu_stop();
        return performance.now();
      },
      /** @type {(start: number, length: number) => void} */
      send: (start, length) => this.#receive(this.#text(start, length)),
      /** @type {(start: number, length: number) => void} */
      refuse: (start, length) => {
        this.#refusal = this.#text(start, length);
      },
    };
    this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(compiled, { ettu }).exports);
    this.#exports.ettu_seed(Math.random() * 2 ** 32);
  }

  /** @param {Uint8Array} file */
  loadNetwork(file) {
    this.#put(file);
    this.#call(this.#exports.ettu_load_network, () => {});
  }

  /**
   * @param {string} route
   * @param {Uint8Array} body
   * @param {Receiver} receive Gets each JSON value.
   * @param {() => boolean} isAbandoned A search asks it about every millisecond.
   */
  request(route, body, receive, isAbandoned) {
    this.#isAbandoned = isAbandoned;
    this.#put(new TextEncoder().encode(`${route.replaceAll("\n", " ")}\n`), body);
    this.#call(this.#exports.ettu_request, receive);
  }

  /** @type {(depth: number, receive: Receiver) => void} */
  bench(depth, receive) {
    this.#call(() => this.#exports.ettu_bench(depth), receive);
  }

  /** @type {(exported: () => void, receive: Receiver) => void} */
  #call(exported, receive) {
    this.#receive = receive;
    exported();
    const refusal = this.#refusal;
    this.#refusal = undefined;
    if (refusal) throw new Refusal(refusal);
  }

  /** @param {Uint8Array[]} parts */
  #put(...parts) {
    let start = this.#exports.ettu_input(parts.reduce((sum, { length }) => sum + length, 0));
    for (const part of parts) {
      new Uint8Array(this.#exports.memory.buffer).set(part, start);
      start += part.length;
    }
  }

  /** @type {(start: number, length: number) => string} */
  #text(start, length) {
    return new TextDecoder().decode(new Uint8Array(this.#exports.memory.buffer, start, length));
  }
}
