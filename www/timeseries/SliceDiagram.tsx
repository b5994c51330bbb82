// The two-slice network: every gene at one time point on the left, and at the next on the right.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { SliceArc } from "../engine/types";
import { Legend } from "../picture/Legend";
import type { LegendEntry, Point } from "../picture/types";
import { download } from "../ui/download";
import { IconButton } from "../ui/icons";
import { type Colour, hex } from "../ui/palette";
import { theme } from "../ui/theme";
import { useSize } from "../ui/useSize";
import "./timeseries.css";

const ROW = 26;
const TOP = 44;
const RADIUS = 5;
const LETTER = 7.5;
const LONGEST_LABEL = 14;

/** An arc whose sign may be unknown, and which may be the one to look at. */
export type DrawnArc = SliceArc & { look?: Colour };

interface Props {
  label: string;
  names: string[];
  /** The genes that get a row. */
  genes: number[];
  arcs: DrawnArc[];
  legend: LegendEntry[];
}

export function arcColour({ source, target, weight }: SliceArc): Colour {
  return source === target ? "quiet" : weight < 0 ? "negative" : "positive";
}

/** The entries that these arcs need. */
export function signLegend(arcs: SliceArc[]): LegendEntry[] {
  const entries: [boolean, LegendEntry][] = [
    [true, { label: "Activates", edge: { colour: "positive", head: "arrow" } }],
    [true, { label: "Represses", edge: { colour: "negative", head: "bar" } }],
    [
      arcs.some((arc) => arc.source === arc.target),
      { label: "Its own past", edge: { colour: "quiet", head: "arrow" } },
    ],
    [arcs.some((arc) => arc.reversible), { label: "Direction unknown", edge: { colour: "unsigned", dashed: true } }],
  ];
  return entries.filter(([isUsed]) => isUsed).map(([, entry]) => entry);
}

/** An arrow's head or a bar at `tip`, for a line that arrives heading right (1) or left (-1). */
function head({ x, y }: Point, heading: number, isBar: boolean): string {
  return isBar ? `M${x} ${y - 5}v10h${-2 * heading}v-10z` : `M${x} ${y}l${-8 * heading} -4v8z`;
}

export function SliceDiagram({ label, names, genes, arcs, legend }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const width = Math.min(760, Math.max(300, useSize(box).width));
  const paint = (name: Colour): string => hex(name, theme.value);
  const short = (gene: number): string =>
    names[gene].length > LONGEST_LABEL ? `${names[gene].slice(0, LONGEST_LABEL - 1)}…` : names[gene];
  const labelWidth = 14 + LETTER * Math.max(3, ...genes.map((gene) => short(gene).length));
  const bow = arcs.some(({ lag }) => lag === 0) ? width / 5 : 0;
  const [left, right] = [labelWidth + 12, width - labelWidth - bow - 24];
  const rows = new Map(genes.map((gene, row) => [gene, TOP + row * ROW]));
  const height = TOP + genes.length * ROW - 8;

  const drawArc = (arc: DrawnArc): JSX.Element => {
    const [from, to] = [rows.get(arc.source) ?? 0, rows.get(arc.target) ?? 0];
    // Arcs from above arrive a little high, and from below a little low, so that their heads stay apart.
    const y = to + 4 * Math.sign(from - to);
    const tip = { x: arc.lag === 0 ? right + labelWidth : right - RADIUS - 3, y };
    const reach = tip.x + 16 + bow * Math.sqrt(Math.abs(from - to) / height);
    const middle = (left + right) / 2;
    const route =
      arc.lag === 0
        ? `M${tip.x} ${from}C${reach} ${from} ${reach} ${y} ${tip.x + (arc.reversible ? 0 : 2)} ${y}`
        : `M${left} ${from}C${middle} ${from} ${middle} ${y} ${tip.x - 2} ${y}`;
    const tone = paint(arc.look ?? arcColour(arc));
    return (
      <g key={`${arc.source} ${arc.target} ${arc.lag}`}>
        <title>{`${names[arc.source]} to ${names[arc.target]}, lag ${arc.lag}`}</title>
        <path
          d={route}
          fill="none"
          stroke={tone}
          stroke-width={arc.look === "accent" ? 2.6 : 1.4}
          stroke-dasharray={arc.reversible ? "5 3" : undefined}
        />
        {!arc.reversible && <path d={head(tip, arc.lag === 0 ? -1 : 1, arc.weight < 0)} fill={tone} />}
      </g>
    );
  };
  const save = (): void => {
    const svg = box.current?.querySelector("svg[role=img]");
    if (svg) download("time-slices.svg", new XMLSerializer().serializeToString(svg), "image/svg+xml");
  };
  return (
    <div ref={box} class="slice-diagram">
      <div class="row">
        <Legend entries={legend} />
        <IconButton icon="download" label="Download as SVG" onClick={save} />
      </div>
      <svg
        role="img"
        aria-label={label}
        width={width}
        height={height}
        font-family="system-ui, sans-serif"
        font-size="12"
      >
        <rect width={width} height={height} fill={paint("paper")} />
        <g fill={paint("ink")} text-anchor="middle" font-weight="600">
          <text x={left} y="18">
            Time t
          </text>
          <text x={right} y="18">
            {arcs.some(({ lag }) => lag > 1) ? "Later" : "Time t + 1"}
          </text>
        </g>
        {arcs.toReversed().map(drawArc)}
        {[...rows].map(([gene, y]) => (
          <g key={gene} fill={paint("ink")}>
            <circle cx={left} cy={y} r={RADIUS} fill={paint("node")} />
            <circle cx={right} cy={y} r={RADIUS} fill={paint("node")} />
            <text x={left - 10} y={y + 4} text-anchor="end">
              {short(gene)}
            </text>
            <text x={right + 10} y={y + 4}>
              {short(gene)}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}

/** Small networks give every gene a row. */
export const SMALL_NETWORK = 25;

export function rowsFor(nGenes: number, arcs: { source: number; target: number }[]): number[] {
  if (nGenes <= SMALL_NETWORK) return Array.from({ length: nGenes }, (_, gene) => gene);
  return [...new Set(arcs.flatMap(({ source, target }) => [source, target]))].sort((a, b) => a - b);
}
