// The map of a network's modules, and the picture of one of them.
import type { Module, Modules, Network, Run, TraitLink } from "../engine/types";
import { signClass } from "../network/filter";
import { lookupOf } from "../network/lookup";
import { communityColour, plainEdge, plainNode, signLegend } from "../network/style";
import type { Picture, PictureEdge, PictureNode } from "../picture/types";
import { formatCount, formatNumber, nodeLabel } from "../ui/format";
import type { Colour } from "../ui/palette";

const MOST_MODULES = 18;
const MOST_TRAITS = 5;
const MODULES_PER_TRAIT = 2;
/** A clinical variable is drawn with the modules that it follows this surely and, unless it is survival, this closely. */
const TRAIT_FDR = 0.05;
const LEAST_CORRELATION = 0.3;
const MOST_EDGES = 110;

export const leadingGenes = ({ nodes }: Network, { genes }: Module, count: number): string =>
  genes
    .slice(0, count)
    .map((gene) => nodeLabel(nodes[gene]))
    .join(", ");

export const moduleName = (network: Network, module: Module): string =>
  module.terms[0]?.name ?? leadingGenes(network, module, 3);

/** Grey sets a module without a term apart, unless none has one. */
const isGrey = ({ terms }: Module, { findings }: Run): boolean =>
  terms.length === 0 && Boolean(findings?.modules?.modules.some((other) => other.terms.length > 0));

/** As the network's communities are coloured, while the colours last. */
export function moduleColour(module: Module, run: Run): Colour {
  const colour = communityColour(module.number);
  return isGrey(module, run) ? "quiet" : colour === "quiet" ? "node" : colour;
}

/** A cell type is named after the tissue of its atlas, which may be another, so it says less than a process. */
const vagueness = ({ terms: [term] }: Module): number =>
  term ? term.fdr + Number(term.collection === "Cell type") : 2;

/** Named ones first, the surest name first. */
export const byName = (modules: Module[]): Module[] => modules.toSorted((a, b) => vagueness(a) - vagueness(b));

/** The variable of interest and survival come first, then those that follow a module most closely. */
function drawnTraits({ analysis, outcome: { network } }: Run, modules: Module[]): (TraitLink & { module: number })[][] {
  const links = modules.flatMap(({ traits }, module) => traits.map((link) => ({ ...link, module })));
  // More levels follow any score more closely, and say less.
  const closeness = ({ node, weight }: TraitLink): number =>
    Math.abs(weight) / Math.max(2, network.nodes[node].levels.length) ** 0.25;
  const clear = links
    .filter(({ fdr, weight, hazard }) => fdr < TRAIT_FDR && (hazard || Math.abs(weight) >= LEAST_CORRELATION))
    .sort((a, b) => closeness(b) - closeness(a));
  const isAskedAbout = (node: number): number =>
    Number(network.nodes[node].kind === "survival" || network.nodes[node].name === analysis.preparation.target);
  const nodes = [...new Set(clear.map(({ node }) => node))].sort((a, b) => isAskedAbout(b) - isAskedAbout(a));
  return nodes
    .slice(0, MOST_TRAITS)
    .map((node) => clear.filter((link) => link.node === node).slice(0, MODULES_PER_TRAIT));
}

