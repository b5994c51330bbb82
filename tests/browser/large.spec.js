// A network whose lists are long enough to travel in pieces.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { addFiles, button, exported, learn, openTab } from "./helpers.js";
import { chain, rowsOf } from "./samples.js";
import { untilStored } from "./storage.js";

const genes = Array.from({ length: 3100 }, (_, gene) => `G${gene}`);

/** As the command line saves it. */
function withoutFindings(bytes) {
  const entries = unzipSync(bytes);
  const project = JSON.parse(strFromU8(entries["project.json"]));
  delete project.runs[0].findings;
  return zipSync({ ...entries, "project.json": strToU8(JSON.stringify(project)) }, { level: 0 });
}

test("a large run is whole after storing, saving and exporting, and gets the modules that it lacks", async ({
  page,
}, testInfo) => {
  await page.goto("./");
  await addFiles(page, chain({ genes, nSamples: 150 }).file());
  await openTab(page, "Genes");
  await page.getByLabel("Choose genes").selectOption({ label: "All genes" });
  await learn(page);
  await openTab(page, "Modules");
  const map = page.getByRole("region", { name: "Map of the modules" });
  const edges = await exported(page, "Edges (TSV)");
  expect(edges.toString().split("\n").length).toBeGreaterThan(3002);
  const [project, html] = ["large.edgewise", "large.html"].map((name) => testInfo.outputPath(name));
  writeFileSync(project, withoutFindings(await exported(page, "Save project")));
  writeFileSync(html, await exported(page, "Export page"));

  await untilStored(page);
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(map).toBeVisible();
  expect((await exported(page, "Edges (TSV)")).equals(edges)).toBe(true);

  await button(page, "New").click();
  await expect(page.getByText("Drop your files here")).toBeVisible();
  await addFiles(page, project);
  await expect(map).toContainText(/18 of the \d+ are drawn/);

  await page.goto(pathToFileURL(html).href);
  await openTab(page, "Nodes");
  await page.getByLabel("Filter nodes").fill("G3099");
  await expect(rowsOf(page, "nodes")).toHaveCount(1);
});
