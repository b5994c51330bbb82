import { defineConfig } from "@playwright/test";
import { installChromium } from "./scripts/browser.js";

const port = Number(process.env.PORT ?? 4179);

export default defineConfig({
  testDir: "tests/browser",
  timeout: 180_000,
  expect: { timeout: 60_000 },
  workers: 1,
  // A test that needs its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    baseURL: `http://localhost:${port}/`,
    // Only the tests of hosting want the whole site stored for each new context.
    serviceWorkers: "block",
    viewport: { width: 1366, height: 820 },
    launchOptions: { executablePath: await installChromium() },
  },
  webServer: { command: `node scripts/serve.js --port ${port}`, port },
});
