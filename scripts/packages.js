// Installs the npm packages when the lock file has changed.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, say } from "./shell.js";

export function installPackages() {
  const wanted = readFileSync(join(root, "package-lock.json"), "utf8");
  const stamp = join(root, "node_modules", ".installed-lock.json");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  say("installing the npm packages into node_modules");
  run("npm", ["ci", "--include=dev", "--ignore-scripts"]);
  writeFileSync(stamp, wanted);
}
