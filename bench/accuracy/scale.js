// What the approximate screen of a whole transcriptome costs in accuracy.
import { cells, f1, falseShare, printTable, random, read, records, seeds, simulateGenes, write } from "../tools.js";

/** The most genes whose correlations are all stored. One more, of pure noise, gives the approximate screen the same data. */
const MOST_STORED = 8192;

export default function scale(context) {
  const score = (data, truth) => {
    const edges = records(context.edgewise(["mixed", data, "--choose", "all"]));
    return [f1(edges, truth), falseShare(edges, truth)];
  };
  const both = seeds(2).map((seed) => {
    const { data, truth } = simulateGenes(context, seed, MOST_STORED, 500);
    const { normal } = random(seed);
    const rows = cells(read(data)).map((row, index) => [...row, index === 0 ? "Noise" : normal().toFixed(4)]);
    const wider = write(context.scratch, "wider.tsv", rows);
    return [`${MOST_STORED} genes, seed ${seed}`, ...score(data, truth), ...score(wider, truth)];
  });
  const { data, truth } = simulateGenes(context, seeds(1)[0], 20_000, 500);
  printTable(
    "Cascades of 500 samples",
    ["", "Exact screen: F1", "False share", "Approximate screen: F1", "False share"],
    [...both, ["20000 genes", "-", "-", ...score(data, truth)]],
  );
}
