// How long each interaction takes, and the longest that it blocks the page, on a large network in the built site.
// node bench/interaction.js ADDRESS PROJECT
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { installChromium } from "../scripts/browser.js";

/** Long enough for what follows an interaction unasked, such as storing the work, to count against it. */
const AFTERMATH_MS = 900;
const UNFINISHED = "[aria-busy=true], [data-settled=false], .loading, .plot-box:empty, .figure-preview:empty";

const [address, project] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "edgewise-"));
// A private window would keep its storage and files in memory, and limit them.
const context = await chromium.launchPersistentContext(join(scratch, "profile"), {
  executablePath: await installChromium(),
  viewport: { width: 1366, height: 820 },
  serviceWorkers: "block",
});
const [browser, page] = [context.browser(), await context.newPage()];
page.setDefaultTimeout(300_000);
page.on("dialog", (dialog) => dialog.accept());

// Plain selectors, since finding elements by role would itself keep the page busy.
const button = (text) => page.locator(`button:text-is("${text}"), button[aria-label="${text}"]`).first();
const press = (text) => button(text).click();
const sortBy = (heading) => page.locator(`th button:text-is("${heading}")`).first().click();
const type = (selector, text) => page.locator(selector).first().pressSequentially(text);
const escapeKey = () => page.keyboard.press("Escape");
const pictured = () => page.waitForSelector(".picture");
const addFile = (path) => page.locator("input[type=file]").first().setInputFiles(path);

/** Waits until nothing has been under way for three frames running. */
const finished = () =>
  page.evaluate(async (unfinished) => {
    for (let quiet = 0; quiet < 3; quiet = document.querySelector(unfinished) ? 0 : quiet + 1) {
      await new Promise((next) => (quiet > 0 ? requestAnimationFrame(next) : setTimeout(next, 20)));
    }
  }, UNFINISHED);

async function sweep(from, to, isDragging) {
  await page.mouse.move(...from);
  if (isDragging) await page.mouse.down();
  await page.mouse.move(...to, { steps: 12 });
  if (isDragging) await page.mouse.up();
}

/** A download's path, by the name of its button. */
const saved = {};

async function download(name) {
  const refusal = page.waitForSelector("[role=alert]", { timeout: 0 }).then((alert) => alert.innerText());
  const [file] = await Promise.all([Promise.race([page.waitForEvent("download"), refusal]), press(name)]);
  if (typeof file === "string") throw new Error(`${name}: ${file}`);
  saved[name] = join(scratch, file.suggestedFilename());
  await file.saveAs(saved[name]);
}

async function measure(name, act) {
  await browser.startTracing(page, { categories: ["toplevel"] });
  const start = performance.now();
  await act();
  await finished();
  const seconds = (performance.now() - start) / 1000;
  await page.waitForTimeout(AFTERMATH_MS);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const main = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = traceEvents.filter(({ tid }) => main.includes(tid));
  const longest = (key) => Math.round(tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000);
  console.log(`| ${name} | ${longest("dur")} | ${longest("tdur")} | ${seconds.toFixed(1)} |`);
}

async function measureDownloads(names) {
  for (const name of names) {
    if ((await button(name).count()) > 0) await measure(`Download: ${name}`, () => download(name));
  }
}

async function search(where) {
  await measure(`Search${where}`, () => type(".search input", "g1"));
  await measure(`Show the match${where}`, () => page.keyboard.press("Enter"));
  await measure(`Two steps from it${where}`, () => press("2 steps"));
  await measure(`Back to the whole network${where}`, () => press("Show the whole network"));
}

async function modules() {
  await measure("Open a module", () => page.locator(".module-list button").first().click());
  await measure("Back to the map", () => press("Back to the map"));
  await measureDownloads(["Terms", "Scores"]);
  await press("Network");
}

async function tables() {
  for (const [tab, text, number] of [
    ["Nodes", "Name", "Edges"],
    ["Edges", "Variable", "Weight"],
  ]) {
    await measure(`${tab}: open`, () => press(tab));
    await measure(`${tab}: sort twice`, () => sortBy(number).then(() => sortBy(text)));
    await measure(`${tab}: scroll to the end`, () => page.locator(".side .table-scroll").press("End"));
    await measure(`${tab}: filter`, () => type(".side input[type=search]", "g1"));
  }
  await measure("Select a row", () => page.locator("tr[aria-rowindex]").first().click());
  await measure("Show an edge's data", () => press("Details"));
  await press("Clear the selection");
}

async function dataTables() {
  await measure("Open Set up", () => press("Set up"));
  await measure("Variables: sort", () => sortBy("Variable"));
  await measure("Variables: filter", () => type(".prepared input[type=search]", "g1"));
  await measure("Variables: leave one out", () => page.locator(".prepared td input:checked").first().click());
  await measure("Undo", () => page.locator("button[aria-label^=Undo]").click());
  await measure("Sample plot", () => press("Sample plot"));
  await measureDownloads(["Download table"]);
  await measure("Back to Results", () => press("Results"));
}

async function exports() {
  await measure("Open Export", () => press("Export"));
  const choices = await page.locator("button.choice:enabled").evaluateAll((all) => all.map((one) => one.ariaLabel));
  await measureDownloads(choices);
  await escapeKey();
}

async function wholePicture() {
  await measure("Draw every edge, and lay out", () => page.locator(".toolbar input[type=range]").press("End"));
  await measure("All drawn: hover", () => sweep([300, 300], [600, 500], false));
  await measure("All drawn: pan", () => sweep([20, 180], [80, 200], true));
  await measure("All drawn: drag a node", () => sweep([500, 450], [560, 400], true));
  await measure("All drawn: zoom", () => page.mouse.wheel(0, -400));
  await measure("All drawn: select", () => page.mouse.click(480, 440));
  await measure("All drawn: fit", () => press("Fit to the frame"));
  await press("Filter and colour");
  await measure("All drawn: colour by community", () => page.locator(".popover select").selectOption("community"));
  await escapeKey();
  await measure("All drawn: open Export", () => press("Export"));
  await measure("All drawn: SVG", () => download("Figure (SVG)"));
  await measure("All drawn: PNG", () => download("Figure (PNG)"));
  await escapeKey();
}

async function storage() {
  const upToDate = () => page.waitForSelector('[role=status]:text-is("Up to date.")');
  await press("Saved in this browser");
  await upToDate();
  const choice = "Store the sample data too";
  await measure(choice, () => page.locator(`label:text-is("${choice}")`).click().then(upToDate));
  await measure("Reload, and restore the work", () => page.reload().then(pictured));
}

try {
  await page.goto(address);
  await page.waitForSelector(".header .badge");
  console.log(
    "| Interaction | Longest task, ms | Its processor time, ms | Done after, s |\n| --- | ---: | ---: | ---: |",
  );
  await measure("Open the project, name its modules and store it", async () => {
    await addFile(project);
    await press("Modules");
    await page.waitForSelector(".module-list");
  });
  const shown = await page.locator(".tab-bar select").innerText();
  await modules();
  await search("");
  await tables();
  await dataTables();
  await exports();
  await storage();
  await press("New");
  await page.waitForSelector(".welcome");
  await measure("Reopen the saved project", () => addFile(saved["Save project"]));
  await wholePicture();
  await measure("Open the exported page", () => page.goto(pathToFileURL(saved["Export page"]).href).then(pictured));
  await search(", in that page");
  console.log(`\n${shown}`);
} finally {
  await context.close();
  rmSync(scratch, { recursive: true });
}
