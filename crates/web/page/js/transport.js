// Carries requests to `ettu serve`. The static site has a file of its own in this one's place.

import { Refusal, Unreachable } from "./failures.js";

/**
 * Browsers have their own words for a lost connection, and none of them says what to do.
 * @template T
 * @param {Promise<T>} transfer
 * @param {AbortSignal} [signal]
 */
function arrival(transfer, signal) {
  return transfer.catch(() => {
    signal?.throwIfAborted();
    throw new Unreachable("Ettu does not answer. Start “ettu serve” again: this game is kept.");
  });
}

/** @type {(route: string, body: Blob, signal?: AbortSignal) => Promise<Response>} */
async function post(route, body, signal) {
  const response = await arrival(fetch(`api/${route}`, { method: "POST", body, signal }), signal);
  if (response.ok) return response;
  const sentence = await arrival(response.text(), signal);
  throw response.status < 500 ? new Refusal(sentence) : new Unreachable(sentence);
}

/** @type {(route: string, body: Blob) => Promise<string>} One JSON value. */
export async function ask(route, body) {
  return arrival((await post(route, body)).text());
}

/**
 * JSON values, as they are found. The server has every network, so it needs no word of the rules.
 * @type {(route: string, body: Blob, signal: AbortSignal, rules?: string) => AsyncIterable<string>}
 */
export async function* search(route, body, signal) {
  const response = await post(route, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await arrival(reader.read(), signal);
    if (done) break;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  if (unfinished) yield unfinished;
}

/** @type {(rules: string) => Promise<void>} */
export const ready = () => Promise.resolve();
