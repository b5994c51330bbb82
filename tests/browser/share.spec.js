// What is shared opens, and holds no sample's name or value.
import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { unzipSync } from "fflate";
import { button, expectAccessible, exported, learn, openTab, textFile } from "./helpers.js";
import { chain, learnChain, ODD_NAMES, openExample, picture, rowsOf, search, settled } from "./samples.js";

/** The text of every entry of a zip archive. */
const unzipped = (zip) => Buffer.concat(Object.values(unzipSync(zip))).toString();

test("no shared output holds a sample's name or value, unless asked to", async ({ page }) => {
  // Gaps, a repeated sample and an unmatched one give the account of preparation samples to speak of.
  const { header, rows } = chain();
  const join = (table) => table.map((row) => row.join("\t")).join("\n");
  const gapped = rows.map((row, sample) => (sample % 40 === 0 ? row.with(5, "NA") : row));
  const clinic = [...rows.slice(3), rows[5], ["PATIENT-9Q9999"]].map(([name], sample) => [
    name,
    (40 + sample * 0.1370371).toFixed(7),
    `NOTE-${sample}`,
  ]);
  await learnChain(
    page,
    textFile("genes.tsv", join([header, ...gapped])),
    textFile("clinic.tsv", join([["sample", "age", "remark"], ...clinic])),
  );
  await search(page, "gene8");
  await rowsOf(page, "neighbours").first().click();
  await expect(page.getByRole("img", { name: "Scatter plot" }).locator("circle").first()).toBeVisible();

  const values = [...rows.flatMap((row) => row.slice(3)), ...clinic.map(([, age]) => age)];
  const secrets = ["PATIENT", "1Q10", "NOTE-", ...values.map((value) => value.slice(0, -1))];
  const leaks = (text) => secrets.filter((secret) => text.includes(secret));
  const outputs = [
    "Export page",
    "Methods paragraph",
    "Figure (SVG)",
    "Edges (TSV)",
    "Nodes (TSV)",
    "Adjacency matrix",
    "GraphML",
    "SIF",
    "Cytoscape JSON",
  ];
  for (const name of outputs) expect(leaks((await exported(page, name)).toString()), name).toEqual([]);
  const hosted = unzipped(await exported(page, "Export for hosting"));
  expect(hosted).toContain("GENE8");
  expect(leaks(hosted)).toEqual([]);
  expect(leaks(unzipped(await exported(page, "Save project"))).length).toBeGreaterThan(rows.length);
});

test("an example's link holds no sample either", async ({ page }) => {
  await openExample(page, "Breast cancer subtypes");
  await button(page, "Export").click();
  await button(page, "Copy link").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const state = inflateSync(Buffer.from(link.split("state=")[1], "base64url")).toString();
  expect(state).toContain("Subtype");
  expect(state).not.toMatch(/TCGA-|Luminal/);

  await page.goto("about:blank");
  await page.goto(link.slice(0, -30));
  await expect(page.getByRole("alert")).toContainText("link is incomplete or damaged");
});

test("the exported page works from disk, alone", async ({ page, context }, testInfo) => {
  await learnChain(page);
  await button(page, "Set up").click();
  await page.getByLabel("Method", { exact: true }).selectOption("mgm");
  await learn(page);
  mkdirSync(testInfo.outputDir, { recursive: true });
  writeFileSync(testInfo.outputPath("network.html"), await exported(page, "Export page"));
  const viewer = await context.newPage();
  const requests = [];
  viewer.on("request", (request) => requests.push(request.url()));
  await viewer.goto(pathToFileURL(testInfo.outputPath("network.html")).href);
  await expect(viewer.getByText("holds no sample’s name or value")).toBeVisible();
  await search(viewer, "gene8");
  await button(viewer, "And theirs").click();
  await settled(viewer);
  await expect(picture(viewer)).toHaveAccessibleName(/of 3 nodes/);
  // A single fit measures no confidence.
  await expect(viewer.getByRole("columnheader")).toHaveText(["Neighbour", "Weight"]);
  await openTab(viewer, "Nodes");
  await expect(rowsOf(viewer, "nodes").locator("td:first-child")).toContainText(ODD_NAMES);
  await expectAccessible(viewer);
  expect(requests).toHaveLength(1);
});

test("?project= opens results from beside the app, and from nowhere else", async ({ page, browser, baseURL }) => {
  await learnChain(page);
  const body = await exported(page, "Export for hosting");
  const visitor = await browser.newPage({ baseURL, serviceWorkers: "block" });
  await visitor.route(`${baseURL}results.edgewise`, (route) => route.fulfill({ body }));
  await visitor.goto("./?project=results.edgewise");
  await search(visitor, "gene8");
  await rowsOf(visitor, "neighbours").first().click();
  await expect(visitor.getByText("chain.tsv is not loaded")).toBeVisible();

  // The same test server under its other name is another origin.
  await visitor.goto(`./?project=${baseURL.replace("localhost", "127.0.0.1")}results.edgewise`);
  await expect(visitor.getByRole("alert")).toContainText("only from the site that this page is on");
  await visitor.close();
});
