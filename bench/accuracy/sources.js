// The piMGM paper's figure 4, and whether random sources get uniform p-values on real data.
import {
  breast,
  cells,
  deviation,
  mean,
  pairOf,
  printTable,
  random,
  read,
  records,
  seeds,
  simulate,
  sum,
  write,
} from "../tools.js";

function correlation(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return (
    sum(points.map(([x, y]) => (x - mean(xs)) * (y - mean(ys)))) / (points.length - 1) / deviation(xs) / deviation(ys)
  );
}

function reliability(context) {
  const sets = seeds(25).map((seed) => {
    const { data, pathways, truth } = simulate(context, seed, ["--samples", "200"]);
    const stated = records(read(pathways));
    const trueShare = (name) =>
      mean(stated.filter(({ pathway }) => pathway === name).map((edge) => Number(truth.has(pairOf(edge)))));
    return records(context.edgewise(["pathways", data, "--prior", pathways])).map((row) => [
      trueShare(row.pathway),
      Number(row.tau),
    ]);
  });
  const each = sets.map(correlation);
  printTable(
    "Figure 4: correlation of tau with a pathway's share of true edges (25 data sets, 200 samples, 15 pathways)",
    ["Mean", "SD", "Weakest", "All pathways pooled"],
    [[mean(each), deviation(each), Math.max(...each), correlation(sets.flat())]],
  );
}

/** KEGG's own shapes, hubs and all, on random genes. */
function calibration(context) {
  const files = breast(context, "Random sources");
  if (!files) return;
  const genes = cells(read(files.table))[0].slice(2);
  const edges = records(read(files.kegg)).filter(
    ({ source, target }) => genes.includes(source) && genes.includes(target),
  );
  const { shuffled } = random(1);
  const rows = [...new Set(edges.map(({ pathway }) => pathway))].flatMap((pathway) =>
    seeds(20).flatMap((copy) => {
      const labels = shuffled(genes);
      const label = (gene) => labels[genes.indexOf(gene)];
      return edges
        .filter((edge) => edge.pathway === pathway)
        .map(({ source, target }) => [`${pathway} ${copy}`, label(source), label(target)]);
    }),
  );
  const prior = write(context.scratch, "random.tsv", [["pathway", "source", "target"], ...rows]);
  const scores = records(context.edgewise(["pathways", files.table, "--prior", prior]));
  const below = (column, level) => mean(scores.map((row) => Number(row[column] < level)));
  printTable(
    `Random sources on the breast table: the share of ${scores.length} below each level`,
    ["p < 0.01", "p < 0.05", "p < 0.1", "p < 0.5", "FDR < 0.1"],
    [[...[0.01, 0.05, 0.1, 0.5].map((level) => below("p_value", level)), below("fdr", 0.1)]],
  );
}

export default function sources(context) {
  reliability(context);
  calibration(context);
}
