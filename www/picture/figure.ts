// A figure for print: a drawing on white, under its title and above its legend and caption.
import { pause } from "../ui/pause";
import type { Size } from "../ui/useSize";
import { type Box, boxPath, type Mark, paint, svgDocument, svgElement, textWidth } from "./marks";
import { contextOf } from "./painter";
import { SAMPLE_WIDTH, sampleMarks } from "./shapes";
import type { LegendEntry } from "./types";

/** The width of a journal's page. */
export const PAGE_MILLIMETRES = 180;
const POINTS_PER_MILLIMETRE = 72 / 25.4;
const [TEXT_POINTS, TITLE_POINTS] = [7, 9];
const DOTS_PER_INCH = 600;
/** PNG's `pHYs` chunk for 600 dots per inch (23,622 per metre), with its length and checksum. */
const RESOLUTION_CHUNK = [0, 0, 0, 9, 112, 72, 89, 115, 0, 0, 92, 70, 0, 0, 92, 70, 1, 20, 148, 67, 65];
const PNG_HEADER_BYTES = 33;
const MARKS_PER_BATCH = 60;
const PAUSE_EVERY_MS = 30;

/** A drawing, with the words that explain it. */
export interface Plate {
  /** Made as they are used, since a large network has too many to make at once. */
  marks: () => Iterable<Mark>;
  /** The part to print. */
  box: Box;
  labelSize: number;
  legend: LegendEntry[];
  caption: string;
  title?: string;
}

export interface Figure {
  marks: Plate["marks"];
  box: Box;
  millimetres: number;
}

/** How many units of a drawing make a typographic point, when it is printed this wide. */
export const pointOf = ({ width }: Size, millimetres: number): number => width / (millimetres * POINTS_PER_MILLIMETRE);

/** Breaks lines between words, and within a word that is too long for one. */
function wrapped(text: string, width: number, size: number, bold?: boolean): string[] {
  const fits = (line: string): boolean => textWidth(line.trimEnd(), size, bold) <= width;
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const piece of (paragraph.match(/\S+\s*/g) ?? []).flatMap((word) => (fits(word) ? word : [...word]))) {
      if (lines.length > 0 && fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
    return lines.map((line) => line.trimEnd());
  });
}

export function compose({ marks, box, legend, caption, title = "" }: Plate, millimetres = PAGE_MILLIMETRES): Figure {
  const point = pointOf(box, millimetres);
  const [size, margin] = [TEXT_POINTS * point, 8 * point];
  const [left, room, line, foot] = [box.x + margin, box.width - 2 * margin, 1.45 * size, box.y + box.height];
  const words: Mark[] = [];
  const write = (lines: string[], x: number, top: number, size: number, bold?: boolean): void =>
    void words.push(...lines.map((text, row) => ({ text, x, y: top + (1.45 * row + 1.07) * size, size, bold })));

  const titleSize = TITLE_POINTS * point;
  const heading = wrapped(title, room, titleSize, true);
  const top = heading.length > 0 ? box.y - margin - 1.45 * titleSize * heading.length : box.y;
  write(heading, left, top + margin, titleSize, true);

  const indent = SAMPLE_WIDTH + size / 2;
  let [x, y, bottom] = [left, foot + margin / 2, foot + margin / 2];
  for (const entry of legend) {
    const lines = wrapped(entry.label, room - indent, size);
    if (lines.length === 0) continue;
    const width = indent + Math.max(...lines.map((text) => textWidth(text, size)));
    if (x > left && x + width > left + room) [x, y] = [left, bottom];
    words.push(...sampleMarks(entry, x, y + line / 2));
    write(lines, x + indent, y, size);
    [x, bottom] = [x + width + 1.5 * size, Math.max(bottom, y + Math.max(14, line * lines.length))];
  }
  const lines = wrapped(caption, room, size);
  write(lines, left, bottom + size / 2, size);
  bottom += size / 2 + line * lines.length + margin / 2;

  const paper = (from: number, to: number): Mark[] =>
    to > from ? [{ path: boxPath({ ...box, y: from, height: to - from }), fill: "paper" }] : [];
  return {
    *marks() {
      yield* paper(top, bottom);
      yield* marks();
      // Edges that leave a zoomed picture must not cross the words.
      yield* [...paper(top, box.y), ...paper(foot, bottom), ...words];
    },
    box: { ...box, y: top, height: bottom - top },
    millimetres,
  };
}

/** Hands marks to `use` a few at a time, pausing so that the page stays alive. */
async function inBatches(marks: Iterable<Mark>, use: (batch: Mark[]) => void, signal?: AbortSignal): Promise<void> {
  const batch: Mark[] = [];
  let paused = performance.now();
  for (const mark of marks) {
    if (batch.push(mark) < MARKS_PER_BATCH) continue;
    use(batch.splice(0));
    if (performance.now() - paused < PAUSE_EVERY_MS) continue;
    await pause();
    if (signal?.aborted) return;
    paused = performance.now();
  }
  use(batch);
}

export async function figureSvg({ marks, box, millimetres }: Figure): Promise<string> {
  let elements = "";
  await inBatches(marks(), (batch) => (elements += batch.map(svgElement).join("")));
  return svgDocument(elements, box, millimetres);
}

/** Draws a figure `width` pixels wide. */
export async function figureCanvas(
  { marks, box }: Figure,
  width: number,
  signal?: AbortSignal,
): Promise<HTMLCanvasElement> {
  const scale = width / box.width;
  const canvas = Object.assign(document.createElement("canvas"), { width, height: Math.floor(box.height * scale) });
  const context = contextOf(canvas);
  context.setTransform(scale, 0, 0, scale, -scale * box.x, -scale * box.y);
  const draw = (batch: Mark[]): void => {
    paint(context, batch, "light", false);
    // Reading a pixel makes the browser draw now, not all at once at the end.
    context.getImageData(0, 0, 1, 1);
  };
  await inBatches(marks(), draw, signal);
  return canvas;
}

export async function figurePng(figure: Figure): Promise<Blob> {
  const canvas = await figureCanvas(figure, Math.round((figure.millimetres / 25.4) * DOTS_PER_INCH));
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("This browser cannot make so large an image. Download the SVG instead.");
  return new Blob([png.slice(0, PNG_HEADER_BYTES), new Uint8Array(RESOLUTION_CHUNK), png.slice(PNG_HEADER_BYTES)]);
}
