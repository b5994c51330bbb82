// Finds or installs a Rust that can build threaded WebAssembly.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt, fail, run, say, tools, which } from "./shell.js";

export const TARGET = "wasm32-unknown-unknown";
// Pinned here and not in rust-toolchain.toml, which would break plain `cargo` where rustup is offline.
const CONDA_RUST = "1.96.0";

function sysrootIsComplete(sysroot) {
  return [TARGET, "src"].every((part) => existsSync(join(sysroot, "lib", "rustlib", part)));
}

function systemRustIsComplete() {
  return (
    which("rustc") && sysrootIsComplete(execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim())
  );
}

/** The environment in which `cargo` can build for the browser. */
export function installRust() {
  const prefix = join(tools, "rust");
  const condaEnvironment = { PATH: join(prefix, "bin") + delimiter + process.env.PATH };
  if (sysrootIsComplete(prefix)) return condaEnvironment;
  if (systemRustIsComplete()) return {};
  if (which("rustup")) {
    say(`adding ${TARGET} and rust-src with rustup`);
    if (attempt("rustup", ["target", "add", TARGET]) && attempt("rustup", ["component", "add", "rust-src"])) return {};
  }
  const conda = which("micromamba", "mamba", "conda");
  if (!conda) fail("install rustup (https://rustup.rs) or micromamba, then run this again.");
  say(`installing Rust ${CONDA_RUST} from conda-forge into .tools`);
  const packages = ["rust", "rust-src", `rust-std-${TARGET}`].map((name) => `${name}=${CONDA_RUST}`);
  run(conda, [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    ...packages,
  ]);
  return condaEnvironment;
}
