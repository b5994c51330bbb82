// Builds the site into dist, installing what that needs.
import { buildEngine } from "./engine.js";
import { installPackages } from "./packages.js";
import { runPackage, say } from "./shell.js";

export async function buildSite(profile) {
  installPackages();
  await buildEngine(profile);
  say("building the site into dist");
  runPackage("vite", ["build", "--logLevel", "warn"]);
}
