// Gives each test a browser profile of its own.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, serve } from "./harness.js";
import { Tab } from "./tab.js";

const [browser, server] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), server.close()]));

/** Runs `body` with a function that opens a tab, and fails if any page throws. */
export function scenario(name, body, { skip, ...options } = {}) {
  test(name, { skip }, async () => {
    const context = await browser.createBrowserContext();
    const tabs = [];
    const open = async (address = "") => {
      tabs.push(await Tab.open(context, new URL(address, server.url).href, options));
      return tabs.at(-1);
    };
    try {
      await body(open);
    } finally {
      await context.close();
      assert.deepEqual(
        tabs.flatMap(({ errors }) => errors),
        [],
      );
    }
  });
}

export async function twoPeople(open, rules = "shatren", choices = {}) {
  const tab = await open();
  await tab.newGame({ rules, opponent: "person", ...choices });
  return tab;
}

export const link = (rules, fen) => `#rules=${rules}&fen=${fen.replaceAll(" ", "_")}`;
