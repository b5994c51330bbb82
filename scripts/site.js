// Builds the site into dist, installing what that needs.
import { buildEngine } from "./engine.js";
import { installPackages } from "./packages.js";
import { runPackage, say } from "./shell.js";

export function buildSite(engineOptions) {
  installPackages();
  buildEngine(engineOptions);
  say("building the site into dist");
  runPackage("vite", ["build", "--logLevel", "warn"]);
}
