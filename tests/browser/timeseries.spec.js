import { expect, test } from "@playwright/test";
import {
  addFiles,
  button,
  downloaded,
  expectAccessible,
  learn,
  needsShared,
  openTab,
  shared,
  textFile,
} from "./helpers.js";
import { search, uniforms } from "./samples.js";

/** Six series in which A activates B and B represses <C>, beside two genes of noise. */
function circuit() {
  const random = uniforms(7);
  const rows = ["Series\tTime\tA\tB\t<C>\tD\tE"];
  for (let series = 1; series <= 6; series++) {
    let [a, b, c] = [random(), random(), random()];
    for (let time = 0; time < 20; time++) {
      rows.push([`run${series}`, time, a, b, c, random(), random()].join("\t"));
      [a, b, c] = [random(), 0.8 * a + 0.2 * random(), 0.8 * (1 - b) + 0.2 * random()];
    }
  }
  return textFile("circuit.tsv", rows.join("\n"));
}

const truth = textFile("gold-standard.tsv", "regulator\ttarget\nA\tB\nB\t<C>\nD\tE\n");
const figure = (page, label) =>
  page.locator(".stats > div", { has: page.getByText(label, { exact: true }) }).locator("dd");
const chooseMethod = (page, label) => page.getByLabel("Method", { exact: true }).selectOption({ label });

test.beforeEach(({ page }) => page.goto("./"));

test("a time series is shown, learned, explained and scored", async ({ page }) => {
  await addFiles(page, circuit(), truth);
  await expect(page.getByRole("list", { name: "Series" }).getByRole("button")).toHaveCount(6);
  await expect(page.getByRole("img", { name: "<C> over time" }).locator("svg")).toBeVisible();
  await expectAccessible(page);
  await learn(page);

  await search(page, "<C>");
  await expect(page.getByRole("img", { name: "The fitted response of <C> to B" }).locator("svg")).toBeVisible();
  await openTab(page, "Edges");
  await page.getByRole("row").filter({ hasText: "<C>" }).first().click();
  await openTab(page, "Details");
  await expect(page.getByText("<C> follows B one step later.")).toBeVisible();
  await expect(page.getByRole("img", { name: "B over time" }).locator("svg")).toBeVisible();

  await openTab(page, "Time slices");
  const svg = await downloaded(page, () => button(page, "Download as SVG").click());
  expect(String(svg)).toContain("B to &lt;C&gt;, lag 1");

  await openTab(page, "Accuracy");
  await expect(figure(page, "True arcs")).toHaveText("2");
  await expect(figure(page, "Missed")).toHaveText("1");
  await button(page, "Run every method").click();
  await expect(page.getByRole("table", { name: "Arcs of each method" }).getByRole("row")).toHaveCount(9);
  await expectAccessible(page);
});

test("K2 previews its levels, and can be stepped through", async ({ page }) => {
  await addFiles(page, circuit());
  await chooseMethod(page, "K2");
  await expect(page.getByRole("img", { name: "A over time, cut into levels" }).locator("svg")).toBeVisible();
  await learn(page);
  await search(page, "B");
  await expect(page.getByRole("region", { name: "Probabilities of B" })).toContainText("before");
  await expectAccessible(page);

  await openTab(page, "Search steps");
  const networkScore = async () => Number((await figure(page, "BIC of the network").textContent()).replace("−", "-"));
  const first = await networkScore();
  await button(page, "Next step").click();
  await expect.poll(networkScore).toBeGreaterThan(first);
  await page.getByLabel("Follow one gene").fill("b");
  await expect(page.getByText("B takes the parent A, one step before.")).toBeVisible();
  await expectAccessible(page);

  await openTab(page, "Time slices");
  await expect(page.getByRole("region", { name: "Initial network" }).first()).toContainText("6 cases");
});

test("a prior source is weighed, and a reference added after the run scores it", async ({ page }) => {
  await addFiles(page, circuit(), textFile("prior.sif", "A\tactivates\tB\nB\trepresses\t<C>\n"));
  await learn(page);
  await openTab(page, "Sources");
  await expect(page.getByRole("row").filter({ hasText: "prior" })).toContainText("×");
  await addFiles(page, truth);
  await button(page, "Results").click();
  await openTab(page, "Accuracy");
  await expect(figure(page, "True arcs")).toHaveText("2");
});

test("faults in the series or the regulators are named", async ({ page }) => {
  await addFiles(page, circuit());
  await page.getByLabel("Regulators").fill("nobody");
  await page.getByLabel("Regulators").blur();
  await expect(page.getByRole("alert")).toContainText("regulator list shares no name");
  await addFiles(page, textFile("circuit.tsv", "Series\tTime\tA\tB\n1\t0\t1\t2\n1\t5\t2\t1\n1\t5\t3\t3\n"));
  await expect(page.getByText("Time 5 is repeated within series 1").first()).toBeVisible();
});

test("DREAM4 and its gold standard give a scored, directed network", async ({ page }) => {
  needsShared();
  const files = ["insilico_size100_1_timeseries.tsv", "DREAM4_GoldStandard_InSilico_Size100_1.tsv"];
  await addFiles(page, ...files.map((name) => shared(`timeseries/dream4/${name}`)));
  await learn(page);
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("Represses");
  await openTab(page, "Accuracy");
  expect(Number(await figure(page, "AUPR").textContent())).toBeGreaterThan(0.38);
  expect(Number(await figure(page, "Precision").textContent())).toBeGreaterThan(0.8);
  const shading = page.getByRole("img", { name: "ROC curve" }).locator("g[fill-opacity] > path");
  expect(await shading.evaluate((path) => path.getBBox().y), "the shading stays in the plot").toBeGreaterThan(0);
});

test("a phone shows two of the plots before the settings", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await addFiles(page, circuit());
  await expect(page.getByRole("img", { name: "over time" })).toHaveCount(2);
});
