// No request leaves the origin or carries anything of the user's.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { addFiles, button, exported, learn, textFile } from "./helpers.js";
import { builtFile, TABLE, test } from "./host.js";

test.use({ serviceWorkers: "allow" });

test("whole analyses ask only for the app's own files", async ({ page, host, context }) => {
  const requests = [];
  const violations = [];
  context.on("request", (request) => requests.push(request.url()));
  page.on("websocket", (socket) => requests.push(socket.url()));
  page.on(
    "console",
    (message) => message.text().includes("Content Security Policy") && violations.push(message.text()),
  );
  await page.goto(host.url, { waitUntil: "commit" });

  // The alias makes the page fetch the table of gene identifiers.
  const table = readFileSync(TABLE, "utf8").replace("X1,X2,", "ERBB2,ESR1,");
  await addFiles(page, textFile("cohort.csv", table), textFile("prior.tsv", "source\ttarget\nNEU\tESR1\nX3\tX4\n"));
  await learn(page);
  for (const tab of await page.getByRole("tab").all()) if (await tab.isVisible()) await tab.click();
  await exported(page, "Edges (TSV)");

  const series = await context.newPage();
  await series.goto(host.url);
  const rows = Array.from({ length: 60 }, (_, time) =>
    [time, ...[3, 5, 7, 11].map((k) => 2 + Math.sin(time / k))].join(),
  );
  await addFiles(series, textFile("course.csv", ["Time,A,B,C,D", ...rows].join("\n")));
  await learn(series);
  await expect(button(series, "Export")).toBeEnabled();

  expect(violations).toEqual([]);
  expect(requests.filter((url) => !url.replace(/^blob:/, "").startsWith(host.origin))).toEqual([]);
  expect(host.requests.length).toBeGreaterThan(20);
  for (const { method, url, headers } of host.requests) {
    // A bare GET for a file of the build has no room for data.
    const name = (host.origin + url).slice(host.url.length) || "index.html";
    expect([method, builtFile(name) !== undefined, headers.cookie], url).toEqual(["GET", true, undefined]);
  }
});

test("the policy stops the page and the engine's worker from reaching another origin", async ({
  page,
  host,
  otherHost,
}) => {
  otherHost.headers = { "Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin" };
  await page.goto(host.url, { waitUntil: "commit" });
  await expect(page.getByText(/^\d+ threads?$/)).toBeVisible();
  const reach = (url) =>
    fetch(url).then(
      () => "reached",
      () => "stopped",
    );
  const worker = page.workers().find((worker) => worker.url().includes("/worker-"));
  expect([await page.evaluate(reach, otherHost.url), await worker.evaluate(reach, otherHost.url)]).toEqual([
    "stopped",
    "stopped",
  ]);
  expect(otherHost.requests).toEqual([]);
});

test("a project cannot be opened from another origin", async ({ page, host, otherHost }) => {
  host.isolate();
  for (const address of [`${otherHost.url}p.edgewise`, `${otherHost.url.replace("http:", "")}p.edgewise`]) {
    await page.goto(`${host.url}?project=${encodeURIComponent(address)}`);
    await expect(page.getByRole("alert")).toContainText("only from the site that this page is on");
  }
  expect(otherHost.requests).toEqual([]);
});
