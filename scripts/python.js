// Installs networkx, the independent reader that the exports are checked with.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt, say, tools, which } from "./shell.js";

/** The environment in which `python3` finds it. Without Python and pip, that test is reported as skipped. */
export function installNetworkx() {
  const folder = join(tools, "python");
  if (which("python3") && !existsSync(join(folder, "networkx"))) {
    say("installing networkx into .tools");
    attempt("python3", ["-m", "pip", "install", "--quiet", "--target", folder, "networkx"]);
  }
  return { PYTHONPATH: folder };
}
