// The two-slice network: every gene at one time point on the left, and at the next on the right.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { SliceArc } from "../engine/types";
import { PAGE_MILLIMETRES, type Plate } from "../picture/figure";
import { Legend } from "../picture/Legend";
import { FONT_FAMILY, type Mark, type PathMark, pathAttributes, textWidth } from "../picture/marks";
import { FigureButton } from "../picture/onShow";
import { nodeMark } from "../picture/shapes";
import type { LegendEntry, Point } from "../picture/types";
import { type Colour, colour } from "../ui/palette";
import { shortened } from "../ui/shorten";
import { useSize } from "../ui/useSize";
import "./timeseries.css";

const ROW = 26;
const TOP = 44;
const RADIUS = 5;
const TEXT_SIZE = 12;
const WIDEST = 760;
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
  /** Says which arcs these are, under a figure. */
  caption: string;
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

function diagram({ names, genes, arcs }: Props, width: number): { marks: Mark[]; height: number } {
  const labels = shortened(
    genes.map((gene) => names[gene]),
    LONGEST_LABEL,
  );
  const labelWidth = 14 + Math.max(22, ...labels.map((text) => textWidth(text, TEXT_SIZE)));
  const bow = arcs.some(({ lag }) => lag === 0) ? width / 5 : 0;
  const [left, right] = [labelWidth + 12, width - labelWidth - bow - 24];
  const rows = new Map(genes.map((gene, row) => [gene, TOP + row * ROW]));
  const height = TOP + genes.length * ROW - 8;

  const arcMarks = (arc: DrawnArc): PathMark[] => {
    const [from, to] = [rows.get(arc.source) ?? 0, rows.get(arc.target) ?? 0];
    // Arcs from above arrive a little high, and from below a little low, so that their heads stay apart.
    const y = to + 4 * Math.sign(from - to);
    const tip = { x: arc.lag === 0 ? right + labelWidth : right - RADIUS - 3, y };
    const reach = tip.x + 16 + bow * Math.sqrt(Math.abs(from - to) / height);
    const middle = (left + right) / 2;
    const path =
      arc.lag === 0
        ? `M${tip.x} ${from}C${reach} ${from} ${reach} ${y} ${tip.x + (arc.reversible ? 0 : 2)} ${y}`
        : `M${left} ${from}C${middle} ${from} ${middle} ${y} ${tip.x - 2} ${y}`;
    const stroke = arc.look ?? arcColour(arc);
    const title = `${names[arc.source]} to ${names[arc.target]}, lag ${arc.lag}`;
    const line = { path, title, stroke, width: arc.look === "accent" ? 2.6 : 1.4 };
    if (arc.reversible) return [{ ...line, dash: [5, 3] }];
    return [line, { path: head(tip, arc.lag === 0 ? -1 : 1, arc.weight < 0), fill: stroke }];
  };
  /** `before` is the share of the text that lies to the left of `x`. */
  const written = (text: string, x: number, y: number, before: number, bold?: boolean): Mark => ({
    text,
    x: x - before * textWidth(text, TEXT_SIZE, bold),
    y,
    size: TEXT_SIZE,
    bold,
  });
  const marks = [
    written("Time t", left, 18, 0.5, true),
    written(arcs.some(({ lag }) => lag > 1) ? "Later" : "Time t + 1", right, 18, 0.5, true),
    ...arcs.toReversed().flatMap(arcMarks),
    ...[...rows.values()].flatMap((y, row) => [
      ...[left, right].map((x) => nodeMark({ x, y, radius: RADIUS }, {})),
      written(labels[row], left - 10, y + 4, 1),
      written(labels[row], right + 10, y + 4, 0),
    ]),
  ];
  return { marks, height };
}

export function SliceDiagram(props: Props): JSX.Element {
  const { label, legend, caption } = props;
  const holder = useRef<HTMLDivElement>(null);
  const width = Math.min(WIDEST, Math.max(300, useSize(holder).width));
  const { marks, height } = diagram(props, width);
  const plate = (millimetres: number): Plate => {
    // Nothing depends on the width but the arcs' length, so the names keep their size in print.
    const width = Math.round((WIDEST * millimetres) / PAGE_MILLIMETRES);
    const box = { x: 0, y: 0, width, height };
    return {
      marks: () => diagram(props, width).marks,
      box,
      labelSize: TEXT_SIZE,
      legend,
      caption: `${label}. ${caption}`,
    };
  };
  return (
    <div ref={holder} class="slice-diagram">
      <div class="row">
        <Legend entries={legend} />
        <FigureButton label={label} plate={plate} />
      </div>
      <svg role="img" aria-label={label} width={width} height={height} font-family={FONT_FAMILY} font-size={TEXT_SIZE}>
        {marks.map((mark, index) =>
          "text" in mark ? (
            <text key={index} x={mark.x} y={mark.y} fill={colour("ink")} font-weight={mark.bold ? "bold" : undefined}>
              {mark.text}
            </text>
          ) : (
            <path key={index} {...pathAttributes(mark, colour)}>
              {mark.title && <title>{mark.title}</title>}
            </path>
          ),
        )}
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
