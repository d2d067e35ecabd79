// Gives each test a browser that has never seen the board.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, serve } from "./harness.js";
import { Tab } from "./tab.js";

const [browser, server] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), server.close()]));

/** Tabs are costly to make, so they are wiped and used again: plain ones, and those whose requests can be made to fail. */
const spare = { plain: [], faulty: [] };

/** Runs `body` with a function that opens a tab, and fails if any page throws. */
export function scenario(name, body, { skip, viewport, faults = false } = {}) {
  test(name, { skip }, async () => {
    const pool = faults ? spare.faulty : spare.plain;
    const tabs = [];
    const open = async (address = "") => {
      tabs.push(pool.pop() ?? (await Tab.create(browser, faults)));
      return tabs.at(-1).visit(new URL(address, server.url).href, viewport);
    };
    try {
      await body(open);
    } finally {
      for (const tab of tabs) await tab.wipe(server.url);
      pool.push(...tabs);
      const errors = tabs.flatMap(({ errors }) => errors.splice(0));
      assert.deepEqual(errors, []);
    }
  });
}

export async function twoPeople(open, rules = "shatren", choices = {}) {
  const tab = await open();
  await tab.newGame({ rules, opponent: "person", ...choices });
  return tab;
}

export const link = (rules, fen) => `#rules=${rules}&fen=${fen.replaceAll(" ", "_")}`;
