// The built site on hosts with and without the isolation headers, offline, and across an update.
import { expect } from "@playwright/test";
import { addFiles, button, learn } from "./helpers.js";
import { builtFile, expectThreads, learnTable, TABLE, test } from "./host.js";

test.use({ serviceWorkers: "allow" });

const storedVersions = (page) =>
  page.evaluate(async () => {
    const sizes = (await caches.keys()).map(async (name) => (await (await caches.open(name)).keys()).length);
    return (await Promise.all(sizes)).filter((size) => size > 0).length;
  });

function countLoads(page) {
  const loads = { count: 0 };
  page.on("request", (request) => {
    loads.count += Number(request.isNavigationRequest());
  });
  return loads;
}

test("a host that sends the headers gives threads with no reload", async ({ page, host }) => {
  host.isolate();
  const loads = countLoads(page);
  await page.goto(`${host.url}?threads=2`);
  await expectThreads(page, 2);
  await learnTable(page);
  expect(loads.count).toBe(1);
});

test("a plain host gives threads after one reload, and then works offline", async ({ page, host, context }) => {
  const loads = countLoads(page);
  await page.goto(`${host.url}?threads=2`, { waitUntil: "commit" });
  await expectThreads(page, 2);
  const online = await learnTable(page);
  expect(loads.count).toBe(2);

  await expect.poll(() => storedVersions(page)).toBe(1);
  host.isDown = true;
  const offline = await context.newPage();
  await offline.goto(`${host.url}?threads=2`);
  await expectThreads(offline, 2);
  expect(await learnTable(offline)).toBe(online);
});

test("a service worker that comes late reloads nothing", async ({ page, host }) => {
  const { respond } = host;
  let release;
  host.respond = (request, response) => {
    if (request.url.endsWith("service-worker.js") && !release) release = () => respond.call(host, request, response);
    else respond.call(host, request, response);
  };
  const loads = countLoads(page);
  await page.goto(host.url);
  await addFiles(page, TABLE);
  release();
  await expect.poll(() => storedVersions(page)).toBe(1);
  await learn(page);
  await expectThreads(page, 1);
  expect(loads.count).toBe(1);
});

test("without service workers the page runs on one thread, and says so", async ({ page, host }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  const loads = countLoads(page);
  await page.goto(host.url);
  await expectThreads(page, 1);
  await learnTable(page);
  expect(loads.count).toBe(1);
});

test("in another site's frame the page runs on one thread, and says so", async ({ page, host, otherHost }) => {
  otherHost.file = () => `<iframe src="${host.url}" width="1300" height="780"></iframe>`;
  await page.goto(otherHost.url.replace("localhost", "127.0.0.1"));
  const frame = page.frameLocator("iframe");
  await expectThreads(frame, 1);
  await addFiles(frame, TABLE);
  await button(frame, "Learn network").click();
  await expect(frame.getByRole("tab", { name: "Edges" })).toBeVisible();
});

test("an update never mixes old and new files", async ({ page, host, context }) => {
  await page.goto(host.url, { waitUntil: "commit" });
  await expect(page.locator("main")).toBeVisible();
  await expect.poll(() => storedVersions(page)).toBe(1);

  // The next version: every asset under a new name, and the old ones gone.
  const renamed = (text) => text.replace(/(-[\w-]{8})\.(js|css|wasm|bin|svg|txt|tsv)\b/g, "$1-v2.$2");
  const next = (name) => {
    const body =
      name.startsWith("assets/") && !name.includes("-v2.") ? undefined : builtFile(name.replace("-v2.", "."));
    const isText = body && /\.(js|html)$/.test(name);
    return isText ? renamed(body.toString()).replace('"version":"', '"version":"v2') : body;
  };
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (registration.installing || registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
    });
  const versionsOfNewTab = async () => {
    const tab = await context.newPage();
    await tab.goto(host.url);
    await expect(tab.getByText(/^\d+ threads?$/)).toBeVisible();
    const files = await tab.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    await tab.close();
    return [
      ...new Set(files.filter((name) => name.includes("/assets/")).map((name) => (name.includes("-v2.") ? 2 : 1))),
    ];
  };

  host.file = (name) => (name.endsWith(".wasm") ? undefined : next(name));
  await update();
  expect(await versionsOfNewTab(), "half of an upload changes nothing").toEqual([1]);

  host.file = next;
  await update();
  expect(await versionsOfNewTab()).toEqual([2]);
  await learnTable(page);

  await page.reload();
  await expect.poll(() => storedVersions(page)).toBe(1);
});

test("a browser without what the app needs is told so", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("Safari 16.4");
});
