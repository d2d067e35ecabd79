// The board once more, at an address where a test can make its requests fail or wait, whatever the transport.

import { once } from "node:events";
import { createServer, request as forward } from "node:http";

/** Stands in for the page's transport, and fails or holds the requests whose route matches a stored pattern. */
const FAULTY_TRANSPORT = `
  import { Unreachable } from "./failures.js";
  import * as real from "./transport.js?real";
  export * from "./transport.js?real";
  const matches = (key, route) => new RegExp(localStorage.getItem(key) || "^$").test(route);
  async function gate(route) {
    while (matches("held", route)) await new Promise((resolve) => setTimeout(resolve, 10));
    if (matches("failing", route)) throw new Unreachable("Ettu does not answer.");
  }
  export async function ask(route, ...rest) {
    await gate(route);
    return real.ask(route, ...rest);
  }
  export async function* search(route, ...rest) {
    await gate(route);
    for await (const value of real.search(route, ...rest)) {
      yield value;
      await gate("more " + route);
    }
  }`;

export async function withFaults(url) {
  const board = new URL(url);
  const server = createServer((request, response) => {
    if (request.url.endsWith("/transport.js")) {
      response.writeHead(200, { "Content-Type": "text/javascript" }).end(FAULTY_TRANSPORT);
      return;
    }
    const { url: path, method, headers } = request;
    const onward = forward({ host: board.hostname, port: board.port, path, method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    onward.on("error", () => response.destroy());
    response.on("close", () => onward.destroy());
    request.pipe(onward);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${board.pathname}`, close };
}
