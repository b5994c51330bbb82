// Times the engine, and the whole app, in Chromium.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { build } from "vite";
import { installChromium } from "../../scripts/browser.js";
import { serve } from "../../scripts/server.js";
import { root, tools } from "../../scripts/shell.js";

class Session {
  constructor(page) {
    this.page = page;
  }

  /** Runs `work` in the page, where `engine` and `analysis` are global. Gives its seconds there, and its value. */
  async time(work, argument) {
    const timed = `(async () => {
      const start = performance.now();
      const value = await (${work})(${JSON.stringify(argument)});
      return { seconds: (performance.now() - start) / 1000, value };
    })()`;
    return this.page.evaluate(timed);
  }

  async load(files) {
    await this.page.locator("input").setInputFiles(files);
    return this.time(() => load());
  }

  change(settings) {
    return this.page.evaluate((settings) => void change(settings), settings);
  }

  prepare() {
    return this.time(async () => void (await engine.call("table_overview", [analysis])));
  }

  /** The value is the number of edges. */
  learn() {
    return this.time(async () => (await engine.call("learn", [analysis])).network.edges.length);
  }

  /** As the page does, up to the picture: without the check by halves that follows it on dense data. */
  learnRun() {
    return this.time(async () => {
      const { run } = await engine.call("learn_run", [1, analysis]);
      self.learned = { analysis, network: run.outcome.network, communities: run.communities };
      return run.outcome.network.edges.length;
    });
  }

  /** The seconds that the page says a run will take. */
  forecast() {
    return this.page.evaluate(() => forecast());
  }

  async peakMegabytes() {
    return Math.round((await this.page.evaluate(() => engine.peakMemoryBytes())) / 1e6);
  }
}

export async function startBrowser() {
  const outDir = join(tools, "bench-page");
  const options = { outDir, emptyOutDir: true };
  await build({
    configFile: false,
    root: join(root, "bench/speed/page"),
    logLevel: "error",
    worker: { format: "es" },
    build: options,
  });
  const [bare, app] = [await serve(outDir, 0), await serve(join(root, "dist"), 0)];
  const browser = await chromium.launch({ executablePath: await installChromium() });

  async function withPage(url, use) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 820 }, serviceWorkers: "block" });
    page.setDefaultTimeout(0);
    try {
      await page.goto(url);
      return await use(page);
    } finally {
      await page.close();
    }
  }

  return {
    version: browser.version(),
    withApp: (use) => withPage(app.url, use),
    withEngine: (threads, use) =>
      withPage(bare.url, async (page) => {
        const started = await page.evaluate((threads) => startEngine(threads), threads);
        if (started !== threads) throw new Error(`Only ${started} of ${threads} threads started.`);
        return use(new Session(page));
      }),
    async close() {
      await browser.close();
      for (const { server } of [bare, app]) server.close();
    },
  };
}
