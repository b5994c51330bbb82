// What a first visit downloads, and how soon an example is drawn.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/shell.js";
import { printTable, significant, sum } from "../tools.js";

const MODULES = {
  "engine/edgewise_bg": "The engine with threads",
  "engine/single": "The engine without",
  "files/single": "The module for workbooks, projects and exports",
};

const gzipped = (path) => gzipSync(readFileSync(join(root, path)), { level: 9 }).length / 1000;

export default async function startup({ browser }) {
  const lines = await browser.withApp(async (page) => {
    await page.getByText(/^\d+ threads?$/).waitFor();
    await page.waitForLoadState("networkidle");
    const addresses = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    const files = ["index.html", ...addresses.map((address) => new URL(address).pathname)];
    const seconds = await page.evaluate(async () => {
      const start = performance.now();
      [...document.querySelectorAll("button")].find((button) => button.textContent.startsWith("Signalling")).click();
      while (!document.querySelector(".picture canvas")) await new Promise(requestAnimationFrame);
      return (performance.now() - start) / 1000;
    });
    return [
      [
        "The first screen and all that it fetches ahead, gzipped",
        `${significant(sum(files.filter((name) => !name.endsWith(".wasm")).map((name) => gzipped(`dist/${name}`))))} KB`,
      ],
      ...Object.entries(MODULES).map(([name, what]) => [
        `${what}, gzipped`,
        `${significant(gzipped(`www/engine/wasm/${name}.wasm`))} KB`,
      ]),
      ["The Sachs example, from click to picture", `${significant(seconds)} s`],
    ];
  });
  printTable("Start-up", ["What", "Measured"], lines);
}
