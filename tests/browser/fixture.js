// Gives each test a browser profile of its own.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Tab } from "./harness.js";

const { browser, url, close } = await launch();
after(close);

/** Runs `body` with a function that opens a tab, and fails if any page throws. */
export function scenario(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const tabs = [];
    const open = async (address = "") => {
      tabs.push(await Tab.open(context, new URL(address, url).href));
      return tabs.at(-1);
    };
    try {
      await body(open);
      assert.deepEqual(
        tabs.flatMap(({ errors }) => errors),
        [],
      );
    } finally {
      await context.close();
    }
  });
}

export async function twoPeople(open, variant) {
  const tab = await open();
  await tab.page.selectOption("#opponent", "person");
  if (variant !== "shatren") await tab.choose(variant);
  return tab;
}
