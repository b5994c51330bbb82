// The longest that each interaction blocks the page, on a large network in the built site.
// node bench/interaction.js ADDRESS PROJECT
import { chromium } from "@playwright/test";
import { installChromium } from "../scripts/browser.js";

const [address, project] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: await installChromium() });
const page = await browser.newPage({ viewport: { width: 1366, height: 820 }, serviceWorkers: "block" });

// Plain selectors, since finding elements by role would itself keep the page busy.
const press = (text) => page.locator(`button:text-is("${text}"), button[aria-label="${text}"]`).first().click();
const slider = page.locator(".toolbar input[type=range]");

async function rest() {
  await page.waitForSelector("main[aria-busy=false]");
  await page.waitForTimeout(200);
  await page.waitForFunction(() => !document.querySelector("[data-settled=false], .loading"), null, { timeout: 0 });
  await page.waitForTimeout(1200);
}

async function sweep(from, to, isDragging) {
  await page.mouse.move(...from);
  if (isDragging) await page.mouse.down();
  await page.mouse.move(...to, { steps: 12 });
  if (isDragging) await page.mouse.up();
}

const download = async (name) => {
  await press("Export");
  await Promise.all([page.waitForEvent("download", { timeout: 0 }), press(name)]);
  await page.keyboard.press("Escape");
};

const INTERACTIONS = {
  "Open the project": () => page.locator("input[type=file]").setInputFiles(project),
  "Draw every edge, and lay out": () => slider.press("End"),
  Hover: () => sweep([300, 300], [600, 500], false),
  Pan: () => sweep([20, 180], [80, 200], true),
  "Drag a node": () => sweep([500, 450], [560, 400], true),
  Zoom: () => page.mouse.wheel(0, -400),
  Select: () => page.mouse.click(480, 440),
  Fit: () => press("Fit to the frame"),
  "Colour by community": async () => {
    await press("Filter and colour");
    await page.locator(".popover select").selectOption("community");
  },
  Filter: async () => {
    await page.locator(".popover input[type=checkbox]").nth(2).click();
    await page.locator(".popover input[type=checkbox]").nth(2).click();
    await page.keyboard.press("Escape");
  },
  "Open and sort the edge table": async () => {
    await press("Edges");
    await press("Variable");
  },
  "Filter the edge table": () => page.locator(".side input[type=search]").pressSequentially("a1"),
  "Select a row": () => page.locator("tr[aria-rowindex]").first().click(),
  "Show an edge's data": () => press("Details"),
  "Export SVG": () => download("Figure (SVG)"),
  "Export PNG": () => download("Figure (PNG)"),
  "Export GraphML": () => download("GraphML"),
  "Export page": () => download("Export page"),
  "Save project": () => download("Save project"),
  Search: () => page.locator(".search input").pressSequentially("a\n"),
  "Two steps": () => press("2 steps"),
};

await page.goto(address);
await rest();
console.log("| Interaction | Longest task, ms | Its processor time, ms |\n| --- | ---: | ---: |");
for (const [name, act] of Object.entries(INTERACTIONS)) {
  await browser.startTracing(page, { categories: ["toplevel"] });
  await act();
  await rest();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const main = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = traceEvents.filter(({ tid }) => main.includes(tid));
  const longest = (key) => Math.round(tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000);
  console.log(`| ${name} | ${longest("dur")} | ${longest("tdur")} |`);
}
console.log(`\n${await page.locator(".tab-bar select").innerText()}`);
await browser.close();
