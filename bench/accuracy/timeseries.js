// Time-series accuracy: DREAM3 and DREAM4, fresh simulations, the comparisons of Li et al. (2011), yeast and IRMA.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cells, mean, printTable, random, read, records, write } from "../tools.js";

const WINDOW = ["--perturbed-until", "500"];
/** Seeds that played no part in choosing the model. */
const SEEDS = Array.from({ length: 10 }, (_, index) => 3001 + index);
/** The comparison runs every method, on the first few networks. */
const N_COMPARED = 5;

const fixed = (value, digits = 3) => (Number.isFinite(value) ? value.toFixed(digits) : "–");

const lines = (path) => cells(read(path).replaceAll("\r", "")).filter((row) => row.length > 1);

/** Scores `--all` output here, apart from the engine's own scoring. Ties and unscored pairs are reached together. */
function score(output, truthFile) {
  const stated = lines(truthFile).filter((row) => row[0] !== "regulator" && row[2] !== "0");
  const truth = new Set(stated.map(([source, target]) => `${source} ${target}`));
  const arcs = records(output).map((arc) => ({ ...arc, isTrue: truth.has(`${arc.source} ${arc.target}`) }));
  arcs.sort((a, b) => b.confidence - a.confidence);
  const nGenes = new Set(arcs.flatMap(({ source, target }) => [source, target])).size;
  let [found, counted, area] = [0, 0, 0];
  arcs.forEach((arc, rank) => {
    found += arc.isTrue;
    if (arcs[rank + 1]?.confidence === arc.confidence) return;
    area += ((found - counted) * found) / (rank + 1);
    counted = found;
  });
  area += ((truth.size - found) * truth.size) / (nGenes * (nGenes - 1));
  const chosen = arcs.filter((arc) => arc.chosen === "true");
  return { aupr: area / truth.size, nChosen: chosen.length, nFalse: chosen.filter((arc) => !arc.isTrue).length };
}

/** The rows of a file, with each gene's series in an order of its own. */
function shuffledPerGene(file, nPoints) {
  const [header, ...rows] = lines(file);
  const { shuffled } = random(1);
  const time = header.findIndex((name) => name.includes("Time"));
  const series = Array.from({ length: rows.length / nPoints }, (_, index) => index);
  const orders = header.map((_, column) => (column > time ? shuffled(series) : series));
  const cell = (row, column) => rows[orders[column][Math.floor(row / nPoints)] * nPoints + (row % nPoints)][column];
  return [header, ...rows.map((_, row) => header.map((_, column) => cell(row, column)))];
}

export default async function ({ edgewise, shared, scratch }) {
  if (!existsSync(shared)) return console.log("Time series: skipped, since they need ../shared.\n");
  const real = (...paths) => paths.map((path) => join(shared, "timeseries", path));
  const dream4 = (size) =>
    [1, 2, 3].map((n) =>
      real(
        `dream4/insilico_size${size}_${n}_timeseries.tsv`,
        `dream4/DREAM4_GoldStandard_InSilico_Size${size}_${n}.tsv`,
      ),
    );
  const dream3 = ["Ecoli1", "Yeast1", "Yeast2"].map((n) =>
    real(`dream3/InSilicoSize50-${n}-trajectories.tsv`, `dream3/DREAM3GoldStandard_InSilicoSize50_${n}.txt`),
  );
  const yeast = [real("spellman_20.tsv", "spellman_20_gold_balaji.tsv")];
  const simulated = (genes, series = 10) =>
    SEEDS.map((seed) => {
      const [data, truth] = ["series", "truth"].map((part) => join(scratch, `${part}-${genes}-${series}-${seed}.tsv`));
      const size = ["--genes", genes, "--series", series, "--seed", seed].map(String);
      writeFileSync(data, edgewise(["simulate", "timeseries", ...size, "--truth", truth]));
      return [data, truth];
    });
  const bySize = new Map([10, 20, 50, 100].map((genes) => [genes, simulated(genes)]));

  const averaged = ([name, sets, options, target = ""]) => {
    const scores = sets.map(([data, truth]) => score(edgewise(["timeseries", data, "--all", ...options]), truth));
    const [aupr, nChosen, nFalse] = ["aupr", "nChosen", "nFalse"].map((key) => mean(scores.map((one) => one[key])));
    const rate = mean(scores.map((one) => one.nFalse / Math.max(1, one.nChosen)));
    return [name, fixed(aupr), target, fixed(nChosen, 1), fixed(rate, 2), fixed(nFalse / nChosen, 2)];
  };
  printTable(
    "Model averaging",
    ["Data", "AUPR", "Target", "Arcs chosen", "Mean share false", "Pooled share false"],
    [
      ["DREAM4, 100 genes", dream4(100), [], "0.38"],
      ["DREAM4, 100 genes, window declared", dream4(100), WINDOW, "0.54"],
      ["DREAM4, 10 genes", dream4(10), []],
      ["DREAM4, 10 genes, window declared", dream4(10), WINDOW, "0.70"],
      ["DREAM3, 50 genes", dream3, [], "0.28"],
      ["Yeast cell cycle, 20 genes", yeast, []],
      ["Simulated, 100 genes", bySize.get(100), []],
      ["Simulated, 100 genes, window declared", bySize.get(100), WINDOW],
      ["Simulated, 10 genes, 5 series", simulated(10, 5), []],
      ["Simulated, 10 genes, 5 series, window declared", simulated(10, 5), WINDOW],
      ...[10, 5, 3, 1].map((series) => [`Simulated, 50 genes, ${series} series`, simulated(50, series), []]),
    ].map(averaged),
  );

  const nullArcs = ([data]) =>
    records(edgewise(["timeseries", write(scratch, "shuffled.tsv", shuffledPerGene(data, 21))])).length;
  const nulls = Object.entries({
    "DREAM4, 100 genes": dream4(100),
    DREAM3: dream3,
    "Simulated, 50 genes": bySize.get(50),
  });
  printTable(
    "Each gene's series in a random order",
    ["Data", "Arcs chosen in each network"],
    nulls.map(([name, sets]) => [name, sets.map(nullArcs).join(", ")]),
  );

  const compare = (title, columns, measures) => {
    const tables = Object.values(columns).map((sets) =>
      sets.map(([data, truth]) => records(edgewise(["timeseries", data, "--compare", "--reference", truth]))),
    );
    const cell = (runs, row) =>
      measures.map((key) => fixed(mean(runs.map((run) => Number(run[row][key]))), 2)).join(" / ");
    const rows = tables[0][0].map(({ method }, row) => [method, ...tables.map((runs) => cell(runs, row))]);
    const chance = ["Guessing", ...tables.map((runs) => fixed(mean(runs.map((run) => Number(run[0].chance))), 2))];
    printTable(`${title}: ${measures.join(" / ")}`, ["Method", ...Object.keys(columns)], [...rows, chance]);
  };
  const sizes = Object.fromEntries([...bySize].map(([genes, sets]) => [`${genes} genes`, sets.slice(0, N_COMPARED)]));
  compare("Simulations of 10 series x 21 points", sizes, ["precision", "recall"]);
  const others = {
    Yeast: yeast,
    "IRMA on": [real("irma_on.tsv", "irma_gold_6edges.tsv")],
    "IRMA off": [real("irma_off.tsv", "irma_gold_6edges.tsv")],
    "DREAM4, 100": dream4(100),
    DREAM3: dream3,
  };
  compare("Real series and DREAM", others, ["precision", "recall", "aupr"]);
}
