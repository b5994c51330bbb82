// The test of a difference between groups: power and false hits on simulations, and the paper's receptor comparison.
import { breast, mean, printTable, random, read, records, seeds, sum, write } from "../tools.js";

const [N_PATHWAYS, N_PLANTED, N_GENES] = [20, 4, 8];
const SIZES = [150, 100];
const IN_THE_PAPER = /^(Neurotrophin|Notch|B cell receptor|Insulin|T cell receptor) signaling/;

const range = (count) => [...Array(count).keys()];
const gene = (pathway, index) => `P${pathway}G${index}`;

/** Each pathway is a chain, and a hidden factor touches every gene. A planted pathway loses 3 of its 7 edges in group B. */
function simulate(scratch, seed, condition) {
  const { normal, shuffled } = random(seed);
  const labels = SIZES.flatMap((size, group) => Array(size).fill("AB"[group]));
  const sample = (label) => {
    const factor = 0.3 * normal();
    return range(N_PATHWAYS).flatMap((pathway) => {
      const isChanged = label === "B" && pathway < N_PLANTED;
      let value = 0;
      return range(N_GENES).map((index) => {
        const isCut = isChanged && condition !== "shift" && index % 2 === 1 && index < 7;
        value = (isCut ? 0 : 0.5) * value + normal();
        return (value + factor + (isChanged && condition === "shift" ? 2 : 0)).toFixed(4);
      });
    });
  };
  const shown = condition === "shuffled" ? shuffled(labels) : labels;
  const genes = range(N_PATHWAYS).flatMap((pathway) => range(N_GENES).map((index) => gene(pathway, index)));
  return write(scratch, "groups.tsv", [
    ["group", ...genes],
    ...labels.map((label, row) => [shown[row], ...sample(label)]),
  ]);
}

function simulations({ edgewise, scratch }) {
  const edges = range(N_PATHWAYS).flatMap((p) =>
    range(N_GENES - 1).map((index) => [`chain${p}`, gene(p, index), gene(p, index + 1)]),
  );
  const prior = write(scratch, "chains.tsv", [["pathway", "source", "target"], ...edges]);
  const conditions = {
    planted: "3 of 7 edges removed",
    shuffled: "The same, labels shuffled",
    shift: "Means shifted by 2",
  };
  const rows = Object.entries(conditions).map(([condition, name]) => {
    const scores = seeds(10).flatMap((seed) =>
      records(edgewise(["pathways", simulate(scratch, seed, condition), "--prior", prior, "--group", "group"])),
    );
    const hits = (isPlanted) => {
      const own = scores.filter(({ pathway }) => Number(pathway.slice("chain".length)) < N_PLANTED === isPlanted);
      return `${own.filter((row) => row.difference_fdr < 0.1).length} of ${own.length}`;
    };
    return [name, hits(true), hits(false), mean(scores.map((row) => Number(row.difference_p_value < 0.05)))];
  });
  printTable(
    "Differences found at FDR < 0.1 (10 data sets, groups of 150 and 100)",
    ["", "Changed pathways", "Other pathways", "Share with p < 0.05"],
    rows,
  );
}

function receptors(context) {
  const files = breast(context, "Receptor status");
  if (!files) return;
  const compare = (...options) => records(context.edgewise(["pathways", ...options, "--prior", files.kegg]));
  const onArray = (groups) =>
    compare(files.array, "--join", groups, "--group", "group", "--only-covered", "--top", "645");
  const [header, ...samples] = read(files.receptor)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const labels = random(1).shuffled(samples.map(([, label]) => label));
  const shuffled = write(context.scratch, "shuffled.tsv", [
    header,
    ...samples.map(([sample], row) => [sample, labels[row]]),
  ]);
  const studies = [
    [
      "RNA-seq, LumA + LumB against Basal + Her2",
      compare(files.table, "--group", "Subtype", "--first", "LumA,LumB", "--second", "Basal,Her2"),
    ],
    ["Array, ER+ against ER-", onArray(files.receptor)],
    ["Array, labels shuffled", onArray(shuffled)],
  ];
  const count = (scores, test) => `${sum(scores.map((row) => Number(test(row))))}`;
  printTable(
    "KEGG pathways by receptor status, at FDR < 0.1",
    ["", "Pathways", "Active in one group only (the paper's rule)", "Edges differ (our test)"],
    studies.map(([name, scores]) => [
      name,
      `${scores.length}`,
      count(scores, (row) => row.fdr_1 < 0.1 !== row.fdr_2 < 0.1),
      count(scores, (row) => row.difference_fdr < 0.1),
    ]),
  );
  printTable(
    "The paper's pathways, on RNA-seq",
    ["Pathway", "FDR, receptor positive", "FDR, receptor negative", "FDR of the difference"],
    studies[0][1]
      .filter(({ pathway }) => IN_THE_PAPER.test(pathway))
      .map((row) => [row.pathway, ...[row.fdr_1, row.fdr_2, row.difference_fdr].map(Number)]),
  );
}

export default function groups(context) {
  simulations(context);
  receptors(context);
}
