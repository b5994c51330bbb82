// Serves a built site to this machine alone.
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { HEADERS } from "./headers.js";

/** Port 0 takes any free port. */
export async function serve(folder, port) {
  // In dev mode the folder is read on each request, so a rebuild needs no restart.
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://localhost:${server.address().port}/` };
}
