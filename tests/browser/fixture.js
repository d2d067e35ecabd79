// Gives each test a browser that has never seen the board.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { withFaults } from "./faults.js";
import { launch, serve } from "./harness.js";
import { Tab } from "./tab.js";

const [browser, server] = await Promise.all([launch(), serve()]);
const faulty = await withFaults(server.url);
after(() => Promise.all([browser.close(), faulty.close(), server.close()]));

/** Tabs are costly to make, so they are wiped and used again. */
const spare = [];

/** Runs `body` with a function that opens a tab, and fails if any page throws. */
export function scenario(name, body, { skip, viewport, faults = false } = {}) {
  test(name, { skip }, async () => {
    const tabs = [];
    const open = async (address = "") => {
      tabs.push(spare.pop() ?? (await Tab.create(browser)));
      return tabs.at(-1).visit(new URL(address, (faults ? faulty : server).url).href, viewport);
    };
    try {
      await body(open);
    } finally {
      const left = tabs.filter(({ page }) => !page.isClosed());
      // All leave first, since a tab that is still on the board would take over a game and store it again.
      for (const tab of left) await tab.leave();
      for (const tab of left) await tab.wipe();
      spare.push(...left);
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
