// Kaplan-Meier curves and the forest of hazard ratios.
import type { PlotOptions } from "@observablehq/plot";
import type { HazardTerm, Network, PairPlot } from "../engine/types";
import { formatNumber, nodeLabel } from "../ui/format";
import type { PlotLibrary } from "../ui/Plot";
import { colour, groupColour } from "../ui/palette";
import { shortened } from "../ui/shorten";

type Curves = Extract<PairPlot, { kind: "survival" }>;

const ROW = 15;
const LETTER = 6.2;
/** Limits beyond these are drawn at the edge, as for a level without events. */
const RATIOS = [0.02, 50];

export const curvesHeight = ({ curves }: Curves): number => 236 + ROW * curves.length;

export function curvesOptions(Plot: PlotLibrary, { x_name, y_name, times, curves }: Curves): PlotOptions {
  const names = shortened(
    curves.map(({ group }) => group),
    16,
  );
  const marginLeft = Math.max(52, 22 + LETTER * Math.max(...names.map((name) => name.length)));
  const below = { frameAnchor: "bottom-left", textAnchor: "start", dx: 2 - marginLeft } as const;
  const marks = curves.flatMap(({ steps, at_risk }, index) => {
    const [tint, dy] = [groupColour(index), 66 + ROW * index];
    const ended = steps.filter(({ is_censored }) => is_censored);
    return [
      Plot.line([{ time: 0, share: 1 }, ...steps], { x: "time", y: "share", curve: "step-after", stroke: tint }),
      Plot.text(ended, { x: "time", y: "share", text: () => "|", fontSize: 6, fill: tint }),
      Plot.text([names[index]], { ...below, dy, fill: tint, fontWeight: 600 }),
      Plot.text(at_risk, { x: times, text: (count) => formatNumber(count), frameAnchor: "bottom", dy }),
    ];
  });
  return {
    marginLeft,
    marginTop: 24,
    marginBottom: 58 + ROW * curves.length,
    x: { label: null, ticks: times },
    y: {
      label: `${y_name}: share without the event`,
      labelArrow: "none",
      domain: [0, 1],
      tickFormat: "%",
      ticks: 5,
      grid: true,
    },
    marks: [
      ...marks,
      Plot.text(["Time"], { frameAnchor: "bottom", dy: 32 }),
      Plot.text([`At risk, by ${shortened([x_name], 40)[0]}`], { ...below, dy: 50 }),
    ],
  };
}

function termName({ nodes }: Network, { node, level }: HazardTerm): string {
  return nodeLabel(nodes[node]) + (level === undefined ? "" : `: ${nodes[node].levels[level]}`);
}

export const forestHeight = (terms: HazardTerm[]): number => 48 + 20 * terms.length;

export function forestOptions(Plot: PlotLibrary, network: Network, terms: HazardTerm[]): PlotOptions {
  const names = shortened(
    terms.map((term) => termName(network, term)),
    26,
  );
  const within = (ratio: number): number => Math.min(RATIOS[1], Math.max(RATIOS[0], ratio));
  const y = (_: HazardTerm, row: number): number => row;
  const tint = ({ ratio }: HazardTerm): string => colour(ratio > 1 ? "positive" : "negative");
  const domain = [
    Math.min(0.8, ...terms.map(({ low }) => within(low))),
    Math.max(1.25, ...terms.map(({ high }) => within(high))),
  ];
  const isWide = domain[1] / domain[0] > 12;
  return {
    marginLeft: 18 + LETTER * Math.max(...names.map((name) => name.length)),
    marginRight: 40,
    marginTop: 4,
    marginBottom: 38,
    x: {
      type: "log",
      domain,
      ticks: (isWide ? [0.1, 1, 10] : [0.25, 0.5, 0.7, 1, 1.5, 2, 4]).filter(
        (tick) => tick >= domain[0] && tick <= domain[1],
      ),
      tickFormat: String,
      label: "Hazard ratio",
      labelAnchor: "center",
      labelArrow: "none",
    },
    y: {
      domain: [terms.length - 0.5, -0.5],
      ticks: [...terms.keys()],
      tickFormat: (row: number) => names[row],
      tickSize: 0,
      label: null,
    },
    color: { type: "identity" },
    marks: [
      Plot.ruleX([1], { strokeDasharray: "3 3" }),
      Plot.ruleY(terms, {
        y,
        x1: ({ low }) => within(low),
        x2: ({ high }) => within(high),
        stroke: tint,
        strokeWidth: 1.5,
      }),
      Plot.dot(terms, { y, x: ({ ratio }) => within(ratio), fill: tint, r: 3.5 }),
      Plot.text(terms, {
        y,
        text: ({ ratio }) => ratio.toPrecision(3),
        frameAnchor: "right",
        textAnchor: "end",
        dx: 38,
      }),
    ],
  };
}
