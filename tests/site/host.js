// A plain static host on the loopback address: one folder under a sub-path, with no special headers.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const BASE = "/some/where/";
// The module and the network go as unknown types, as they do on many hosts.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** `alter(name, bytes)` may delay a file, change it, or throw to make it missing. */
export async function host(folder, alter = (_name, bytes) => bytes) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(BASE.length) || "index.html";
    try {
      if (!pathname.startsWith(BASE)) throw new Error("outside the site");
      const bytes = await alter(name, await readFile(join(folder, name)));
      response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${BASE}`, close };
}
