// A picture as a figure for print: whole, on white, with its legend.
import { type Layout, WHOLE } from "./layout";
import { type Mark, paint, textWidth, toSvg } from "./marks";
import { contextOf } from "./painter";
import { Scene } from "./scene";
import { SAMPLE_WIDTH, sampleMarks } from "./shapes";
import type { Picture } from "./types";

/** The width of a journal's page. Labels come out at 6 to 7 points. */
const MILLIMETRES = 180;
const [WIDTH, HEIGHT] = [880, 660];
const TEXT_SIZE = 12;
const DOTS_PER_INCH = 600;
/** PNG's `pHYs` chunk for 600 dots per inch (23,622 per metre), with its length and checksum. */
const RESOLUTION_CHUNK = [0, 0, 0, 9, 112, 72, 89, 115, 0, 0, 92, 70, 0, 0, 92, 70, 1, 20, 148, 67, 65];
const PNG_HEADER_BYTES = 33;
const MARKS_PER_PAUSE = 60;

function figure(picture: Picture, layout: Layout): { marks: Mark[]; height: number } {
  const scene = new Scene(picture, layout, WHOLE, { width: WIDTH, height: HEIGHT }, layout.boundsFor(picture));
  const legend: Mark[] = [];
  const margin = 24;
  let [x, y] = [margin, HEIGHT + 12];
  for (const entry of picture.legend) {
    const width = SAMPLE_WIDTH + 6 + textWidth(entry.label, TEXT_SIZE);
    if (x > margin && x + width > WIDTH - margin) [x, y] = [margin, y + 20];
    legend.push(...sampleMarks(entry, x, y), { text: entry.label, x: x + SAMPLE_WIDTH + 6, y: y + 4, size: TEXT_SIZE });
    x += width + 18;
  }
  if (picture.caption) {
    y += 22;
    legend.push({ text: picture.caption, x: margin, y: y + 4, size: TEXT_SIZE });
  }
  const height = y + margin;
  const paper: Mark = { path: `M0 0H${WIDTH}V${height}H0z`, fill: "paper" };
  const edges = picture.edges.flatMap((_, edge) => scene.edge(edge)).reverse();
  return { marks: [paper, ...edges, ...scene.foreground(), ...legend], height };
}

export function figureSvg(picture: Picture, layout: Layout): string {
  const { marks, height } = figure(picture, layout);
  return toSvg(marks, WIDTH, height, MILLIMETRES);
}

export async function figurePng(picture: Picture, layout: Layout): Promise<Blob> {
  const { marks, height } = figure(picture, layout);
  const canvas = document.createElement("canvas");
  canvas.width = Math.round((MILLIMETRES / 25.4) * DOTS_PER_INCH);
  const scale = canvas.width / WIDTH;
  canvas.height = Math.floor(height * scale);
  const context = contextOf(canvas);
  context.scale(scale, scale);
  let paused = performance.now();
  for (let first = 0; first < marks.length; first += MARKS_PER_PAUSE) {
    paint(context, marks.slice(first, first + MARKS_PER_PAUSE), "light");
    // Reading a pixel makes the browser draw now, not all at once at the end.
    context.getImageData(0, 0, 1, 1);
    if (performance.now() - paused < 30) continue;
    await new Promise((resume) => setTimeout(resume));
    paused = performance.now();
  }
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("This browser cannot make so large an image. Download the SVG instead.");
  return new Blob([png.slice(0, PNG_HEADER_BYTES), new Uint8Array(RESOLUTION_CHUNK), png.slice(PNG_HEADER_BYTES)]);
}
