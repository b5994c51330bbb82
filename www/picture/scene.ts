// A picture as it falls on a surface of a given size.
import type { Camera } from "../engine/types";
import { nodeLabel } from "../ui/format";
import { shortened } from "../ui/shorten";
import type { Size } from "../ui/useSize";
import { type Label, placeLabels } from "./labels";
import type { Layout } from "./layout";
import type { Mark, PathMark } from "./marks";
import { bendOf, type Disc, edgeMarks, nodeMark } from "./shapes";
import type { Picked, Picture, Point } from "./types";

/** Small networks are not blown up past this many pixels per unit. */
const LARGEST_SCALE = 3.2;
/** A layout is stretched this far, at most, to fill a wide or tall surface. */
const MOST_STRETCH = 1.7;
/** In a tangle no label would fit, so this many hubs get theirs regardless. */
const HUB_LABELS = 8;
const LONGEST_LABEL = 28;
/** So many nodes can be drawn and labelled within a frame. */
const MOST_IN_FRONT = 1500;
/** How far outside the surface a node can still show. */
const LARGEST_RADIUS = 30;

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

/** What does not depend on the places. */
interface Structure {
  degree: Uint32Array;
  curved: boolean[];
  byDegree: number[];
  names: string[];
}

/** What a node or edge brings forward: its ends, and their neighbours. */
interface Stress {
  centres: Set<number>;
  near: Set<number>;
}

const structures = new WeakMap<Picture, Structure>();

function structureOf(picture: Picture): Structure {
  const { nodes, edges } = picture;
  const known = structures.get(picture);
  if (known) return known;
  const degree = new Uint32Array(nodes.length);
  const arcs = new Set<number>();
  for (const { source, target, head, faint } of edges) {
    if (head) arcs.add(source * nodes.length + target);
    if (faint) continue;
    degree[source]++;
    degree[target]++;
  }
  const curved = edges.map(({ source, target }) => arcs.has(target * nodes.length + source));
  const rank = (node: number): number =>
    degree[node] +
    (nodes[node].shape === "square" ? 0.5 : 0) +
    (nodes[node].radius ?? 0) -
    (nodes[node].faint ? 1e6 : 0);
  const byDegree = nodes.map((_, node) => node).sort((a, b) => rank(b) - rank(a));
  const structure = {
    degree,
    curved,
    byDegree,
    names: shortened(nodes.map(nodeLabel), picture.longestLabel ?? LONGEST_LABEL),
  };
  structures.set(picture, structure);
  return structure;
}

function distanceToSegment(point: Point, a: Point, b: Point): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = clamp(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.sqrt((point.x - a.x - along * dx) ** 2 + (point.y - a.y - along * dy) ** 2);
}

export class Scene {
  readonly picture: Picture;
  readonly size: Size;
  /** Missing for a node that has no place yet. */
  readonly discs: (Disc | undefined)[];
  readonly labelSize: number;
  /** The lesser nodes of a very large picture. They have no labels, and fill in with the edges. */
  readonly crowd: number[];

  /** The other nodes in sight, the most important first. */
  private readonly front: number[];
  private readonly structure: Structure;
  private readonly pinned: boolean[];
  private readonly origin: Point;
  private readonly scale: Point;
  private readonly edgeScale: number;
  private readonly crowding: number;

