// Finds browsers for tests and benchmarks, or installs them into .tools.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, run, say, tools, which } from "./shell.js";

const launcherOf = (name) => join(tools, name, name);

const launcherScript = (name) => `#!/bin/sh
here=$(dirname "$0")
for folder in "$here"/usr/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu/pulseaudio "$here"/lib/*-linux-gnu; do
  export LD_LIBRARY_PATH="$folder\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
exec "$here/usr/lib/${name}/${name}" "$@"
`;

/** Unpacks a Debian browser and the libraries that the system lacks. It needs no root and changes nothing outside .tools. */
function unpackFromDebian(name) {
  if (!which("apt-get")) return;
  say(`installing ${name} into .tools`);
  const [state, unpacked] = [join(tools, "apt"), join(tools, name)];
  for (const folder of ["lists", "archives"]) mkdirSync(join(state, folder, "partial"), { recursive: true });
  const options = [`Dir::State::lists=${state}/lists`, `Dir::Cache=${state}`, "Debug::NoLocking=1"];
  const apt = (...args) => attempt("apt-get", ["-qq", ...options.flatMap((option) => ["-o", option]), ...args]);
  if (apt("update") && apt("install", "--download-only", "--no-install-recommends", name)) {
    for (const file of readdirSync(join(state, "archives")).filter((file) => file.endsWith(".deb"))) {
      run("dpkg", ["-x", join(state, "archives", file), unpacked]);
    }
  }
  rmSync(state, { recursive: true });
  if (existsSync(join(unpacked, "usr/lib", name, name))) {
    writeFileSync(launcherOf(name), launcherScript(name), { mode: 0o755 });
  }
}

/** The path of a Chromium: the one that CHROMIUM names, one on PATH, or our own. */
export async function installChromium() {
  process.env.PLAYWRIGHT_BROWSERS_PATH = join(tools, "playwright");
  const { chromium } = await import("@playwright/test");
  const find = () =>
    process.env.CHROMIUM ??
    which("chromium", "chromium-browser", "google-chrome") ??
    [launcherOf("chromium"), chromium.executablePath()].find(existsSync);
  if (!find()) unpackFromDebian("chromium");
  if (!find()) attempt("npm", ["exec", "--no", "--", "playwright", "install", "--no-shell", "chromium"]);
  return find() ?? fail("install Chromium or Chrome, or set CHROMIUM to its path, then run this again.");
}

/** The path of a Firefox, found in the same way, or nothing. */
export function installFirefox() {
  const find = () => process.env.FIREFOX ?? which("firefox-esr") ?? [launcherOf("firefox-esr")].find(existsSync);
  if (!find()) unpackFromDebian("firefox-esr");
  return find();
}
