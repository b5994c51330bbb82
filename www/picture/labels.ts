// Places as many labels as fit without touching each other.
import type { Size } from "../ui/useSize";
import { type TextMark, textWidth } from "./marks";
import type { Disc } from "./shapes";
import type { Point } from "./types";

interface LabelRequest {
  text: string;
  disc: Disc;
  /** The direction in which the node's edges leave most room. */
  away: Point;
  bold: boolean;
  /** May cover other nodes, though never a label. */
  insists: boolean;
}

const CELL = 3;
const LONGEST = 28;
const [NODE, LABEL] = [1, 2];
const SIDES: Point[] = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
];

/** Earlier requests win. `obstacles` are the nodes that labels should keep clear of. */
export function placeLabels(
  requests: LabelRequest[],
  obstacles: Disc[],
  { width, height }: Size,
  size: number,
): TextMark[] {
  const columns = Math.ceil(width / CELL);
  const taken = new Uint8Array(columns * Math.ceil(height / CELL));
  /** Visits the rows of the grid that a box covers, until `visit` says true. */
  const scan = (x: number, y: number, w: number, h: number, visit: (from: number, to: number) => boolean): boolean => {
    const [left, right] = [Math.max(0, Math.floor(x / CELL)), Math.min(columns, Math.ceil((x + w) / CELL))];
    for (let row = Math.max(0, Math.floor(y / CELL)); row * CELL < Math.min(height, y + h) && left < right; row++) {
      if (visit(row * columns + left, row * columns + right)) return true;
    }
    return false;
  };
  const fill = (kind: number) => (from: number, to: number) => !taken.fill(kind, from, to);
  const holds = (kind: number) => (from: number, to: number) => {
    for (let cell = from; cell < to; cell++) if (taken[cell] >= kind) return true;
    return false;
  };
  for (const { x, y, radius } of obstacles) {
    const core = Math.max(0, radius - 1.5);
    scan(x - core, y - core, 2 * core, 2 * core, fill(NODE));
  }

  const marks: TextMark[] = [];
  for (const { text: whole, disc, away, bold, insists } of requests) {
    if (disc.x < 0 || disc.y < 0 || disc.x > width || disc.y > height) continue;
    const text = whole.length > LONGEST ? `${[...whole].slice(0, LONGEST - 1).join("")}…` : whole;
    const [w, h, gap] = [textWidth(text, size, bold), size, disc.radius + CELL + (bold ? 3 : 0)];
    const corners = SIDES.toSorted((a, b) => (b.x - a.x) * away.x + (b.y - a.y) * away.y * 0.7)
      .map(({ x, y }) => [disc.x - w / 2 + x * (gap + w / 2), disc.y - h / 2 + y * (gap + h / 2), x, y])
      .filter(([x, y]) => x >= 0 && y >= 0 && x + w <= width && y + h <= height);
    const clearOf = (kind: number, margin = 0): number[] | undefined =>
      corners.find(
        ([x, y, dx, dy]) =>
          !scan(x, y, w, h, holds(kind)) && !scan(x + dx * margin, y + dy * margin, w, h, holds(kind)),
      );
    // A label that also touched a node on its far side could be taken for that node's.
    const corner = clearOf(NODE, 2 * CELL) ?? (insists ? (clearOf(NODE) ?? clearOf(LABEL)) : undefined);
    if (!corner) continue;
    scan(corner[0] - 1, corner[1], w + 2, h, fill(LABEL));
    marks.push({ text, x: corner[0], y: corner[1] + 0.85 * h, size, bold });
  }
  return marks;
}
