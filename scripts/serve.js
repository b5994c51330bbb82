#!/usr/bin/env node
// The package's command, and the last step of `npm start`: serves the built app.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { serve } from "./server.js";
import { fail, root } from "./shell.js";

const USUAL_PORT = 4173;
const site = join(root, "dist");

try {
  const { port } = parseArgs({ options: { port: { type: "string" } } }).values;
  const { url } = await (port ? serve(site, Number(port)) : serve(site, USUAL_PORT).catch(() => serve(site, 0)));
  console.log(`Edgewise is at ${url}`);
} catch (error) {
  fail(`${error.message}\nThe only option is --port N.`);
}
