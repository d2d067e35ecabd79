// The engine's two files. Each is fetched once, or again after a failure.

import { Unreachable } from "./failures.js";

/** @param {string} name */
async function download(name) {
  try {
    const response = await fetch(new URL(`../${name}`, import.meta.url));
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    // The browser's own words would not say what to do.
  }
  throw new Unreachable("Ettu's engine has not arrived. Check the connection: this game is kept.");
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
  WebAssembly.compile(await download("ettu.wasm")).catch(() => {
    throw new Unreachable("This browser cannot run Ettu's engine, which needs WebAssembly with SIMD.");
  }),
);

// The rules come first on a slow line.
export const network = once(() => code.get().then(() => download("ettu.nnue")));
