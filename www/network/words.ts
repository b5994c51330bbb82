// Edges in plain words. An undirected edge is never worded as a cause.
import type { Edge, Network, Run } from "../engine/types";

export const NOT_A_CAUSE = "An edge is a direct association. It does not say that one variable causes the other.";

/** What the run's confidence is, or nothing if it measured none. */
export function confidenceName({ outcome }: Run): string | undefined {
  const meaning = outcome.network.confidence_meaning;
  if (outcome.mixed?.method === "mgm" && outcome.mixed.n_subsamples === 0) return undefined;
  return ["selection frequency", "posterior probability"].find((name) => meaning.startsWith(name)) ?? "confidence";
}

export function describeEdge(network: Network, edge: Edge): string {
  const [a, b] = [network.nodes[edge.source], network.nodes[edge.target]];
  if (network.directed) {
    if (edge.sign === 0) return `${a.name} helps to predict the later level of ${b.name}.`;
    return `Higher ${a.name} is followed by ${edge.sign > 0 ? "higher" : "lower"} ${b.name}, as ${edge.sign > 0 ? "activation" : "repression"} would give.`;
  }
  const rest = "once the other variables are accounted for.";
  if (edge.edge_type === "cc") {
    return edge.sign < 0
      ? `Where ${a.name} is high, ${b.name} tends to be low, ${rest}`
      : `${a.name} and ${b.name} tend to be high together, ${rest}`;
  }
  if (edge.edge_type === "dd") {
    if (edge.sign === 0) return `Some levels of ${a.name} go with some levels of ${b.name}, ${rest}`;
    return `${a.name} “${a.levels[1]}” goes with ${b.name} “${b.levels[edge.sign > 0 ? 1 : 0]}”, ${rest}`;
  }
  const [category, amount] = a.kind === "categorical" ? [a, b] : [b, a];
  if (edge.sign === 0) return `${amount.name} differs between the levels of ${category.name}, ${rest}`;
  return `${amount.name} tends to be ${edge.sign > 0 ? "higher" : "lower"} where ${category.name} is “${category.levels[1]}”, ${rest}`;
}
