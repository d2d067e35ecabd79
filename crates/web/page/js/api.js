// The server's routes. It holds every rule and no game: each request says which position it means.

/** @import { Analysis, Line, MoveView, PositionView, RuleSet, Sheet, Verdict } from "./types.js" */

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  const content =
    body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${route}`, { method: "POST", signal, ...content }).catch(() => {
    throw new Error("Ettu does not answer. Start “ettu serve” again: this game is kept.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} route
 * @param {object} body
 */
async function ask(route, body) {
  return (await post(route, body)).json();
}

/**
 * Yields one JSON value a line, for as long as the search runs. Aborting stops the search.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
async function* search(route, body, signal) {
  const response = await post(route, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

/** @type {(rules?: string) => Promise<RuleSet>} */
export const ruleSet = (rules) => ask("rules", { rules });

/** @type {(line: Line) => Promise<PositionView>} */
export const position = (line) => ask("position", line);

/** @type {(line: Line, text: string) => Promise<PositionView & {last: MoveView}>} */
export const move = (line, text) => ask("move", { line, text });

/** @type {(line: Line) => Promise<Sheet>} */
export const sheet = (line) => ask("sheet", line);

/** @type {(rules: string, text: Blob, index: number) => Promise<{titles: string[], sheet?: Sheet, error?: string}>} */
export async function readPgn(rules, text, index) {
  // The server would refuse it too, but by hanging up, which tells the user nothing.
  if (text.size > 8 << 20) throw new Error("The board takes at most 8 MiB of PGN.");
  return ask(`pgn/read/${rules}/${index}`, text);
}

/** @type {(sheet: Sheet) => Promise<string>} */
export const writePgn = (sheet) => ask("pgn/write", sheet);

/** @type {(line: Line, level: number, signal: AbortSignal) => AsyncIterable<MoveView>} */
export const reply = (line, level, signal) => search("reply", { line, level }, signal);

/** @type {(line: Line, lines: number, signal: AbortSignal) => AsyncIterable<Analysis>} */
export const analyse = (line, lines, signal) => search("analyse", { line, lines }, signal);

/** @type {(line: Line, signal: AbortSignal) => AsyncIterable<Verdict>} From the last move to the first. */
export const review = (line, signal) => search("review", line, signal);
