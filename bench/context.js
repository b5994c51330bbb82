// What every benchmark is given: the command line, the outside data and a scratch folder.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { executable, root, run } from "../scripts/shell.js";
import { installRust } from "../scripts/toolchain.js";

/** Runs the default export of each module, or of those named on the command line. */
export async function runBenchmarks(folder, names, extras = {}) {
  run("cargo", ["build", "--release"], { env: installRust() });
  const program = executable(join(root, "target", "release"), "edgewise");
  const edgewise = (args) =>
    execFileSync(program, args.map(String), {
      encoding: "utf8",
      maxBuffer: 2 ** 29,
      stdio: ["ignore", "pipe", "pipe"],
    });
  const scratch = mkdtempSync(join(tmpdir(), "edgewise-"));
  const context = { edgewise, shared: join(root, "..", "shared", "data"), scratch, ...extras };
  try {
    for (const name of process.argv.length > 2 ? process.argv.slice(2) : names) {
      await (await import(`./${folder}/${name}.js`)).default(context);
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
