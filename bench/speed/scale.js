// Real genes by the thousand, many threads, and the reuse of fits.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { printTable, significant } from "../tools.js";

const genes = (count) => ({ preparation: { genes: { by: "variance", count } } });

export default async function scale({ browser, shared }) {
  if (!existsSync(shared)) return console.log("Scale: skipped, since it needs ../shared.\n");
  const [rna, breast] = ["rna_6000.csv.gz", "subtype_625x769.tsv"].map((name) => join(shared, "breast", name));
  const [kegg, pam50] = ["kegg_signalling_edges.tsv", "pam50_genes.txt"].map((name) => join(shared, "priors", name));
  const lines = [];
  const record = async (work, threads, session) => {
    const { seconds, value } = await session.learn();
    lines.push([work, `${threads}`, significant(seconds), `${await session.peakMegabytes()}`, `${value}`]);
  };

  for (const [work, threads, settings] of [
    ["StEPS, 2,000 genes", 2, { ...genes(2000), mixed: { method: "steps" } }],
    ["The default, 2,000 genes", 2, genes(2000)],
    ["The default, 2,000 genes", 16, genes(2000)],
    ["One fit at lambda 0.2, 6,000 genes", 1, { ...genes(6000), mixed: { method: "mgm" } }],
    ["One fit at lambda 0.2, 6,000 genes", 2, { ...genes(6000), mixed: { method: "mgm" } }],
  ]) {
    await browser.withEngine(threads, async (session) => {
      await session.load([rna]);
      await session.change(settings);
      await session.prepare();
      await record(work, threads, session);
    });
  }
  await browser.withEngine(2, async (session) => {
    await session.load([breast]);
    await record("The default, breast table", 2, session);
    await session.change({ mixed: { max_instability: 0.04, max_false_share: 0.05 } });
    await record("then other thresholds", 2, session);
    for (const [name, file] of [
      ["PAM50", pam50],
      ["KEGG", kegg],
    ]) {
      await session.load([file]);
      await session.page.evaluate(() => Object.assign(analysis.inputs.at(-1), { role: "prior" }));
      await record(`then ${name} added as a prior`, 2, session);
    }
  });
  printTable("Scale and reuse, in Chromium", ["Work", "Threads", "Seconds", "Peak MB", "Edges"], lines);
}
