// Genes by the thousand, gaps in large tables, and the steps that follow a run.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { printTable, significant } from "../tools.js";
import { addSecondCohort, directions, FINDINGS } from "./cases.js";
import { Inputs } from "./inputs.js";

const genes = (count) => ({ preparation: { genes: { by: "variance", count } } });
const ALL = { preparation: { genes: { by: "all" } } };

export default async function scale(context) {
  const { browser, shared, edgewise } = context;
  if (!existsSync(shared)) return console.log("Scale: skipped, since it needs ../shared.\n");
  const inBreast = (name) => join(shared, "breast", name);
  const [rna, breast] = ["rna_6000.csv.gz", "subtype_625x769.tsv"].map(inBreast);
  const inputs = new Inputs(context, Number(process.env.SEED ?? Date.now() % 1e6));
  const simulated = (...options) =>
    inputs.write("large.tsv", edgewise(["simulate", ...options, "--seed", inputs.seed]));
  const lines = [];
  const isWanted = (work) => work.match(process.env.ONLY ?? "");
  const record = async (work, threads, session, { seconds, value, forecast }) =>
    lines.push([
      work,
      `${threads}`,
      significant(seconds),
      `${await session.peakMegabytes()}`,
      `${value ?? ""}`,
      forecast ? significant(forecast) : "",
    ]);
  const learn = async (session) => ({ ...(await session.learnRun()), forecast: await session.forecast() });
  const impute = (session) => session.time(async () => void (await engine.call("find_variable", [analysis, "none"])));

  for (const [work, threads, file, settings, step = learn] of [
    ["The default, with its own choice of 3,800 genes", 2, () => rna, {}],
    ["The default, all 6,000 genes", 2, () => rna, ALL],
    ["The default, 20,000 simulated genes x 500", 2, () => simulated("genes", "--genes", 20_000), ALL],
    [
      "Preparing and imputing 20,000 x 100, 5% missing",
      2,
      () => inputs.withGaps(simulated("genes", "--genes", 20_000, "--samples", 100)),
      ALL,
      impute,
    ],
    [
      "Preparing and imputing 30 x 100,000, 5% missing",
      2,
      () => inputs.withGaps(simulated("mixed", "--variables", 30, "--samples", 100_000)),
      {},
      impute,
    ],
    ["StEPS, 2,000 genes", 2, () => rna, { ...genes(2000), mixed: { method: "steps" } }],
    ["One fit at lambda 0.2, 6,000 genes", 2, () => rna, { ...ALL, mixed: { method: "mgm" } }],
  ].filter(([work]) => isWanted(work))) {
    await browser.withEngine(threads, async (session) => {
      await session.load([file()]);
      await session.change(settings);
      await record(work, threads, session, await step(session));
    });
  }
  for (const threads of isWanted("Breast table") ? [1, 2] : []) {
    await browser.withEngine(threads, async (session) => {
      const then = async (work, step) => record(work, threads, session, await session.time(step));
      await session.load([breast]);
      await session.learnRun();
      await record("Breast table: the default", threads, session, await learn(session));
      await then("then its modules, with stability", FINDINGS.modules);
      await then(
        "then Basal against LumA",
        async () =>
          void (await engine.call("differ", [analysis, { variable: "Subtype", levels: [["Basal"], ["LumA"]] }])),
      );
      await then(
        "then cross-validation of Subtype",
        async () => void (await engine.call("predict", [analysis, "Subtype"])),
      );
      await addSecondCohort(session, inBreast("array_expression.txt.gz"));
      await then("then replication on arrays", FINDINGS.replicate);
      await session.change({ causal: directions("boss") });
      await record("then stable directions", threads, session, await session.learnRun());
    });
  }
  printTable("Scale, in Chromium", ["Work", "Threads", "Seconds", "Peak MB", "Edges", "Forecast, s"], lines);
}
