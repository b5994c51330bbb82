// How a network's nodes and edges look, and the words for it.
import type { Colouring, Edge, EdgeClass, Node, Run } from "../engine/types";
import type { LegendEntry, PictureEdge, PictureNode } from "../picture/types";
import { signedLabel } from "../ui/format";
import { type Colour, GROUPS } from "../ui/palette";
import { signClass } from "./filter";
import { lookupOf } from "./lookup";

const SIGN_WORDS = {
  undirected: { positive: "Rise together", negative: "One rises, the other falls", unsigned: "Differs by category" },
  directed: { positive: "Activates", negative: "Represses", unsigned: "Regulates, sign unclear" },
};

const N_HUBS = 10;

function signWords(directed: boolean): (typeof SIGN_WORDS)["directed"] {
  return SIGN_WORDS[directed ? "directed" : "undirected"];
}

/** What each class of edge is called, in groups that each divide all the edges. */
export function classWords(directed: boolean): Partial<Record<EdgeClass, string>>[] {
  return [
    signWords(directed),
    { prior_backed: "Backed by a prior", new: "New: in no prior" },
    { known: "Listed in a database", unknown: "In no database" },
    { confirmed: "Confirmed in the second cohort", unconfirmed: "Not confirmed in it", untested: "Not tested in it" },
    { cc: "Continuous with continuous", cd: "Continuous with categorical", dd: "Categorical with categorical" },
  ];
}

export function plainNode(node: Node): PictureNode {
  const { name, kind } = node;
  const label = signedLabel(node);
  if (kind === "survival") return { name, label, shape: "square", colour: "accent" };
  return kind === "categorical" ? { name, label, shape: "square", colour: "category" } : { name, label };
}

export function headOf({ sign }: Pick<Edge, "sign">, directed: boolean): PictureEdge["head"] {
  return directed ? (sign < 0 ? "bar" : "arrow") : undefined;
}

export function edgeWidth(weight: number, fullWeight: number): number {
  return 0.8 + 3 * Math.min(1, Math.abs(weight) / fullWeight) ** 0.8;
}

/** The signs that `edges` have, and what width means. */
export function signLegend(edges: Pick<PictureEdge, "colour">[], directed: boolean): LegendEntry[] {
  const used = new Set(edges.map(({ colour }) => colour));
  const signs = (["positive", "negative", "unsigned"] as const).filter((sign) => used.has(sign));
  return [
    ...signs.map((sign) => ({
      label: signWords(directed)[sign],
      edge: { colour: sign, head: headOf({ sign: sign === "negative" ? -1 : 1 }, directed) },
    })),
    ...(edges.length > 0 ? [{ label: "Thicker is stronger", edge: { colour: "quiet" as const, width: 4 } }] : []),
  ];
}

export function plainEdge(
  edge: Pick<Edge, "source" | "target" | "sign" | "weight">,
  fullWeight: number,
  directed: boolean,
): PictureEdge {
  const { source, target, weight } = edge;
  return {
    source,
    target,
    colour: signClass(edge),
    width: edgeWidth(weight, fullWeight),
    head: headOf(edge, directed),
  };
}

export function kindLegend(nodes: PictureNode[], isPlain = true): LegendEntry[] {
  if (!nodes.some(({ shape }) => shape === "square")) return [];
  const kinds = [
    ["Categorical", "category"],
    ["Survival, by its hazard", "accent"],
  ] as const;
  const squares = kinds
    .filter(([, tint]) => nodes.some(({ colour }) => colour === tint))
    .map(([label, colour]): LegendEntry => ({ label, node: { shape: "square", colour } }));
  return [
    { label: "Continuous", node: { colour: isPlain ? "node" : "quiet" } },
    ...(isPlain
      ? squares
      : [{ label: "Categorical or survival", node: { shape: "square", colour: "quiet" } } as const]),
  ];
}

/** The nodes with the most edges. */
export function hubsOf({ outcome: { network } }: Run): number[] {
  const { incident } = lookupOf(network);
  const joined = [...incident.keys()].filter((node) => incident[node].length > 1);
  const count = Math.min(N_HUBS, Math.ceil(network.nodes.length / 4));
  return joined.sort((a, b) => incident[b].length - incident[a].length).slice(0, count);
}

export function communityName({ findings }: Run, community: number): string {
  const name = findings?.modules?.modules[community - 1]?.terms[0]?.name;
  return name ? `${community}: ${name}` : `Community ${community}`;
}

export function communityColour(community: number): Colour {
  return GROUPS[community - 1] ?? "quiet";
}

/** A colour and its legend's words for each node, or nothing where colour shows only the kind. */
export function colourer(run: Run, colouring: Colouring): ((node: number) => [Colour, string]) | undefined {
  switch (colouring.by) {
    case "kind":
      return undefined;
    case "community":
      return (node) => {
        const colour = communityColour(run.communities[node]);
        return [colour, colour === "quiet" ? "Other" : communityName(run, run.communities[node])];
      };
    case "hubs": {
      const hubs = new Set(hubsOf(run));
      return (node) => (hubs.has(node) ? ["group5", `Hub (the ${hubs.size} with most edges)`] : ["quiet", "Other"]);
    }
    case "gene_set": {
      const members = new Set(colouring.members);
      const { nodes } = run.outcome.network;
      return (node) => (members.has(nodes[node].name) ? ["group5", `In ${colouring.name}`] : ["quiet", "Other"]);
    }
  }
}
