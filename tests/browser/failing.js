// When the engine is out of reach, or the browser's storage fails.

import assert from "node:assert/strict";
import { scenario, twoPeople } from "./fixture.js";
import { serve, TRANSPORT } from "./harness.js";

scenario(
  "a request that fails during a reload loses nothing",
  async (open) => {
    const tab = await twoPeople(open);
    await tab.type("Kf3 e6");
    for (const route of ["rules", "position"]) {
      await tab.fail(route);
      await tab.page.reload();
      await tab.holds("#loading", /Ettu does not answer/);
    }
    await tab.fail();
    await tab.isUp();
    await tab.hasPlayed("Kf3 e6");
  },
  { faults: true },
);

scenario(
  "the board stays true while the engine is away, and Ettu answers when it is back",
  async (open) => {
    const tab = await open();
    await tab.fail("reply");
    await tab.type("a3");
    await tab.says(/Ettu does not answer/);
    await tab.fail();
    await tab.holds("#fen", / w \S+ - \d 2$/);
    await tab.reload();
    await tab.fail(".");
    await tab.keys("ArrowLeft");
    await tab.says(/Ettu does not answer/);
    await tab.drag("h2", "h3");
    await tab.hasPiece("h2", "P");
    await tab.fail();
    await tab.says(/^Green to move\.$/);
    await tab.exchange("h3");
  },
  { faults: true },
);

scenario(
  "a server that is stopped in mid-search and started again",
  async (open) => {
    let server = await serve();
    try {
      const tab = await open(`${server.url}#rules=shatren&moves=e3,e6`);
      await tab.has("#lines li");
      await server.close();
      await tab.says(/^Ettu does not answer\. Start “ettu serve” again/);
      await tab.keys("ArrowLeft");
      await tab.setFen("4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
      await tab.holds("#fen-error", /^Ettu does not answer/);
      server = await serve(new URL(server.url).port);
      await tab.says(/^Green to move\.$/);
      await tab.holds("#fen-error", /^$/);
      await tab.drag("d2", "d3");
      await tab.hasPlayed("e3 e6 d3");
      await tab.wipe();
    } finally {
      await server.close();
    }
  },
  { skip: TRANSPORT !== "serve" && "the site has no server" },
);

scenario("a full store is reported, and the game is saved once there is room", async (open) => {
  const tab = await twoPeople(open);
  await tab.page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await tab.type("Kf3");
  await tab.holds("#storage-trouble", /storage is full/);
  assert.ok(await tab.isInView("#storage"));
  await tab.press("Export…");
  assert.match(await tab.download("Export all as PGN"), /1\. Kf3/);
  await tab.press("Close");
  await tab.page.evaluate(() => {
    IDBObjectStore.prototype.put = window.put;
  });
  await tab.type("e6");
  await tab.has("#storage[hidden]");
  await (await open()).hasPlayed("Kf3 e6");
});

scenario("a browser that forbids storage still plays, and says that nothing is saved", async (open) => {
  const tab = await open();
  const { identifier } = await tab.page.evaluateOnNewDocument(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await tab.reload();
  await tab.page.removeScriptToEvaluateOnNewDocument(identifier);
  await tab.exchange("e3");
  await tab.holds("#storage-trouble", /not saved/);
});
