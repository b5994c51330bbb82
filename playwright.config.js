import { defineConfig } from "@playwright/test";
import { installBrowser } from "./scripts/browser.js";

const port = Number(process.env.PORT ?? 4179);

export default defineConfig({
  testDir: "tests/browser",
  timeout: 180_000,
  expect: { timeout: 60_000 },
  workers: 1,
  reporter: "list",
  use: {
    baseURL: `http://localhost:${port}/`,
    viewport: { width: 1366, height: 820 },
    launchOptions: { executablePath: await installBrowser() },
  },
  webServer: { command: `npm exec --no -- vite preview --port ${port} --strictPort`, port },
});
