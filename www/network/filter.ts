// Which edges a view draws.

import type { Edge, EdgeClass, Findings, Network, View } from "../engine/types";
import { confidenceOf } from "../state/outcome";
import { lookupOf } from "./lookup";
import { flowAround } from "./marks";

export type Filter = Pick<View, "focus" | "max_edges" | "min_confidence" | "hidden"> &
  Partial<Pick<View, "all_arrows">>;

export interface Filtered {
  /** Indices into the network's edges, the most important first. */
  edges: number[];
  /** How many there would be without the limit. */
  available: number;
  /** Of a neighbourhood. */
  centre?: number;
  /** From upstream to downstream: each node's column. */
  layers?: Map<number, number>;
}

/** A whole network is drawn up to this many edges; a larger one opens on its strongest. */
const ALL_UP_TO = 300;
const STRONGEST = 180;
/** A hub's neighbourhood opens on this many of its edges. */
const MOST_SPOKES = 120;

export const readableCount = (count: number): number => (count <= ALL_UP_TO ? count : STRONGEST);

export function signClass({ sign }: Pick<Edge, "sign">): "positive" | "negative" | "unsigned" {
  return sign > 0 ? "positive" : sign < 0 ? "negative" : "unsigned";
}

/** `index` is the edge's in its network. */
export function classesOf(edge: Edge, index: number, findings?: Findings): EdgeClass[] {
  const classes: EdgeClass[] = [signClass(edge), edge.edge_type, edge.prior_backed ? "prior_backed" : "new"];
  const { known, replication } = findings ?? {};
  const retest = replication?.edges[index];
  if (known) classes.push(known.listings[index] ? "known" : "unknown");
  if (replication) classes.push(!retest ? "untested" : retest.is_confirmed ? "confirmed" : "unconfirmed");
  return classes;
}

export function filterEdges(
  network: Network,
  { focus, max_edges, min_confidence, hidden, all_arrows }: Filter,
  findings?: Findings,
): Filtered {
  const { edges } = network;
  const passing = [...edges.keys()].filter(
    (index) =>
      confidenceOf(network, edges[index]) >= min_confidence &&
      (hidden.length === 0 || !classesOf(edges[index], index, findings).some((kind) => hidden.includes(kind))),
  );
  const centre = focus && lookupOf(network).nodeByName.get(focus.node);
  if (!focus || centre === undefined) {
    const limit = max_edges ?? readableCount(passing.length);
    return { edges: passing.slice(0, limit), available: passing.length };
  }

  if (focus.is_flow) {
    const layers = flowAround(network, centre, focus.steps, all_arrows);
    const depth = (index: number): number =>
      Math.max(...[edges[index].source, edges[index].target].map((end) => Math.abs(layers.get(end) ?? Infinity)));
    const inside = passing.filter((index) => depth(index) < Infinity).sort((a, b) => depth(a) - depth(b));
    return { edges: inside.slice(0, max_edges ?? STRONGEST), available: inside.length, centre, layers };
  }
  const rings = ringsAround(network, passing, centre, focus.steps);
  const weakSpokes = new Set(rings[0].slice(MOST_SPOKES));
  const strong = passing.filter((index) => !weakSpokes.has(index));
  const core = weakSpokes.size > 0 ? ringsAround(network, strong, centre, focus.steps) : rings;
  const [first, spokes] = [core.flat(), core[0].length];
  const all = [...new Set([...first, ...rings.flat()])];
  const usual = Math.min(first.length, spokes + (focus.steps === 1 ? Math.max(40, spokes) : STRONGEST));
  return { edges: all.slice(0, max_edges ?? usual), available: all.length, centre };
}

/** The edges within `reach` steps, ring by ring, so that any limit leaves every drawn node joined to the centre. */
function ringsAround({ nodes, edges }: Network, among: number[], centre: number, reach: number): number[][] {
  const steps = new Float64Array(nodes.length).fill(Number.POSITIVE_INFINITY);
  steps[centre] = 0;
  for (let step = 0; step < reach; step++) {
    for (const index of among) {
      const { source, target } = edges[index];
      if (steps[source] === step) steps[target] = Math.min(steps[target], step + 1);
      if (steps[target] === step) steps[source] = Math.min(steps[source], step + 1);
    }
  }
  const rings: number[][] = Array.from({ length: reach + 1 }, () => []);
  for (const index of among) {
    const { source, target } = edges[index];
    if (Math.max(steps[source], steps[target]) <= reach) rings[Math.min(steps[source], steps[target])].push(index);
  }
  return rings;
}
