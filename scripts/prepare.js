// Builds what the package ships: the site, and the engine as a module. npm runs it for `npm pack` and for git URLs.
import { cpSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, runPackage, say } from "./shell.js";
import { buildSite } from "./site.js";

const { npm_command: command, INIT_CWD: calledFrom = "." } = process.env;
// npm also runs it after installing this project's own packages, where nothing is being shipped.
if (!(["install", "ci"].includes(command) && resolve(calledFrom) === resolve(root))) {
  await buildSite();
  say("building the module into lib");
  rmSync(join(root, "lib"), { recursive: true, force: true });
  runPackage("tsc", ["--project", "www/engine/tsconfig.module.json"]);
  cpSync(join(root, "www/engine/wasm"), join(root, "lib/engine/wasm"), { recursive: true });
}
