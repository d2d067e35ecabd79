// The service worker, which keeps the whole site for use without a connection.
// `make site` puts FILES and VERSION before this text, so a new release is a new worker.

/** @type {ServiceWorkerGlobalScope & {FILES: string[], VERSION: string}} */
const scope = /** @type {any} */ (self);

// Caches belong to the origin, which other sites may share.
const PREFIX = `ettu ${scope.registration.scope} `;
const CACHE = PREFIX + scope.VERSION;

async function keep() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...scope.FILES].map((file) => new Request(file, { cache: "no-cache" })));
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
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
