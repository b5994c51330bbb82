// Nodes and edges as marks.
import type { PathMark } from "./marks";
import type { LegendEntry, PictureEdge, PictureNode, Point } from "./types";

/** A node on the screen or the page. */
export interface Disc extends Point {
  radius: number;
}

const round = (value: number): number => Math.round(value * 10) / 10;
const at = (x: number, y: number): string => `${round(x)} ${round(y)}`;

export function nodeMark({ x, y, radius }: Disc, node: Pick<PictureNode, "shape" | "colour">): PathMark {
  const r = round(radius);
  const path =
    node.shape === "square"
      ? `M${at(x - r, y - r)}h${2 * r}v${2 * r}h${-2 * r}z`
      : `M${at(x - r, y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
  return { path, fill: node.colour ?? "node", stroke: "paper", width: Math.min(1.2, radius / 4) };
}

/** The point that an edge leans towards: its middle, or beside that if it must make room for its reverse. */
export function bendOf(from: Point, to: Point, isCurved: boolean): Point {
  const lean = isCurved ? 0.14 : 0;
  return { x: (from.x + to.x) / 2 + lean * (to.y - from.y), y: (from.y + to.y) / 2 - lean * (to.x - from.x) };
}

export function edgeMarks(
  from: Disc,
  to: Disc,
  edge: Pick<PictureEdge, "colour" | "width" | "dashed" | "head">,
  opacity: number,
  isCurved = false,
): PathMark[] {
  const { colour, width, head } = edge;
  const isLoop = from === to;
  const bend = isLoop ? { x: to.x + 24, y: to.y - 30 } : bendOf(from, to, isCurved);
  const length = Math.hypot(to.x - bend.x, to.y - bend.y) || 1;
  const [dx, dy] = [(to.x - bend.x) / length, (to.y - bend.y) / length];
  /** A point `back` from the target's rim along the edge, and `aside` from that. */
  const near = (back: number, aside = 0): string =>
    at(to.x - dx * (to.radius + 2 + back) - dy * aside, to.y - dy * (to.radius + 2 + back) + dx * aside);
  const size = 4.5 + 1.5 * width;
  const end = head ? near(head === "arrow" ? size : 2) : at(to.x, to.y);
  const route = isLoop
    ? `C${at(to.x - 24, to.y - 30)} ${at(bend.x, bend.y)} `
    : isCurved
      ? `Q${at(bend.x, bend.y)} `
      : "L";
  const dash = edge.dashed ? [3 + 1.5 * width, 2.5 + width] : undefined;
  const marks: PathMark[] = [{ path: `M${at(from.x, from.y)}${route}${end}`, stroke: colour, width, dash, opacity }];
  if (head === "arrow") {
    marks.push({ path: `M${near(0)}L${near(size, size / 2)} ${near(size, -size / 2)}z`, fill: colour, opacity });
  } else if (head === "bar") {
    const path = `M${near(1, 0.7 * size)}L${near(1, -0.7 * size)}`;
    marks.push({ path, stroke: colour, width: Math.max(2, width), opacity });
  }
  return marks;
}

export const SAMPLE_WIDTH = 24;

/** The sample in a line of the legend, whose left middle is at `x`, `y`. */
export function sampleMarks(entry: LegendEntry, x: number, y: number): PathMark[] {
  if ("node" in entry) return [nodeMark({ x: x + SAMPLE_WIDTH / 2, y, radius: 5.5 }, entry.node)];
  return edgeMarks({ x, y, radius: 0 }, { x: x + SAMPLE_WIDTH, y, radius: 0 }, { width: 2, ...entry.edge }, 1);
}
