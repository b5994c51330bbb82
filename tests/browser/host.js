// A plain static host for the built site, under a sub-path, which tests can watch and break.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { ISOLATION } from "../../scripts/headers.js";
import { addFiles, exported, learn } from "./helpers.js";

const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));
const SUB_PATH = "/course/week-3/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

export const TABLE = fileURLToPath(new URL("../fixtures/mgm/medium_40x300.csv", import.meta.url));

export const builtFile = (name) => (existsSync(DIST + name) ? readFileSync(DIST + name) : undefined);

class Host {
  headers = {};
  requests = [];
  isDown = false;
  /** The contents of a file, or nothing for a 404. */
  file = builtFile;

  async start() {
    this.server = createServer((request, response) => this.respond(request, response));
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://localhost:${this.server.address().port}`;
    this.url = this.origin + SUB_PATH;
    return this;
  }

  respond(request, response) {
    this.requests.push(request);
    if (this.isDown) return request.destroy();
    const { pathname } = new URL(request.url, this.origin);
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const body = pathname.startsWith(SUB_PATH) ? this.file(name) : undefined;
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type, "Cache-Control": "no-store", ...this.headers });
    response.end(body);
  }

  isolate() {
    this.headers = ISOLATION;
  }

  /** Runs `script` at the start of the engine's worker. */
  beforeEngine(script) {
    this.file = (name) => (name.startsWith("assets/worker-") ? `(${script})();${builtFile(name)}` : builtFile(name));
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }
}

async function provideHost({ browserName: _ }, use) {
  const host = await new Host().start();
  await use(host);
  host.stop();
}

export const test = base.extend({ host: provideHost, otherHost: provideHost });

export const expectThreads = (page, count) =>
  expect(page.getByText(count === 1 ? "1 thread" : `${count} threads`, { exact: true })).toBeVisible();

export async function edgeTable(page) {
  return (await exported(page, "Edges (TSV)")).toString();
}

/** The main journey, from a file to its edge table. */
export async function learnTable(page) {
  await addFiles(page, TABLE);
  await learn(page);
  const edges = await edgeTable(page);
  expect(edges.split("\n").length).toBeGreaterThan(30);
  return edges;
}
