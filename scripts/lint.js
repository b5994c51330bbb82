// `npm run lint`: formatters and linters on all code, and the type checker on the source.
import { buildEngine, cargoForBrowser } from "./engine.js";
import { installPackages } from "./packages.js";
import { run, runPackage } from "./shell.js";
import { installRust } from "./toolchain.js";

installPackages();
const env = installRust();
run("cargo", ["fmt", "--all", "--check"], { env });
run("cargo", ["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"], { env });
await cargoForBrowser(["clippy", "--", "-D", "warnings"], env);
runPackage("biome", ["ci", "--error-on-warnings"]);
// The page's types are generated with the engine.
await buildEngine();
for (const project of [".", "www/hosting/worker"]) runPackage("tsc", ["--project", project]);