  constructor(picture: Picture, layout: Layout, camera: Camera, size: Size) {
    this.picture = picture;
    this.size = size;
    this.structure = structureOf(picture);
    const { width, height } = size;
    const { left, top, right, bottom } = layout.bounds;
    const fitX = Math.min(LARGEST_SCALE, (width - 2 * clamp(width / 11, 30, 80)) / (right - left || 1));
    const fitY = Math.min(LARGEST_SCALE, (height - 60) / (bottom - top || 1));
    const { zoom } = camera;
    this.scale = { x: zoom * Math.min(fitX, fitY * MOST_STRETCH), y: zoom * Math.min(fitY, fitX * MOST_STRETCH) };
    this.origin = {
      x: width * (0.5 - zoom * camera.x) - (this.scale.x * (left + right)) / 2,
      y: height * (0.5 - zoom * camera.y) - (this.scale.y * (top + bottom)) / 2,
    };

    // Marks shrink, and edges pale, as they crowd.
    const area = width * height * zoom * zoom;
    const room = clamp(Math.sqrt(area / Math.max(1, picture.nodes.length)) / 62, 0.3, 1.5);
    this.crowding = clamp(Math.log(1 + picture.edges.length / (area / 900)) - 0.3, 0, 2.6);
    this.labelSize = room > 1.1 ? 12 : room > 0.6 ? 11 : 10;
    this.edgeScale = clamp(room, 0.5, 1.1);
    const { degree, byDegree } = this.structure;
    const busiest = Math.max(12, degree[byDegree[0]] ?? 0);
    const places = layout.places.peek();
    this.pinned = picture.nodes.map(({ name }) => places.get(name)?.pinned ?? false);
    this.discs = picture.nodes.map(({ name, radius, shape }, node) => {
      const place = places.get(name);
      const natural = room * (3.4 + 6.5 * Math.sqrt(Math.min(1, degree[node] / busiest)));
      return (
        place && {
          x: this.origin.x + this.scale.x * place.x,
          y: this.origin.y + this.scale.y * place.y,
          radius: radius ?? (shape === "square" ? Math.max(4, natural) : natural),
        }
      );
    });
    const inSight = byDegree.filter((node) => this.isInSight(node, LARGEST_RADIUS));
    this.front = inSight.slice(0, MOST_IN_FRONT);
    this.crowd = inSight.slice(MOST_IN_FRONT);
  }

  isInSight(node: number, margin = 0): boolean {
    const [at, { width, height }] = [this.discs[node], this.size];
    return at !== undefined && at.x >= -margin && at.y >= -margin && at.x <= width + margin && at.y <= height + margin;
  }

  /** The place in the layout that falls on a point of the surface. */
  placeAt({ x, y }: Point): Point {
    return { x: (x - this.origin.x) / this.scale.x, y: (y - this.origin.y) / this.scale.y };
  }

  /** About how many pixels long the part of an edge in sight is; 0 if none of it is. */
  visibleLength(index: number): number {
    const edge = this.picture.edges[index];
    const [from, to] = [this.discs[edge.source], this.discs[edge.target]];
    if (!from || !to) return 0;
    const span = (a: number, b: number, end: number): number =>
      Math.min(Math.max(a, b) + 30, end) - Math.max(Math.min(a, b) - 30, 0);
    const [x, y] = [span(from.x, to.x, this.size.width), span(from.y, to.y, this.size.height)];
    return x > 0 && y > 0 ? Math.max(x, y) : 0;
  }

  edge(index: number, isStressed = false): PathMark[] {
    const edge = this.picture.edges[index];
    const [from, to] = [this.discs[edge.source], this.discs[edge.target]];
    if (!from || !to) return [];
    const width = isStressed ? Math.max(1.2, edge.width * this.edgeScale) : edge.width * this.edgeScale;
    // In a crowd the strong edges keep their colour, and the weak ones give way.
    const natural = clamp((0.25 + 0.2 * edge.width) ** this.crowding, 0.07, 1) * 0.85;
    const opacity = isStressed ? 0.95 : edge.faint ? natural / 4 : natural;
    // An arrow or bar must clear the ring that a selected node gets.
    const end = isStressed && from !== to ? { ...to, radius: to.radius + 3 } : to;
    return edgeMarks(from, end, { ...edge, width }, opacity, this.structure.curved[index]);
  }

  /** Nodes and their labels. With `stressed`, its edges are drawn again and everything else pales. */
  foreground(stressed?: Picked): Mark[] {
    const { edges } = this.picture;
    const [centres, near] = [new Set<number>(), new Set<number>()];
    const marks: Mark[] = [];
    if (stressed) {
      if ("node" in stressed) centres.add(stressed.node);
      else centres.add(edges[stressed.edge].source).add(edges[stressed.edge].target);
      edges.forEach(({ source, target }, edge) => {
        if ("node" in stressed ? !centres.has(source) && !centres.has(target) : edge !== stressed.edge) return;
        near.add(source).add(target);
        marks.push(...this.edge(edge, true));
      });
    }
    const stress = stressed && { centres, near };
    const ringOf = (node: number): number => (centres.has(node) ? 1.6 : this.pinned[node] ? 0.7 : 0);
    return [...marks, ...this.nodes(stress, ringOf), ...this.labels(stress).map(({ mark }) => mark)];
  }

