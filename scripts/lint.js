// `npm run lint`: formatters and linters on all code, and the type checker on the source.
import { BUILD_NAMES, buildEngine, cargoForBrowser } from "./engine.js";
import { installPackages } from "./packages.js";
import { run, runPackage } from "./shell.js";
import { installRust } from "./toolchain.js";

installPackages();
const env = installRust();
run("cargo", ["fmt", "--check"], { env });
run("cargo", ["clippy", "--all-targets", "--", "-D", "warnings"], { env });
for (const name of BUILD_NAMES) await cargoForBrowser(name, ["clippy", "--", "-D", "warnings"]);
runPackage("biome", ["ci", "--error-on-warnings"]);
// The page's types are generated with the engine.
await buildEngine();
for (const project of [".", "www/hosting/worker"]) runPackage("tsc", ["--project", project]);
