// The default method on simulations, beside SILGGM where `Rscript` has it. RSCRIPT names another R.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  f1,
  falseShare,
  mean,
  pairOf,
  printTable,
  records,
  seeds,
  simulate,
  simulateGenes,
  sum,
  write,
} from "../tools.js";

const N_DRAWS = 10;
const BINS = [0, 0.05, 0.3, 0.5, 0.7, 0.9, 1.01];
const JUNK = ["--reliable", "0", "--coverage", "false"];

/** Each scene's name, genes, samples, further options of `simulate genes`, and target F1. */
const SCENES = [
  ["Cascade", 200, 500, "", 0.9],
  ["Cascade", 500, 300, "", 0.8],
  ["Cascade", 200, 40, "", 0.16],
  ["Cascade", 20, 5000, "", 0.97],
  ["Skewed", 200, 300, "--parents 1.5 --values skewed", 0.86],
  ["Three batches", 200, 300, "--parents 1.5 --batches 3", 0.85],
  ["60 patients", 200, 240, "--parents 1.5 --per-patient 4", 0.8],
  ["Five hidden factors, asked for", 200, 300, "--parents 1.5 --hidden 5 --outside 2000", 0.82],
  ["Ring", 100, 150, "--wiring ring"],
  ["Hubs", 100, 150, "--wiring hubs"],
  ["Blocks", 100, 200, "--wiring blocks"],
  ["Ordinal items in a ring", 30, 500, "--wiring ring --values ordinal"],
  ["One module", 20, 200, "--wiring module"],
];

const NOISE = [
  ...["normal", "heavy", "skewed", "zeros"].map((values) => `--values ${values}`),
  "--batches 3",
  "--per-patient 2",
];
const NOISE_SIZES = [
  [5, 20],
  [50, 500],
  [300, 30],
  [2000, 50],
];

function silggm(data) {
  const script = fileURLToPath(new URL("silggm.R", import.meta.url));
  const { status, stdout } = spawnSync(process.env.RSCRIPT ?? "Rscript", [script, data], { encoding: "utf8" });
  return status === 0 ? records(stdout) : undefined;
}

/** On dense data the FDR is not the mean of one minus the probabilities, and the result claims no share. */
function claimed(edges) {
  const share = mean(edges.map(({ probability }) => 1 - probability));
  return Math.abs(Math.max(...edges.map(({ fdr }) => Number(fdr))) - share) < 1e-3 ? share : undefined;
}

function scenes(context) {
  const row = ([name, genes, samples, options, target]) => {
    const draws = seeds(N_DRAWS).map((seed) => {
      const { data, truth } = simulateGenes(context, seed, genes, samples, options);
      const asked = [];
      if (options.includes("--outside")) {
        const list = Array.from({ length: genes }, (_, gene) => [`G${gene + 1}`]);
        const prepared = join(context.scratch, "prepared.tsv");
        asked.push("--genes", write(context.scratch, "list.txt", list), "--hidden-factors", 5, "--prepared", prepared);
      }
      const ours = records(context.edgewise(["mixed", data, ...asked]));
      const theirs = silggm(asked.at(-1) ?? data);
      return [
        f1(ours, truth),
        falseShare(ours, truth),
        claimed(ours),
        theirs && f1(theirs, truth),
        theirs && falseShare(theirs, truth),
      ];
    });
    const means = draws[0].map((_, column) => {
      const known = draws.map((scores) => scores[column]).filter((score) => score !== undefined);
      return known.length > 0 ? mean(known) : "-";
    });
    return [`${name}, ${genes} x ${samples}`, `${target ?? "SILGGM's"}`, ...means];
  };
  printTable(
    `The default, means of ${N_DRAWS} draws`,
    ["Scene, genes x samples", "Target F1", "F1", "False share", "Claimed", "SILGGM's F1", "Its false share"],
    SCENES.map(row),
  );
}

function noise(context) {
  const count = (options, [genes, samples]) => {
    const learn = (seed) =>
      context.edgewise(["mixed", simulateGenes(context, seed, genes, samples, `--parents 0 ${options}`).data]);
    return mean(seeds(N_DRAWS).map((seed) => records(learn(seed)).length)).toFixed(1);
  };
  printTable(
    `Edges among independent genes, means of ${N_DRAWS} draws`,
    ["", ...NOISE_SIZES.map((size) => size.join(" x "))],
    NOISE.map((options) => [options, ...NOISE_SIZES.map((size) => count(options, size))]),
  );
}

function mixedModel(context) {
  const pairs = [];
  const score = (samples, sources) => (seed) => {
    const { data, experts, truth } = simulate(context, seed, ["--samples", samples, ...(sources ?? [])]);
    const all = records(context.edgewise(["mixed", data, "--all", ...(sources ? ["--prior", experts] : [])]));
    if (!sources) pairs.push(...all.map((edge) => [Number(edge.probability), Number(truth.has(pairOf(edge)))]));
    return f1(
      all.filter(({ chosen }) => chosen === "true"),
      truth,
    );
  };
  const priors = [
    ["No prior"],
    ["Five junk sources", JUNK],
    ["Five reliable experts on 60% of edges", ["--reliable", "5"]],
  ];
  printTable(
    `The paper's mixed model: F1 on ${N_DRAWS} data sets of 100 variables`,
    ["", "500 samples", "200 samples"],
    priors.map(([name, sources]) => [
      name,
      ...[500, 200].map((samples) => mean(seeds(N_DRAWS).map(score(samples, sources)))),
    ]),
  );
  const bins = BINS.slice(1).map((high, bin) => {
    const inside = pairs.filter(([probability]) => probability >= BINS[bin] && probability < high);
    return [
      `${BINS[bin]} to ${Math.min(high, 1)}`,
      `${inside.length}`,
      ...[0, 1].map((axis) => sum(inside.map((pair) => pair[axis])) / inside.length),
    ];
  });
  printTable("Calibration there, without priors", ["Probability", "Pairs", "Mean probability", "Share true"], bins);
}

export default function run(context) {
  scenes(context);
  noise(context);
  mixedModel(context);
}