  /** The nodes in front, the most important first. */
  private order(stress?: Stress): number[] {
    if (!stress) return this.front;
    const near = this.structure.byDegree.filter((node) => stress.near.has(node));
    return [...new Set([...stress.centres, ...near, ...this.front])].filter((node) => this.discs[node]);
  }

  crowdMark(node: number): PathMark {
    const look = this.picture.nodes[node];
    return nodeMark(this.discs[node] as Disc, look.faint ? { ...look, colour: "quiet" } : look);
  }

  private isPale(node: number, stress?: Stress): boolean {
    return stress ? !stress.centres.has(node) && !stress.near.has(node) : Boolean(this.picture.nodes[node].faint);
  }

  /** Those in front. `ringOf` gives the width of the ring around a node. */
  nodes(stress?: Stress, ringOf?: (node: number) => number): PathMark[] {
    return this.order(stress)
      .toReversed()
      .flatMap((node): PathMark[] => {
        const [disc, look, width] = [this.discs[node] as Disc, this.picture.nodes[node], ringOf?.(node)];
        const mark = nodeMark(disc, this.isPale(node, stress) ? { ...look, colour: "quiet" } : look);
        if (!width) return [mark];
        const { path } = nodeMark({ ...disc, radius: disc.radius + 2.5 }, look);
        return [{ path, fill: "paper", stroke: "ink", width }, mark];
      });
  }

  /** The nodes that labels keep clear of. */
  obstacles(stress?: Stress): Disc[] {
    return this.discs.flatMap((disc, node) => (disc && !this.isPale(node, stress) ? disc : []));
  }

  labels(stress?: Stress): Label[] {
    const { nodes, edges } = this.picture;
    const order = this.order(stress);
    const isSmall = nodes.length <= 60;
    const away = nodes.map(() => ({ x: 0, y: 0 }));
    for (const { source, target } of edges) {
      const [from, to] = [this.discs[source], this.discs[target]];
      if (!from || !to || from === to) continue;
      const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2) || 1;
      const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
      away[source].x -= x;
      away[source].y -= y;
      away[target].x += x;
      away[target].y += y;
    }
    const isTangle = edges.length > 3 * nodes.length;
    const requests = order.map((node, position) => ({
      text: this.structure.names[node],
      disc: this.discs[node] as Disc,
      away: away[node],
      bold: stress?.centres.has(node) ?? false,
      insists:
        isSmall ||
        (stress !== undefined && !this.isPale(node, stress)) ||
        (position < HUB_LABELS && isTangle) ||
        nodes[node].shape === "square",
    }));
    const wanted = requests.filter((_, position) => isSmall || !this.isPale(order[position], stress));
    return placeLabels(wanted, this.obstacles(stress), { x: 0, y: 0, ...this.size }, this.labelSize);
  }

  nodeAt(point: Point, reach: number): number | undefined {
    let [best, nearest] = [undefined as number | undefined, reach];
    this.discs.forEach((disc, node) => {
      const distance = disc ? Math.hypot(disc.x - point.x, disc.y - point.y) - disc.radius : Infinity;
      if (distance < nearest) [best, nearest] = [node, distance];
    });
    return best;
  }

  edgeAt(point: Point, reach: number): number | undefined {
    let [best, nearest] = [undefined as number | undefined, reach];
    this.picture.edges.forEach(({ source, target }, edge) => {
      const [from, to] = [this.discs[source], this.discs[target]];
      if (!from || !to) return;
      let distance = distanceToSegment(point, from, to);
      if (this.structure.curved[edge]) {
        const [bend, middle] = [bendOf(from, to, true), bendOf(from, to, false)];
        const apex = { x: (bend.x + middle.x) / 2, y: (bend.y + middle.y) / 2 - (from === to ? 22 : 0) };
        distance = Math.min(distanceToSegment(point, from, apex), distanceToSegment(point, apex, to));
      }
      // Of edges that are about as near, the more important one wins.
      if (distance < nearest - 0.5) [best, nearest] = [edge, distance];
    });
    return best;
  }
}
