// The `posterior` method: F1 and calibration on simulations, and halves of the breast table against the MGM.
import {
  breast,
  cells,
  f1,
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

const BINS = [0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01];
const JUNK = ["--reliable", "0", "--coverage", "false"];

function simulations(context) {
  const pairs = [];
  const column = (samples) => {
    const scores = seeds(10).map((seed) =>
      [undefined, JUNK, ["--reliable", "5"]].map((sources) => {
        const { data, experts, truth } = simulate(context, seed, ["--samples", samples, ...(sources ?? [])]);
        const all = records(
          context.edgewise(["mixed", data, "--method", "posterior", "--all", ...(sources ? ["--prior", experts] : [])]),
        );
        if (!sources && samples === "500")
          pairs.push(...all.map((edge) => [Number(edge.confidence), Number(truth.has(pairOf(edge)))]));
        return f1(
          all.filter(({ chosen }) => chosen === "true"),
          truth,
        );
      }),
    );
    return [0, 1, 2].map((index) => mean(scores.map((row) => row[index])));
  };
  const [many, few] = ["500", "200"].map(column);
  const names = ["No prior", "Five junk sources", "Five reliable experts on 60% of edges"];
  printTable(
    "`posterior`: F1 on 10 data sets of 100 variables",
    ["", "500 samples", "200 samples"],
    names.map((name, row) => [name, many[row], few[row]]),
  );
  const bins = BINS.slice(1).map((high, bin) => {
    const inside = pairs.filter(([probability]) => probability >= BINS[bin] && probability < high);
    return [
      `${BINS[bin]} to ${Math.min(high, 1)}`,
      `${inside.length}`,
      ...[0, 1].map((axis) => mean(inside.map((pair) => pair[axis])).toFixed(4)),
    ];
  });
  printTable(
    "`posterior`: calibration with 500 samples and no prior",
    ["Probability", "Pairs", "Mean probability", "Share true"],
    bins,
  );
}

const dot = (a, b) => a.reduce((total, value, index) => total + value * b[index], 0);

/** Least squares by Gram-Schmidt on the training half, with the same steps applied to the other. */
function loss([training, test], edges) {
  const neighbours = new Map([...training.keys()].map((gene) => [gene, []]));
  for (const { source, target } of edges) {
    neighbours.get(source).push(target);
    neighbours.get(target).push(source);
  }
  const ofGene = ([gene, others]) => {
    const done = [];
    for (const name of [...others, gene]) {
      let halves = [training.get(name), test.get(name)];
      for (const earlier of done) {
        const slope = dot(halves[0], earlier[0]) / dot(earlier[0], earlier[0]);
        halves = halves.map((values, half) => values.map((value, row) => value - slope * earlier[half][row]));
      }
      done.push(halves);
    }
    const [variance, error] = done.at(-1).map((residuals) => dot(residuals, residuals) / residuals.length);
    return Math.log(variance) / 2 + error / (2 * variance);
  };
  return mean([...neighbours].map(ofGene));
}

function halves(context) {
  const files = breast(context, "Halves of the breast table");
  if (!files) return;
  const [genes, ...rows] = cells(read(files.table)).map((row) => row.slice(2));
  const order = random(1).shuffled(rows);
  const parts = [0, 1].map((half) => order.filter((_, row) => row % 2 === half));
  const paths = parts.map((part, half) => write(context.scratch, `half${half}.tsv`, [genes, ...part]));
  const standardised = (values) => {
    const centre = mean(values);
    const spread = Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / values.length);
    return values.map((value) => (value - centre) / spread);
  };
  const columns = parts.map(
    (part) => new Map(genes.map((gene, column) => [gene, standardised(part.map((row) => Number(row[column])))])),
  );
  const learn = (half, ...options) => records(context.edgewise(["mixed", paths[half], ...options]));
  const posterior = [0, 1].map((half) => learn(half, "--method", "posterior"));
  const asMany = (half) => {
    let [low, high, edges] = [0.15, 1.5, []];
    for (let step = 0; step < 9; step++) {
      const lambda = Math.sqrt(low * high);
      edges = learn(half, "--lambda", `${lambda}`);
      [low, high] = edges.length > posterior[half].length ? [lambda, high] : [low, lambda];
    }
    return edges;
  };
  const summary = (name, [first, second]) => [
    name,
    `${Math.round((first.length + second.length) / 2)}`,
    mean([loss(columns, first), loss([columns[1], columns[0]], second)]),
    f1(first, new Set(second.map(pairOf))),
  ];
  printTable(
    "Halves of the breast table's 624 genes",
    ["", "Edges", "Held-out loss", "Overlap of the halves (F1)"],
    [summary("`posterior`", posterior), summary("MGM", [0, 1].map(asMany))],
  );
}

export default function posterior(context) {
  simulations(context);
  halves(context);
}
