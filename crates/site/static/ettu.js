// `node ettu.js bench [DEPTH]`: the bench of `ettu bench`, on the site's own engine.

import { readFileSync } from "node:fs";
import { Module } from "./js/module.js";

const [command, depth, ...others] = process.argv.slice(2);
if (command !== "bench" || !/^[1-9]\d{0,2}$/.test(depth ?? "1") || others.length > 0) {
  console.error("usage: node ettu.js bench [DEPTH]");
  process.exit(2);
}

/** @type {(name: string) => Uint8Array<ArrayBuffer>} */
const read = (name) => readFileSync(new URL(name, import.meta.url));

const module = new Module(new WebAssembly.Module(read("ettu.wasm")));
module.loadNetwork(read("ettu.nnue"));
module.bench(Number(depth ?? 0), console.log);
