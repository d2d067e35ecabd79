// Starts a headless browser, and the board behind one of its transports.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

/** `$ETTU_BROWSER` is chromium or firefox. Its program is `$CHROMIUM` or `$FIREFOX`, or else the one on the path. */
export const BROWSER = process.env.ETTU_BROWSER ?? "chromium";
/** `$ETTU_TRANSPORT` is serve, for the binary `$ETTU`, or site, for the folder `$ETTU_SITE`. */
export const TRANSPORT = process.env.ETTU_TRANSPORT ?? "serve";

export function launch() {
  if (BROWSER === "firefox") {
    const extraPrefsFirefox = {
      "ui.prefersReducedMotion": 1,
      "media.volume_scale": "0.0",
      // Drawing without a GPU and keeping a history take most of its time.
      "layout.frame_rate": 10,
      "places.history.enabled": false,
      "browser.cache.disk.enable": false,
      "browser.sessionhistory.max_total_viewers": 0,
    };
    const executablePath = process.env.FIREFOX ?? which("firefox-esr");
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, networkEnabled: false });
  }
  assert.equal(BROWSER, "chromium");
  const args = ["--no-sandbox", "--disable-gpu", "--disable-quic", "--force-prefers-reduced-motion"];
  return puppeteer.launch({ executablePath: process.env.CHROMIUM ?? which("chromium"), args, networkEnabled: false });
}

export async function serve(port = 0) {
  if (TRANSPORT === "site") return (await import("../site/host.js")).host(process.env.ETTU_SITE ?? "target/site");
  assert.equal(TRANSPORT, "serve");
  assert.ok(process.env.ETTU, "set ETTU to the ettu binary");
  const server = spawn(process.env.ETTU, ["serve", "--port", port], { stdio: ["ignore", "pipe", "inherit"] });
  const kill = () => server.kill();
  process.on("exit", kill);
  const ended = once(server, "exit");
  const [url] = await once(createInterface(server.stdout), "line");
  const close = () => {
    process.off("exit", kill);
    kill();
    return ended;
  };
  return { url, close, signal: (name) => server.kill(name) };
}
