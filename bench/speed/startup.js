// What a first visit downloads, and how soon an example is drawn.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/shell.js";
import { printTable, significant, sum } from "../tools.js";

const gzipped = (name) => gzipSync(readFileSync(join(root, "dist", name)), { level: 9 }).length / 1000;

export default async function startup({ browser }) {
  const engines = readdirSync(join(root, "dist/assets")).filter((name) => name.endsWith(".wasm"));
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
        `${significant(sum(files.filter((name) => !name.endsWith(".wasm")).map(gzipped)))} KB`,
      ],
      [
        "The engine, gzipped (the larger build)",
        `${significant(Math.max(...engines.map((name) => gzipped(`assets/${name}`))))} KB`,
      ],
      ["The Sachs example, from click to picture", `${significant(seconds)} s`],
    ];
  });
  printTable("Start-up", ["What", "Measured"], lines);
}
