// The service worker, which keeps the site for use without a connection.
// `make site` puts FILES and VERSION before this text, so a new release is a new worker.

/** @type {ServiceWorkerGlobalScope & {FILES: string[], VERSION: string}} */
const scope = /** @type {any} */ (self);

// Caches belong to the origin, which other sites may share.
const PREFIX = `ettu ${scope.registration.scope} `;
const CACHE = PREFIX + scope.VERSION;

/** Kept only for someone who has needed it, and then in every later release too. */
const ON_DEMAND = "./shatranj.nnue";

async function keep() {
  const [cache, isWanted] = [await caches.open(CACHE), await caches.match(ON_DEMAND)];
  const files = ["./", ...scope.FILES.filter((file) => isWanted || file !== ON_DEMAND)];
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

/** @param {{address: string, file: Uint8Array<ArrayBuffer>}} network */
async function add({ address, file }) {
  await (await caches.open(CACHE)).put(address, new Response(file));
}

// A new release takes over when the last tab of the old one has closed, so no page ever mixes the two.
async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect index.html, and a browser opens no page from a response that says so.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(keep()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("message", (event) => event.waitUntil(add(event.data)));
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
