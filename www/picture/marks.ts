// The shapes that pictures are drawn with. The screen, SVG and PNG all draw the same ones.
import { type Colour, hex, type Theme } from "../ui/palette";

export const FONT_FAMILY = "Arial, Helvetica, sans-serif";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PathMark {
  path: string;
  /** What it stands for, shown on hovering in an SVG. */
  title?: string;
  fill?: Colour;
  stroke?: Colour;
  width?: number;
  dash?: number[];
  opacity?: number;
}

export interface TextMark {
  text: string;
  /** The left end of the baseline. */
  x: number;
  y: number;
  size: number;
  bold?: boolean;
}

export type Mark = PathMark | TextMark;

const HALO = 3;

export const boxPath = ({ x, y, width, height }: Box): string =>
  `M${x.toFixed(1)} ${y.toFixed(1)}h${width.toFixed(1)}v${height.toFixed(1)}h${(-width).toFixed(1)}z`;

const font = (size: number, bold?: boolean): string => `${bold ? "bold " : ""}${size}px ${FONT_FAMILY}`;

const widths = new Map<string, number>();
let ruler: CanvasRenderingContext2D | undefined;

export function textWidth(text: string, size: number, bold?: boolean): number {
  const key = `${bold ? 1 : 0}${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    ruler ??= document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    ruler.font = font(12, bold);
    width = ruler.measureText(text).width / 12;
    widths.set(key, width);
  }
  return width * size;
}

export function paint(context: CanvasRenderingContext2D, marks: Mark[], theme: Theme, hasHalos = true): void {
  context.lineJoin = "round";
  for (const mark of marks) {
    if ("text" in mark) {
      context.globalAlpha = 1;
      context.setLineDash([]);
      context.font = font(mark.size, mark.bold);
      context.lineWidth = HALO;
      context.strokeStyle = hex("paper", theme);
      if (hasHalos) context.strokeText(mark.text, mark.x, mark.y);
      context.fillStyle = hex("ink", theme);
      context.fillText(mark.text, mark.x, mark.y);
      continue;
    }
    const path = new Path2D(mark.path);
    context.globalAlpha = mark.opacity ?? 1;
    if (mark.fill) {
      context.fillStyle = hex(mark.fill, theme);
      context.fill(path);
    }
    if (mark.stroke) {
      context.strokeStyle = hex(mark.stroke, theme);
      context.lineWidth = mark.width ?? 1;
      context.setLineDash(mark.dash ?? []);
      context.stroke(path);
    }
  }
}

/** XML cannot hold control characters, even escaped. */
function xmlText(text: string): string {
  return new XMLSerializer().serializeToString(new Text(text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ")));
}

/** No attribute may hold a user's text. */
function tag(name: string, attributes: Record<string, string | number | undefined>, content = ""): string {
  let text = `<${name}`;
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined) text += ` ${key}="${typeof value === "number" ? Math.round(value * 100) / 100 : value}"`;
  }
  return content ? `${text}>${content}</${name}>\n` : `${text}/>\n`;
}

export function svgElement(mark: Mark): string {
  if ("text" in mark) {
    const { x, y, size, bold, text } = mark;
    return tag("text", { x, y, "font-size": size, "font-weight": bold ? "bold" : undefined }, xmlText(text));
  }
  const attributes = pathAttributes(mark, (name) => hex(name, "light"));
  return tag("path", attributes, mark.title && tag("title", {}, xmlText(mark.title)));
}

export function svgDocument(elements: string, { x, y, width, height }: Box, millimetres: number): string {
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    viewBox: [x, y, width, height].map((value) => value.toFixed(1)).join(" "),
    width: `${millimetres}mm`,
    height: `${((millimetres * height) / width).toFixed(1)}mm`,
    "font-family": FONT_FAMILY,
    "stroke-linejoin": "round",
  };
  return tag("svg", root, `\n${elements}`);
}

export function pathAttributes(
  mark: PathMark,
  colourOf: (name: Colour) => string,
): Record<string, string | number | undefined> {
  return {
    d: mark.path,
    fill: mark.fill ? colourOf(mark.fill) : "none",
    stroke: mark.stroke && colourOf(mark.stroke),
    "stroke-width": mark.width,
    "stroke-dasharray": mark.dash?.map((length) => length.toFixed(1)).join(" "),
    opacity: mark.opacity,
  };
}
