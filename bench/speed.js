// `npm run bench`, or `npm run bench -- baselines scale` for some of the parts.
import { cpus } from "node:os";
import { buildSite } from "../scripts/site.js";
import { runBenchmarks } from "./context.js";

await buildSite();
const { startBrowser } = await import("./speed/browser.js");
const browser = await startBrowser();
console.log(`${cpus()[0].model}, ${cpus().length} cores; Chromium ${browser.version}\n`);
try {
  await runBenchmarks("speed", ["baselines", "startup", "features", "scale", "timeseries"], { browser });
} finally {
  await browser.close();
}
