// The default time-series method, with its permutation null, on a thousand genes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { printTable, significant } from "../tools.js";

export default async function timeseries({ browser, edgewise, scratch }) {
  const lines = [];
  for (const genes of [100, 1000]) {
    const data = join(scratch, `series-${genes}.tsv`);
    writeFileSync(data, edgewise(["simulate", "timeseries", "--genes", genes, "--seed", 2001]));
    await browser.withEngine(2, async (session) => {
      await session.load([data]);
      const { seconds, value } = await session.learn();
      lines.push([`${genes}`, significant(seconds), `${await session.peakMegabytes()}`, `${value}`]);
    });
  }
  printTable("Model averaging on 210 points, two threads", ["Genes", "Seconds", "Peak MB", "Arcs"], lines);
}
