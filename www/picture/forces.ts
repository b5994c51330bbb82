// The force-directed layout. The same job always gives the same places.
import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import { randomLcg } from "d3-random";

export interface LayoutJob {
  /** x and y of each node in turn, NaN where it has no place yet. */
  start: Float64Array;
  fixed: Uint8Array;
  /** Source and target of each edge in turn, the most important first. */
  ends: Uint32Array;
  /** How hard each edge pulls, from 0 to 1. */
  pull: Float32Array;
  /** Each node's column, in a picture that runs from left to right. */
  layers?: number[];
  /** From 0 to 1: how far nodes may stray from `start`. */
  heat: number;
  seed: number;
}

export interface LayoutFrame {
  places: Float64Array;
  settled: boolean;
}

const EDGE_LENGTH = 46;
const LAYER_GAP = 80;
const TICKS = 280;
/** With more nodes than this a tick is slow and nodes overlap anyway, so there are fewer ticks and no collisions. */
const CROWD = 2500;
const FEWEST_TICKS = 50;
const FRAME_MS = 60;

type Body = SimulationNodeDatum & { x: number; y: number };

/** New nodes start beside a neighbour, so that branches do not have to pass through each other. */
function bodies({ start, fixed, ends }: LayoutJob, random: () => number): Body[] {
  const nodes: Body[] = Array.from(fixed, (isFixed, node) => {
    const [x, y] = start.subarray(2 * node);
    return isFixed ? { x, y, fx: x, fy: y } : { x, y };
  });
  const place = (node: Body, near: { x: number; y: number }, reach: number): void => {
    const [angle, distance] = [2 * Math.PI * random(), reach * Math.sqrt(random())];
    node.x = near.x + distance * Math.cos(angle);
    node.y = near.y + distance * Math.sin(angle);
  };
  const scatter = (node: Body): void => place(node, { x: 0, y: 0 }, 12 * Math.sqrt(nodes.length));
  for (let end = 0; end < ends.length; end += 2) {
    const [a, b] = [nodes[ends[end]], nodes[ends[end + 1]]];
    if (Number.isNaN(a.x) && Number.isNaN(b.x)) scatter(a);
    if (Number.isNaN(a.x)) place(a, b, EDGE_LENGTH);
    if (Number.isNaN(b.x)) place(b, a, EDGE_LENGTH);
  }
  for (const node of nodes) if (Number.isNaN(node.x)) scatter(node);
  return nodes;
}

/** Yields the places now and then while they settle, and last of all the settled ones. */
export function* settle(job: LayoutJob): Generator<LayoutFrame> {
  const random = randomLcg(job.seed);
  const nodes = bodies(job, random);
  const degree = new Uint32Array(nodes.length);
  for (const node of job.ends) degree[node]++;
  const links = Array.from(job.pull, (pull, edge) => {
    const [source, target] = job.ends.subarray(2 * edge);
    return { source, target, strength: pull / Math.min(degree[source], degree[target]) ** 0.85 };
  });
  const springs = forceLink<Body, (typeof links)[number]>(links.filter((link) => link.source !== link.target));
  const ticks = Math.max(FEWEST_TICKS, TICKS * Math.min(1, CROWD / nodes.length));
  const simulation = forceSimulation(nodes)
    .stop()
    .randomSource(random)
    .alpha(job.heat)
    .alphaDecay(1 - 0.004 ** (1 / ticks))
    .velocityDecay(0.3)
    .force(
      "springs",
      springs.distance(EDGE_LENGTH).strength((link) => link.strength * (job.layers ? 0.3 : 1)),
    )
    .force("repulsion", forceManyBody().strength(-150).theta(1))
    .force("x", forceX((_, node) => LAYER_GAP * (job.layers?.[node] ?? 0)).strength(job.layers ? 1 : 0.075))
    .force("y", forceY().strength(0.095));
  const frame = (settled: boolean): LayoutFrame => ({
    places: Float64Array.from(nodes.flatMap(({ x, y }) => [x, y])),
    settled,
  });
  let shown = performance.now();
  while (simulation.alpha() > 0.004) {
    // Nodes that could collide from the start would jam before they had untangled.
    const needsRoom = simulation.alpha() < 0.1 && nodes.length <= CROWD;
    if (needsRoom && !simulation.force("room")) simulation.force("room", forceCollide(14));
    simulation.tick();
    if (performance.now() - shown < FRAME_MS) continue;
    yield frame(false);
    shown = performance.now();
  }
  yield frame(true);
}

/** Lays one job out, dropping the one before. It pauses between frames, so a newer job is heard. */
export type LayoutRunner = (job: LayoutJob, onFrame: (frame: LayoutFrame) => void) => void;

export function pausingRunner(): LayoutRunner {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (job, onFrame) => {
    const frames = settle(job);
    const advance = (): void => {
      const frame: LayoutFrame = frames.next().value;
      if (!frame.settled) timer = setTimeout(advance);
      onFrame(frame);
    };
    clearTimeout(timer);
    timer = setTimeout(advance);
  };
}
