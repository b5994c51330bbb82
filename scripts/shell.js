// Running other programs from the project's scripts.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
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

/** Output goes to standard error, which keeps ours clean. npm is a batch file on Windows, which needs a shell. */
function settingsOf(program, { env, ...options } = {}) {
  const shell = isWindows && program === "npm";
  return { cwd: root, stdio: ["ignore", 2, 2], shell, env: { ...process.env, ...env }, ...options };
}

const failed = (program, args) => fail(`${program} ${args.join(" ")} failed.`);

/** Whether the program succeeded. */
export function attempt(program, args, options) {
  return spawnSync(program, args, settingsOf(program, options)).status === 0;
}

export function run(program, args, options) {
  if (!attempt(program, args, options)) failed(program, args);
}

/** `run`, beside other work. */
export async function runAsync(program, args, options) {
  const [status] = await once(spawn(program, args, settingsOf(program, options)), "close");
  if (status !== 0) failed(program, args);
}

/** Runs a program of an installed npm package. */
export function runPackage(program, args, options) {
  run("npm", ["exec", "--no", "--", program, ...args], { stdio: ["ignore", 1, 2], ...options });
}