/** `modules` are the picture's first nodes, and `traits` the network's nodes that the rest stand for. */
export function drawMap(run: Run, found: Modules): { picture: Picture; modules: Module[]; traits: number[] } {
  const { network } = run.outcome;
  const modules = byName(found.modules).slice(0, MOST_MODULES);
  const largest = Math.max(...modules.map(({ genes }) => genes.length));
  const traits = drawnTraits(run, modules);
  const nodes: PictureNode[] = [
    ...modules.map((module) => ({
      name: `\n${module.number}`,
      label: moduleName(network, module).replace(/^(?=.{43})(.{1,40}) .*/, "$1…"),
      colour: moduleColour(module, run),
      radius: 6 + 17 * Math.sqrt(module.genes.length / largest),
    })),
    ...traits.map(([{ node }]) => ({
      ...plainNode(network.nodes[node]),
      shape: "square" as const,
      colour: "category" as const,
      radius: 7,
    })),
  ];
  const toTraits = traits.flatMap((links, trait) =>
    links.map(
      (link): PictureEdge => ({
        source: modules.length + trait,
        target: link.module,
        colour: signClass(link),
        width: 0.8 + 2.2 * Math.abs(link.weight),
        dashed: true,
      }),
    ),
  );
  // Each module keeps its two closest ties.
  const place = (number: number): number => modules.findIndex((module) => module.number === number);
  const ties = modules.map(() => 0);
  const between: PictureEdge[] = [];
  for (const [source, target, count] of found.links.map(([a, b, count]) => [place(a), place(b), count])) {
    if (source < 0 || target < 0 || Math.min(ties[source]++, ties[target]++) >= 2) continue;
    between.push({ source, target, colour: "quiet", width: Math.min(4, 0.8 + Math.log10(count)) });
  }
  const legend: Picture["legend"] = [
    { label: "Module: larger has more genes", node: { colour: "node" } },
    ...(modules.some((module) => isGrey(module, run))
      ? [{ label: "No term: named by its genes", node: { colour: "quiet" } } as const]
      : []),
    { label: "Most edges between them", edge: { colour: "quiet" } },
    ...signLegend(toTraits, false)
      .slice(0, -1)
      .map((entry) => ("edge" in entry ? { ...entry, edge: { ...entry.edge, dashed: true } } : entry)),
  ];
  const caption = `${formatNumber(modules.length)} of ${formatCount(found.modules.length, "module")}, each with its two closest ties.${traits.length > 0 ? " Squares are the clinical variables that follow a module’s score most closely, each taken alone." : ""}`;
  return {
    picture: { nodes, edges: [...toTraits, ...between], legend, caption, longestLabel: 42 },
    modules,
    traits: traits.map(([{ node }]) => node),
  };
}

/** Its edges among the genes that follow its score most closely. `genes` and `edges` index the network. */
export function drawModule(run: Run, module: Module): { picture: Picture; genes: number[]; edges: number[] } {
  const { network } = run.outcome;
  const ranks = new Map(module.genes.map((gene, rank) => [gene, rank]));
  const rankOf = (edge: number): number =>
    Math.max(ranks.get(network.edges[edge].source) ?? Infinity, ranks.get(network.edges[edge].target) ?? Infinity);
  const inside = [...network.edges.keys()].filter((edge) => rankOf(edge) < Infinity);
  const edges = inside.sort((a, b) => rankOf(a) - rankOf(b)).slice(0, MOST_EDGES);
  const genes = [...new Set(edges.flatMap((edge) => [network.edges[edge].source, network.edges[edge].target]))];
  const named = new Set(module.terms[0]?.genes);
  const colour = moduleColour(module, run);
  const drawn = edges.map((index) => {
    const edge = network.edges[index];
    return {
      ...plainEdge(edge, lookupOf(network).fullWeight, false),
      source: genes.indexOf(edge.source),
      target: genes.indexOf(edge.target),
    };
  });
  const picture: Picture = {
    nodes: genes.map((gene) => ({
      ...plainNode(network.nodes[gene]),
      colour: named.size === 0 ? "node" : named.has(gene) ? colour : "quiet",
    })),
    edges: drawn,
    legend: [
      ...(named.size > 0 ? [{ label: `In “${module.terms[0].name}”`, node: { colour } }] : []),
      ...signLegend(drawn, false),
    ],
    caption:
      edges.length < inside.length
        ? `The ${genes.length} of its ${formatNumber(module.genes.length)} genes that follow its score most closely.`
        : undefined,
  };
  return { picture, genes, edges };
}
