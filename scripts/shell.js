// Running other programs from the project's scripts.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const tools = join(root, ".tools");

const isWindows = process.platform === "win32";

export function say(message) {
  console.error(`edgewise: ${message}`);
}

export function fail(message) {
  say(message);
  process.exit(1);
}

export function executable(folder, name) {
  return join(folder, isWindows ? `${name}.exe` : name);
}

/** The full path of the first of `names` that is on PATH. */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => executable(folder, name))).find(existsSync);
}

/** Whether the program succeeded. Its output goes to standard error, which keeps ours clean. */
export function attempt(program, args, { env, ...options } = {}) {
  // npm is a batch file on Windows, which only a shell can start.
  const shell = isWindows && program === "npm";
  const settings = { cwd: root, stdio: ["ignore", 2, 2], shell, env: { ...process.env, ...env }, ...options };
  return spawnSync(program, args, settings).status === 0;
}

export function run(program, args, options) {
  if (!attempt(program, args, options)) fail(`${program} ${args.join(" ")} failed.`);
}

/** Runs a program of an installed npm package. */
export function runPackage(program, args, options) {
  run("npm", ["exec", "--no", "--", program, ...args], { stdio: ["ignore", 1, 2], ...options });
}
