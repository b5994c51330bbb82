// Finds Chromium for tests and benchmarks, or installs one into .tools.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, run, say, tools, which } from "./shell.js";

const unpacked = join(tools, "chromium");
const launcher = join(unpacked, "chromium");
const LAUNCHER = `#!/bin/sh
here=$(dirname "$0")
for folder in "$here"/usr/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu/pulseaudio "$here"/lib/*-linux-gnu; do
  export LD_LIBRARY_PATH="$folder\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
exec "$here/usr/lib/chromium/chromium" "$@"
`;

/** Unpacks Debian's Chromium and the libraries that the system lacks. It needs no root and changes nothing outside .tools. */
function unpackFromDebian() {
  const state = join(tools, "apt");
  for (const folder of ["lists", "archives"]) mkdirSync(join(state, folder, "partial"), { recursive: true });
  const options = [`Dir::State::lists=${state}/lists`, `Dir::Cache=${state}`, "Debug::NoLocking=1"];
  const apt = (...args) => attempt("apt-get", ["-qq", ...options.flatMap((option) => ["-o", option]), ...args]);
  if (apt("update") && apt("install", "--download-only", "--no-install-recommends", "chromium")) {
    for (const file of readdirSync(join(state, "archives")).filter((name) => name.endsWith(".deb"))) {
      run("dpkg", ["-x", join(state, "archives", file), unpacked]);
    }
  }
  rmSync(state, { recursive: true });
  if (existsSync(join(unpacked, "usr/lib/chromium/chromium"))) writeFileSync(launcher, LAUNCHER, { mode: 0o755 });
}

/** The path of a Chromium: the one that CHROMIUM names, one on PATH, or our own. */
export async function installBrowser() {
  process.env.PLAYWRIGHT_BROWSERS_PATH = join(tools, "playwright");
  const { chromium } = await import("@playwright/test");
  const find = () =>
    process.env.CHROMIUM ??
    which("chromium", "chromium-browser", "google-chrome") ??
    [launcher, chromium.executablePath()].find(existsSync);
  if (!find()) say("installing Chromium into .tools");
  if (!find() && which("apt-get")) unpackFromDebian();
  if (!find()) attempt("npm", ["exec", "--no", "--", "playwright", "install", "--no-shell", "chromium"]);
  return find() ?? fail("install Chromium or Chrome, or set CHROMIUM to its path, then run this again.");
}
