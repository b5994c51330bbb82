// `npm run bench:accuracy`, or `npm run bench:accuracy -- mixed pimgm` for some of the experiments.
import { readdirSync } from "node:fs";
import { runBenchmarks } from "./context.js";

const files = readdirSync(new URL("accuracy", import.meta.url)).filter((name) => name.endsWith(".js"));
await runBenchmarks(
  "accuracy",
  files.map((name) => name.replace(".js", "")),
);
