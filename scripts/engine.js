// Builds the engine for the browser. Every compiler and linker flag is here.
import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { executable, root, runAsync, say } from "./shell.js";
import { installRust, TARGET } from "./toolchain.js";

const SHARED_MEMORY = [
  "--shared-memory",
  "--import-memory",
  `--max-memory=${2 ** 32}`,
  ...["__wasm_init_tls", "__tls_size", "__tls_align", "__tls_base", "__heap_base"].map((name) => `--export=${name}`),
];

// Less inlining and copying of loops take a tenth off the download, for a few percent of the speed.
const SMALLER_CODE = [
  "-Cllvm-args=-inline-threshold=60",
  "-Cllvm-args=-inlinehint-threshold=160",
  "-Cllvm-args=-unswitch-threshold=0",
  "-Cllvm-args=-unroll-runtime=false",
  "-Cllvm-args=-unroll-allow-partial=false",
];

const FLAGS = [
  "-Ctarget-feature=+simd128,+atomics,+bulk-memory",
  `--remap-path-prefix=${homedir()}=~`,
  ...SMALLER_CODE,
  ...SHARED_MEMORY.map((argument) => `-Clink-arg=${argument}`),
];

const BROWSER_FOLDER = join(root, "target", "browser");
const TOOL_FOLDER = join(root, "target", "bindgen");

/** Runs a cargo command on the browser's modules. */
export function cargoForBrowser([subcommand, ...rest], env) {
  // The standard library that ships has no atomics, so it is rebuilt.
  const target = ["--target", TARGET, "--target-dir", BROWSER_FOLDER, "-Zbuild-std=panic_abort,std"];
  return runAsync("cargo", [subcommand, "--examples", "--features", "browser", ...target, ...rest], {
    env: { ...env, RUSTC_BOOTSTRAP: "1", CARGO_ENCODED_RUSTFLAGS: FLAGS.join("\x1f") },
  });
}

function buildBindgen(env) {
  const tool = ["--package", "edgewise-bindgen", "--examples", "--profile", "tool", "--target-dir", TOOL_FOLDER];
  return runAsync("cargo", ["build", "--quiet", ...tool], { env });
}

async function bind(name, profile) {
  const compiled = join(BROWSER_FOLDER, TARGET, profile, "examples", `${name}.wasm`);
  const folder = join(root, "www", "engine", "wasm", name);
  const stamp = join(folder, `.${profile}`);
  const bindgen = executable(join(TOOL_FOLDER, "tool", "examples"), "bindgen");
  if (existsSync(stamp) && [compiled, bindgen].every((file) => statSync(stamp).mtimeMs > statSync(file).mtimeMs)) {
    return;
  }
  rmSync(folder, { recursive: true, force: true });
  // The quick profile keeps function names, for profilers.
  const options = profile === "quick" ? ["--keep-names"] : [];
  await runAsync(bindgen, [compiled, folder, ...options]);
  if (name === "files") rmSync(join(folder, "edgewise_bg.wasm"));
  // The thread pool's helper imports this folder as a package.
  writeFileSync(join(folder, "package.json"), '{ "type": "module", "main": "edgewise.js" }\n');
  writeFileSync(stamp, "");
}

export async function buildEngine(profile = "release") {
  const env = installRust();
  say("building the engine");
  await Promise.all([cargoForBrowser(["build", "--profile", profile], env), buildBindgen(env)]);
  await Promise.all(["engine", "files"].map((name) => bind(name, profile)));
}
