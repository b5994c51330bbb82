// What the benchmarks share.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Seeds that nothing was tuned on. */
export const seeds = (count) => Array.from({ length: count }, (_, index) => 2001 + index);

export const cells = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));

export function records(text) {
  const [header, ...rows] = cells(text);
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}

export const read = (path) => readFileSync(path, "utf8");

export function write(folder, name, rows) {
  const path = join(folder, name);
  writeFileSync(path, `${rows.map((row) => row.join("\t")).join("\n")}\n`);
  return path;
}

export const pairOf = ({ source, target }) => [source, target].sort().join(" ");
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const deviation = (values) =>
  Math.sqrt(sum(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1));

/** Of a list of edges against a set of pairs. */
export const f1 = (edges, truth) =>
  (2 * edges.filter((edge) => truth.has(pairOf(edge))).length) / (edges.length + truth.size);

export const falseShare = (edges, truth) =>
  edges.filter((edge) => !truth.has(pairOf(edge))).length / (edges.length || 1);

export function printTable(title, header, rows) {
  const line = (row) => `| ${row.map((cell) => (typeof cell === "number" ? cell.toFixed(3) : cell)).join(" | ")} |`;
  console.log([`### ${title}`, "", line(header), line(header.map(() => "---")), ...rows.map(line), ""].join("\n"));
}

/** The paper's simulation, with files of experts and pathways. `options` go to `simulate mixed`. */
export function simulate({ edgewise, scratch }, seed, options = []) {
  const [data, truth, experts, pathways] = ["data", "truth", "experts", "pathways"].map((name) =>
    join(scratch, `${name}.tsv`),
  );
  const outputs = ["--truth", truth, "--experts", experts, "--pathways", pathways];
  writeFileSync(data, edgewise(["simulate", "mixed", "--seed", `${seed}`, ...outputs, ...options]));
  return { data, experts, pathways, truth: new Set(records(read(truth)).map(pairOf)) };
}

/** `options` go to `simulate genes`. */
export function simulateGenes({ edgewise, scratch }, seed, genes, samples, options = "") {
  const [data, truth] = ["genes.tsv", "truth.tsv"].map((name) => join(scratch, name));
  const shape = ["--genes", genes, "--samples", samples, ...options.split(" ").filter(Boolean)];
  writeFileSync(data, edgewise(["simulate", "genes", "--seed", seed, "--truth", truth, ...shape]));
  return { data, truth: new Set(records(read(truth)).map(pairOf)) };
}

/** The paths of the breast data, or nothing, with a line that says so, if it is not there. */
export function breast({ shared }, experiment) {
  const path = (name) => join(shared, name);
  if (!existsSync(shared)) return void console.log(`${experiment}: skipped, since it needs ../shared.\n`);
  return {
    table: path("breast/subtype_625x769.tsv"),
    array: path("breast/array_expression.txt.gz"),
    receptor: path("breast/array_er_group.csv"),
    kegg: path("priors/kegg_signalling_edges.tsv"),
    pam50: path("priors/pam50_genes.txt"),
  };
}

/** Seeded uniform numbers (mulberry32), and what is made of them. */
export function random(seed) {
  let state = seed;
  const uniform = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  const shuffled = (items) =>
    items
      .map((item) => [uniform(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  return { normal, shuffled };
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Three significant digits, without an exponent. */
export const significant = (value) => `${Number(value.toPrecision(3))}`;
