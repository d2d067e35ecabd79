// A game in play has one tab and one clock.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { scenario, twoPeople } from "./fixture.js";
import { serve, TRANSPORT } from "./harness.js";
import { eventually } from "./tab.js";

const TIMED = { timed: "yes", minutes: 10, increment: 0 };

async function seconds(tab, edge) {
  const [minutes, rest] = (await tab.holds(`#clock-${edge}`, /^\d+:\d/)).split(":").map(Number);
  return 60 * minutes + rest;
}

const runsDownTo = (tab, edge, most) => eventually(async () => assert.ok((await seconds(tab, edge)) <= most));

scenario("a second tab follows a timed game and takes it over, and the first one's clock is gone", async (open) => {
  const first = await twoPeople(open, "shatren", TIMED);
  await first.type("e3");
  const second = await open();
  await second.holds("#elsewhere-text", /in play in another tab/);
  await runsDownTo(second, "top", 597);
  await second.enter("e6");
  await second.says(/Take it over/);
  await second.press("Take over");
  await second.has("#clock-top.running");
  assert.ok((await seconds(second, "top")) <= 597);
  await second.type("e6 d3");
  await first.hasPlayed("e3 e6 d3");
  await first.has("body:not(:has(.clock.running)) #elsewhere:not([hidden])");

  await second.reload();
  await second.type("d6");
  await first.hasPlayed("e3 e6 d3 d6");
  await second.close();
  await first.page.bringToFront();
  await first.says(/^The clock is stopped/);
  assert.equal((await first.library()).length, 1);
});

scenario("another tab renames a game without splitting it, and sees Ettu answer once", async (open) => {
  const first = await open();
  await first.exchange("a3");
  const second = await open();
  await second.library();
  await second.press("Rename");
  await second.fill("#games input", "Sunday");
  await second.keys("Enter");
  await first.holds("#moves", /^Sunday/);
  await first.page.bringToFront();
  await first.exchange("h3");
  await second.hasPlayed((await first.played()).join(" "));
  assert.match((await first.library()).join("\n"), /^SundayShatren · 2 moves[^\n]*$/);
});

scenario("two tabs analyse one game in turn, and each keeps its own game over a reload", async (open) => {
  const first = await open("#rules=shatren&moves=e3");
  await first.library();
  await first.press("Close");
  const second = await open();
  await second.type("e6");
  await first.hasPlayed("e3 e6");
  await first.page.bringToFront();
  await first.type("d3");
  await second.hasPlayed("e3 e6 d3");
  await first.paste("1. a3");
  for (const tab of [first, second]) await tab.reload();
  await first.hasPlayed("a3");
  await second.hasPlayed("e3 e6 d3");
});

scenario("nothing gives a turn's time back, and the clock waits behind a dialog", async (open) => {
  const tab = await twoPeople(open, "shatren", TIMED);
  await tab.type("e3");
  await runsDownTo(tab, "top", 595);
  for (const [first, sign, second] of [
    ["Resign", /resigned/, "Undo"],
    ["Resign", /resigned/, "Take back"],
    ["Undo", /^Undone/, "Redo"],
  ]) {
    await tab.press(first);
    await tab.says(sign);
    await tab.press(second);
    await tab.has("#clock-top.running");
    await tab.hasPlayed("e3");
    assert.ok((await seconds(tab, "top")) <= 598, `${first} and ${second}`);
  }
  for (const [opener, closer] of [
    ["Games", "Close"],
    ["New game", "Cancel"],
  ]) {
    await tab.press(opener);
    await tab.has("body:has(:modal) #clock-top:not(.running)");
    await tab.press(closer);
    await tab.has("#clock-top.running");
  }
  const left = (await seconds(tab, "top")) - 3;
  await runsDownTo(tab, "top", left);
  await tab.close();
  const next = await open();
  await next.says(/^The clock is stopped/);
  // A slow answer of the engine's gives back the time since the one before.
  assert.ok((await seconds(next, "top")) <= left + 2);
});

for (const [fault, side, edge] of [
  ["stopped", "the user's", "bottom"],
  ["suspended", "Ettu's", "top"],
]) {
  scenario(
    `a server that is ${fault} on ${side} turn is reported, and no flag falls`,
    async (open) => {
      let server = await serve();
      try {
        const tab = await open(server.url);
        await tab.newGame({ level: 0, timed: "yes", minutes: 0.15, increment: 0 });
        if (fault === "suspended") await tab.page.evaluate(holdFirstReply);
        await (fault === "stopped" ? tab.exchange("a3") : tab.type("a3"));
        await tab.has(`#clock-${edge}.running`);
        await (fault === "stopped" ? server.close() : server.signal("SIGSTOP"));
        await tab.page.evaluate(() => window.sendReply?.());
        await tab.says(/^Ettu does not answer\..* The clock waits\.$/);
        const left = await seconds(tab, edge);
        await sleep(1000 * left + 500);
        assert.equal(await seconds(tab, edge), left);
        if (fault === "stopped") server = await serve(new URL(server.url).port);
        else server.signal("SIGCONT");
        await tab.has("#clock-bottom.running");
        await tab.press("Analyse");
        assert.equal((await tab.played()).length, 2);
        await tab.holds("#pgn", /\*\s*$/);
        await tab.wipe();
      } finally {
        server.signal("SIGCONT");
        await server.close();
      }
    },
    { skip: TRANSPORT !== "serve" && "the site has no server" },
  );
}

/** Runs in the page: keeps Ettu on the move until `sendReply` is called. */
function holdFirstReply() {
  const [send, held] = [window.fetch, new Promise((resolve) => (window.sendReply = resolve))];
  window.fetch = (url, options) => (url.endsWith("reply") ? held : Promise.resolve()).then(() => send(url, options));
}

scenario("a link that ends in a repetition is no draw once it is played on", async (open) => {
  const tab = await open("#rules=chess&moves=Nf3,Nf6,Ng1,Ng8,Nf3,Nf6,Ng1,Ng8");
  await tab.holds("#pgn", /Ng8 1\/2-1\/2/);
  await tab.type("e4");
  await tab.says(/^Black to move\.$/);
  await tab.holds("#pgn", /\[Result "\*"\].*5\. e4 \*/);
});
