// The time and memory that the built site takes to load a whole transcriptome, until its variables are listed.
// node bench/loading.js ADDRESS   (Linux: memory is read from /proc)
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, statSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { installChromium } from "../scripts/browser.js";

const [GENES, SAMPLES] = [60_000, 1200];
const SPELLINGS = {
  "Log values, four decimals": (level) => level.toFixed(4),
  Counts: (level) => String(Math.floor(2 ** level) - 2),
};

function writeMatrix(path, spell) {
  const cells = Array.from({ length: 4096 }, (_, step) => spell(1 + (12 * step) / 4096));
  const file = openSync(path, "w");
  writeSync(file, `gene\t${Array.from({ length: SAMPLES }, (_, sample) => `S${sample}`).join("\t")}\n`);
  for (let gene = 0; gene < GENES; gene++) {
    const [low, spread] = [2000 * Math.random(), 100 + 900 * Math.random()];
    const row = Array.from(
      { length: SAMPLES },
      () => cells[Math.floor(low + spread * (Math.random() + Math.random()))],
    );
    writeSync(file, `ENSG${String(gene).padStart(11, "0")}\t${row.join("\t")}\n`);
  }
  closeSync(file);
}

async function load(path) {
  const browser = await chromium.launch({ executablePath: await installChromium() });
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(process.argv[2]);
  const start = performance.now();
  await page.locator("input[type=file]").first().setInputFiles(path);
  await page.waitForSelector("progress[value]", { timeout: 0 });
  await page.waitForSelector(".prepared .data-table", { timeout: 0 });
  const seconds = (performance.now() - start) / 1000;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const tab = processInfo.filter(({ type }) => type === "renderer").sort((a, b) => b.cpuTime - a.cpuTime)[0];
  const kilobytes = Number(readFileSync(`/proc/${tab.id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
  await browser.close();
  return [seconds.toFixed(1), tab.cpuTime.toFixed(1), Math.round((kilobytes * 1024) / 1e6)];
}

const folder = mkdtempSync(join(tmpdir(), "edgewise-"));
console.log(
  "| Matrix | File (MB) | Seconds | The tab's CPU seconds | The tab's peak memory (MB) |\n| --- | --- | --- | --- | --- |",
);
try {
  for (const [name, spell] of Object.entries(SPELLINGS)) {
    const path = join(folder, "matrix.tsv");
    writeMatrix(path, spell);
    console.log(`| ${[name, Math.round(statSync(path).size / 1e6), ...(await load(path))].join(" | ")} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
