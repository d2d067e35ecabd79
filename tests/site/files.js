// What `make site` writes. $ETTU is the native binary, and $ETTU_SITE the site.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

const site = process.env.ETTU_SITE ?? "target/site";
const MIB = 1 << 20;

test("the bench prints what the native one prints, with the same node count", () => {
  const shape = (program, ...args) => execFileSync(program, args, { encoding: "utf8" }).replace(/\d+ nps/, "N nps");
  const native = shape(process.env.ETTU, "bench");
  assert.match(native, /^\d+ nodes N nps\n$/);
  assert.equal(shape(process.execPath, join(site, "ettu.js"), "bench"), native);
});

test("any other command gets the usage", () => {
  for (const args of [[], ["perft"], ["bench", "deep"]]) {
    const { status, stderr } = spawnSync(process.execPath, [join(site, "ettu.js"), ...args], { encoding: "utf8" });
    assert.deepEqual([status, stderr], [2, "usage: node ettu.js bench [DEPTH]\n"]);
  }
});

test("compressed, the site is under 10 MiB, and all but the networks under 2", () => {
  const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const size = (entries) =>
    entries.reduce((sum, { parentPath, name }) => sum + gzipSync(readFileSync(join(parentPath, name))).length, 0);
  assert.ok(size(files) < 10 * MIB, `${size(files)} bytes`);
  const others = size(files.filter(({ name }) => !name.endsWith(".nnue")));
  assert.ok(others < 2 * MIB, `${others} bytes`);
});

test("the module has no copy of a network", () => {
  const module = readFileSync(join(site, "ettu.wasm"));
  for (const name of ["ettu.nnue", "shatranj.nnue"])
    assert.ok(!module.includes(readFileSync(join(site, name)).subarray(0, 64)), name);
});

test("EVALFILE takes the place of the network for the same pieces, and no other file is taken for one", () => {
  const folder = mkdtempSync(join(tmpdir(), "ettu-site-"));
  const [own, built] = [join(folder, "own network"), join(folder, "site")];
  const assemble = (bytes) => {
    writeFileSync(own, bytes);
    const env = { ...process.env, EVALFILE: own };
    return spawnSync("crates/site/assemble", [join(site, "ettu.wasm"), built], { env, encoding: "utf8" });
  };
  const names = ["ettu.nnue", "shatranj.nnue"];
  for (const name of names) {
    const bytes = readFileSync(join(site, name)).subarray(0, 100);
    assert.equal(assemble(bytes).status, 0);
    const replaced = names.filter((it) => readFileSync(join(built, it)).equals(bytes));
    assert.deepEqual(replaced, [name]);
  }
  assert.match(assemble("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6").stderr, /is not an Ettu network/);
  rmSync(folder, { recursive: true });
});
