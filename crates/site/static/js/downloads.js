// The engine's files. Each is fetched once, or again after a failure.

import { Unreachable } from "./failures.js";

const NO_ENGINE = "Ettu's engine has not arrived. Check the connection: this game is kept.";
const NO_SHATRANJ =
  "Ettu's network for Shatranj and Chaturanga has not arrived. " +
  "It is fetched when first needed, so go online once: this game is kept.";

/** @type {(name: string) => string} */
const addressOf = (name) => new URL(`../${name}`, import.meta.url).href;

/** @type {(name: string, failure: string) => Promise<Uint8Array<ArrayBuffer>>} */
async function download(name, failure) {
  try {
    const response = await fetch(addressOf(name));
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    // The browser's own words would not say what to do.
  }
  throw new Unreachable(failure);
}

/**
 * @template T
 * @param {() => Promise<T>} load
 */
function once(load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  const forget = () => {
    loading = undefined;
  };
  const get = () => {
    if (!loading) {
      loading = load();
      loading.catch(forget);
    }
    return loading;
  };
  return { get, forget };
}

export const code = once(async () =>
  WebAssembly.compile(await download("ettu.wasm", NO_ENGINE)).catch(() => {
    throw new Unreachable("This browser cannot run Ettu's engine, which needs WebAssembly with SIMD.");
  }),
);

/** @type {(name: string, failure: string) => Network} The rules come first on a slow line. */
const network = (name, failure) => ({
  address: addressOf(name),
  ...once(() => code.get().then(() => download(name, failure))),
});

/** @typedef {{address: string, get: () => Promise<Uint8Array<ArrayBuffer>>, forget: () => void}} Network */

/** @type {Record<string, Network>} By the set of pieces. */
export const networks = { chess: network("ettu.nnue", NO_ENGINE), shatranj: network("shatranj.nnue", NO_SHATRANJ) };
