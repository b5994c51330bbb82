// Normalising, the plot of samples, and edits that must outlive other edits.
import { expect, test } from "@playwright/test";
import { addFiles, button, expectAccessible, exported, learn, openTab, textFile } from "./helpers.js";

const range = (count) => Array.from({ length: count }, (_, index) => index);

/** From -1 to 1, and the same on every run. */
const wave = (row, column) => (Math.sin(row * 12.9898 + column * 78.233 + 1) * 43758.5453) % 1;

const csv = (name, header, rows) => textFile(name, [header, ...rows].map((cells) => cells.join(",")).join("\n"));

const SYMBOLS = ["ESR1_2099", "MYC_4609", "TP53_7157", "PGR_5241"];
const genes = () =>
  csv(
    "genes.csv",
    ["sample", ...SYMBOLS],
    range(60).map((row) => [
      `S${row}`,
      ...SYMBOLS.map((_, gene) => (gene + 1) * (wave(row, gene) + (gene < 2 ? 2 * wave(row, 9) : 0))),
    ]),
  );
const sheet = () =>
  csv(
    "sheet.csv",
    ["sample", "stage", "lane"],
    range(60).map((row) => [`S${row}`, row < 6 ? "" : ["I", "II", "III"][row % 3], row % 4 < 2 ? "left" : "right"]),
  );

const figure = (page, label) =>
  page.getByRole("region", { name: "Prepared table" }).locator("dl > div", { hasText: label }).locator("dd");

async function rename(page, from, to) {
  await openTab(page, "Variables");
  await page.getByRole("region", { name: "Prepared table" }).getByRole("button", { name: from }).click();
  await page.getByLabel("Name", { exact: true }).fill(to);
  await page.keyboard.press("Enter");
  await button(page, "Close").click();
}

test.beforeEach(({ page }) => page.goto("/"));

test("the plot shows samples before and after normalising, in any variable's colours", async ({ page }) => {
  const reads = (gene, row) =>
    Math.round(
      Math.exp(
        5 + 3 * wave(gene, 200) + wave(row, 300) + 0.4 * wave(gene, row) + (row % 4 < 2 ? 0.8 * wave(gene, 400) : 0),
      ),
    );
  const rows = range(250).map((gene) => [`KRT${gene}`, ...range(60).map((row) => reads(gene, row))]);
  await addFiles(page, csv("counts.csv", ["gene", ...range(60).map((row) => `S${row}`)], rows), sheet());
  await openTab(page, "Sample plot");
  await page.getByLabel("Colour by").selectOption({ label: "lane" });
  await expect(page.getByRole("list", { name: "Colours" })).toHaveText("leftright");
  const dots = page.getByRole("img", { name: /^After normalising: the samples/ }).locator("circle");
  await expect(dots).toHaveCount(60);
  await expect(dots.first()).toHaveText("S0: left");
  const places = await dots.evaluateAll((circles) => circles.map((circle) => circle.cx.baseVal.value));
  const middle = (Math.min(...places) + Math.max(...places)) / 2;
  expect(places.map((x) => x < middle === places[0] < middle)).toEqual(range(60).map((row) => row % 4 < 2));
  await expect(page.getByRole("img", { name: /^Before normalising/ })).toHaveCount(2);
  await expectAccessible(page);
  await page.getByLabel("Normalise").selectOption({ label: "Never" });
  await expect(page.getByRole("img", { name: /own levels/ })).toHaveCount(2);
});

test("samples can be filtered by a year, which stays out of the network", async ({ page }) => {
  const years = range(60).map((row) => [`S${row}`, 2001 + (row % 20)]);
  await addFiles(page, genes(), csv("years.csv", ["sample", "year_of_diagnosis"], years));
  await openTab(page, "Samples");
  await page.getByLabel("Filter samples by").selectOption({ label: "year_of_diagnosis" });
  await page.getByLabel("2001 (3)").uncheck();
  await expect(figure(page, "Samples")).toHaveText("57");
  await expect(figure(page, "Left out")).toHaveText("1");
});

test("a filter takes only the level that is unticked, and follows merges and retyping", async ({ page }) => {
  await addFiles(page, genes(), sheet());
  await openTab(page, "Samples");
  await page.getByLabel("Filter samples by").selectOption({ label: "stage" });
  await page.getByLabel("III (18)").uncheck();
  await expect(figure(page, "Samples")).toHaveText("42");
  await page.getByLabel("III (18)").check();
  await expect(figure(page, "Samples")).toHaveText("60");
  await page.getByLabel("No value (6)").uncheck();
  await expect(figure(page, "Samples")).toHaveText("54");

  await openTab(page, "Variables");
  await button(page, "stage").click();
  for (const level of ["II", "III"]) {
    await page.getByLabel(`New name of level ${level}`, { exact: true }).fill("late");
    await page.keyboard.press("Enter");
  }
  await button(page, "Close").click();
  await openTab(page, "Samples");
  await page.getByLabel("late (36)").uncheck();
  await expect(figure(page, "Samples")).toHaveText("18");

  await button(page, "Remove sheet.csv").click();
  await expect(figure(page, "Samples")).toHaveText("60");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await addFiles(page, sheet());
  await expect(figure(page, "Samples")).toHaveText("18");
});

test("genes are shown by symbol, and a required edge and a list outlive renaming", async ({ page }) => {
  await addFiles(page, genes(), sheet());
  await page.getByText("Require or forbid").click();
  await page.getByLabel("One variable", { exact: true }).fill("tp53");
  await page.getByLabel("The other").fill("lane");
  await button(page, "Require").click();
  await page.getByText("Paste a gene list").click();
  await page.getByLabel("Genes expected to be linked").fill("PGR MYC");
  await button(page, "Add as a prior").dblclick();
  await expect(page.getByLabel(/^Link each gene to, for/)).toHaveCount(1);
  await page.getByLabel(/^Link each gene to, for/).selectOption("lane");
  await rename(page, "lane", "Side");
  await rename(page, "Side", "Lane");
  await expect(page.getByLabel(/^Link each gene to, for/)).toHaveValue("Lane");
  await learn(page);
  const edges = `${await exported(page, "Edges (TSV)")}`;
  expect(edges).toMatch(/TP53_7157\tLane|Lane\tTP53_7157/);
  await openTab(page, "Edges");
  await expect(page.getByRole("cell", { name: "ESR1", exact: true }).first()).toBeVisible();
});

test("a prior's genes that were not chosen can be kept", async ({ page }) => {
  await addFiles(page, genes(), textFile("prior.tsv", "source\ttarget\nESR1\tMYC\nMYC\tTP53\nTP53\tPGR\nPGR\tAR\n"));
  await openTab(page, "Genes");
  await page.getByLabel("Choose genes").selectOption({ label: "By variance" });
  await page.getByLabel("Number of genes").fill("2");
  await page.keyboard.press("Enter");
  await expect(page.getByText("1 name did not match")).toBeVisible();
  await button(page, "Keep 2 genes too").click();
  await expect(figure(page, "Genes")).toHaveText("4");
});

test("names that are typed just before learning are used in that run", async ({ page }) => {
  await addFiles(page, genes());
  await openTab(page, "Genes");
  await page.getByLabel("List of genes").pressSequentially("ESR1 MYC");
  await learn(page);
  await openTab(page, "Nodes");
  await expect(page.getByRole("cell", { name: /^(ESR1|MYC|TP53|PGR)$/ })).toHaveText(["ESR1", "MYC"]);
});
