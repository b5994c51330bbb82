// The main journey in Firefox ESR, on a host that needs the service worker for threads.
import { expect } from "@playwright/test";
// Playwright drives only its own patched Firefox.
import { launch } from "puppeteer-core";
import { installFirefox } from "../../scripts/browser.js";
import { TABLE, test } from "./host.js";

test("Firefox goes from a file to its network, on threads", async ({ host }) => {
  const executablePath = installFirefox();
  test.skip(!executablePath, "needs Firefox: set FIREFOX to its path");
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1366, height: 820 } });
  try {
    const page = await browser.newPage();
    // The page reloads itself once, which ends whatever was being asked of it.
    const text = () => page.evaluate(() => document.body.textContent).catch(() => "");
    await page.goto(`${host.url}?threads=2`).catch(() => {});
    // A new profile can take longer to start its first service worker than a first visit waits, so this is the second.
    await expect.poll(text).toMatch(/\d threads?/);
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
    await page.goto("about:blank");
    await page.goto(`${host.url}?threads=2`);
    await expect.poll(text).toContain("2 threads");
    await (await page.$("input[type=file]")).uploadFile(TABLE);
    await expect.poll(text).toContain("300 samples");
    await page.locator("button::-p-text(Learn network)").click();
    await page.waitForSelector(".picture[data-settled=true] canvas");
    await page.locator("[role=tab]::-p-text(Edges)").click();
    await expect.poll(text).toMatch(/X\d+\s*Y\d+/);
    expect(await page.$$("[role=alert]")).toEqual([]);
  } finally {
    await browser.close();
  }
});
