// Scatter, box and mosaic plots, and selection along the path.
import type { PlotOptions } from "@observablehq/plot";
import type { BoxSummary, PairPlot, PenalisedReport, Tile } from "../engine/types";
import { axis, type PlotLibrary } from "../ui/Plot";
import { colour, groupColour } from "../ui/palette";
import { shortened } from "../ui/shorten";
import { curvesOptions } from "./survivalPlots";

type Of<Kind> = Extract<PairPlot, { kind: Kind }>;

const dots = (count: number) => ({ r: count > 300 ? 1.7 : 2.6, fillOpacity: count > 300 ? 0.4 : 0.65 });

function scatter(Plot: PlotLibrary, { x_name, y_name, dots: points }: Of<"scatter">): PlotOptions {
  return {
    marginLeft: 48,
    marginBottom: 38,
    marginTop: 8,
    grid: true,
    inset: 6,
    x: axis(x_name),
    y: axis(y_name),
    marks: [Plot.dot(points, { ...dots(points.length), fill: colour("node") })],
  };
}

function boxes(Plot: PlotLibrary, { y_name, boxes: groups }: Of<"boxes">): PlotOptions {
  // The golden ratio spreads the dots evenly, and the same way each time.
  const spread = (index: number): number => 0.56 * (((index * 0.618034) % 1) - 0.5);
  const points = groups.flatMap((group, row) => group.dots.map((x, index) => ({ x, y: row + spread(index), row })));
  const side = (offset: number) => (_: BoxSummary, row: number) => row + offset;
  const ink = colour("ink");
  const levels = groups.map(({ level }) => level);
  const names = shortened(levels, 16).map((level, row) => `${level} (${groups[row].count})`);
  const span = { y1: side(-0.3), y2: side(0.3) };
  return {
    height: 46 + Math.max(32 * groups.length, 110),
    marginLeft: 14 + 6.3 * Math.max(...names.map((name) => name.length)),
    marginBottom: 38,
    marginTop: 4,
    x: { ...axis(y_name), grid: true, inset: 6 },
    y: {
      domain: [groups.length - 0.5, -0.5],
      ticks: [...groups.keys()],
      tickFormat: (row: number) => names[row],
      tickSize: 0,
      label: null,
    },
    marks: [
      Plot.dot(points, { ...dots(points.length), x: "x", y: "y", fill: (point) => groupColour(point.row) }),
      Plot.ruleY(groups, { y: side(0), x1: (box) => box.whiskers[0], x2: (box) => box.quartiles[0], stroke: ink }),
      Plot.ruleY(groups, { y: side(0), x1: (box) => box.quartiles[2], x2: (box) => box.whiskers[1], stroke: ink }),
      Plot.rect(groups, {
        ...span,
        x1: (box) => box.quartiles[0],
        x2: (box) => box.quartiles[2],
        fill: "none",
        stroke: ink,
      }),
      Plot.ruleX(groups, { ...span, x: (box) => box.quartiles[1], stroke: ink, strokeWidth: 2 }),
    ],
    color: { type: "identity" },
  };
}

function mosaic(Plot: PlotLibrary, { x_name, y_name, tiles }: Of<"mosaic">): PlotOptions {
  const middle = ([from, to]: [number, number]): number => (from + to) / 2;
  const columns = new Map(tiles.map((tile) => [middle(tile.x), tile.x_level]));
  const levels = [...new Set(tiles.map((tile) => tile.y_level))].sort();
  const isRoomy = ({ x, y }: Tile): boolean => x[1] - x[0] > 0.09 && y[1] - y[0] > 0.09;
  const ticks = [...columns.keys()];
  const names = shortened([...columns.values()], 14);
  const isCrowded = [...columns.values()].join("").length > 32;
  return {
    marginLeft: 54,
    marginBottom: isCrowded ? 72 : 38,
    marginTop: 8,
    x: {
      ...axis(x_name),
      ticks,
      tickFormat: (at: number) => names[ticks.indexOf(at)],
      tickRotate: isCrowded ? -35 : 0,
    },
    y: { ...axis(`Share by ${y_name}`), tickFormat: "%" },
    color: { domain: levels, range: levels.map((_, index) => groupColour(index)), legend: true },
    marks: [
      Plot.rect(tiles, {
        x1: (tile) => tile.x[0],
        x2: (tile) => tile.x[1],
        y1: (tile) => tile.y[0],
        y2: (tile) => tile.y[1],
        fill: "y_level",
        inset: 1,
        title: (tile) => `${tile.x_level}, ${tile.y_level}: ${tile.count}`,
      }),
      Plot.text(tiles.filter(isRoomy), {
        x: (tile) => middle(tile.x),
        y: (tile) => middle(tile.y),
        text: "count",
        fill: colour("ink"),
        stroke: colour("paper"),
      }),
    ],
  };
}

export function pairOptions(Plot: PlotLibrary, plot: PairPlot): PlotOptions {
  if (plot.kind === "survival") return curvesOptions(Plot, plot);
  return plot.kind === "scatter" ? scatter(Plot, plot) : plot.kind === "boxes" ? boxes(Plot, plot) : mosaic(Plot, plot);
}

/** `selections` counts the subsamples that chose an edge at each step; `chosen` is its type's lambda. */
export function pathOptions(
  Plot: PlotLibrary,
  report: PenalisedReport,
  selections: number[],
  mark: { lambda: number; label: string },
): PlotOptions {
  const steps = selections.map((count, step) => [report.path[step].lambda, count / report.n_subsamples]);
  const accent = colour("accent");
  return {
    marginLeft: 44,
    marginBottom: 38,
    x: { ...axis("Lambda, from strict to lenient"), type: "log", reverse: true, tickFormat: "~g" },
    y: { label: null, domain: [0, 1], ticks: [0, 0.5, 1], tickFormat: "%", grid: true },
    marks: [
      Plot.areaY(steps, { x: "0", y: "1", fill: accent, fillOpacity: 0.12 }),
      Plot.line(steps, { stroke: accent, strokeWidth: 2 }),
      Plot.ruleX([mark.lambda], { strokeDasharray: "3 3" }),
      Plot.text([mark], { x: "lambda", text: "label", frameAnchor: "top", dy: -15 }),
    ],
  };
}
