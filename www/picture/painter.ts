// Draws a scene on two canvases, a share of the edges in each frame, so that the page never stalls.
import type { Theme } from "../ui/palette";
import { paint } from "./marks";
import type { Scene } from "./scene";
import type { Picked } from "./types";

/** The length of edges drawn per frame. It takes about 15 ms without a graphics card. */
const PIXELS_PER_FRAME = 130_000;
const DASH_COST = 3;
/** In pixels of edge. */
const NODE_COST = 80;

export class Painter {
  scene: Scene | undefined;

  private readonly back: HTMLCanvasElement;
  private readonly front: HTMLCanvasElement;
  private makeScene: (() => Scene) | undefined;
  private theme: Theme = "light";
  private stressed: (scene: Scene) => Picked | undefined = () => undefined;
  private frontIsStale = false;
  private nextNode = 0;
  private nextEdge = 0;
  private frame: number | undefined;

  constructor(back: HTMLCanvasElement, front: HTMLCanvasElement) {
    this.back = back;
    this.front = front;
  }

  /** Starts over at the next frame, however often it is asked before then. */
  show(makeScene: () => Scene, theme: Theme): void {
    this.makeScene = makeScene;
    this.theme = theme;
    this.schedule();
  }

  stress(stressed: (scene: Scene) => Picked | undefined): void {
    this.stressed = stressed;
    this.frontIsStale = true;
    this.schedule();
  }

  stop(): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
  }

  private schedule(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      this.draw();
    });
  }

  private draw(): void {
    if (this.makeScene) {
      this.scene = this.makeScene();
      this.makeScene = undefined;
      this.nextNode = this.nextEdge = 0;
      this.frontIsStale = true;
    }
    const { scene } = this;
    if (!scene) return;
    if (this.frontIsStale) {
      const stressed = this.stressed(scene);
      paint(cleared(this.front, scene), scene.foreground(stressed), this.theme);
      this.back.classList.toggle("pale", stressed !== undefined);
      this.frontIsStale = false;
    }
    const { edges } = scene.picture;
    const context = this.nextNode + this.nextEdge === 0 ? cleared(this.back, scene) : contextOf(this.back);
    // Nodes and the important edges come first, and stay on top.
    context.globalCompositeOperation = "destination-over";
    let budget = PIXELS_PER_FRAME;
    for (; budget > 0 && this.nextNode < scene.crowd.length; budget -= NODE_COST) {
      paint(context, [{ ...scene.crowdMark(scene.crowd[this.nextNode++]), stroke: undefined }], this.theme);
    }
    for (; budget > 0 && this.nextEdge < edges.length; this.nextEdge++) {
      const length = scene.visibleLength(this.nextEdge);
      if (length > 0) paint(context, scene.edge(this.nextEdge), this.theme);
      budget -= length * (edges[this.nextEdge].dashed ? DASH_COST : 1);
    }
    if (this.nextNode < scene.crowd.length || this.nextEdge < edges.length) this.schedule();
  }
}

/** Asking for a canvas in memory keeps its cost on this thread, where the budget above can bound it. */
export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

function cleared(canvas: HTMLCanvasElement, { size }: Scene): CanvasRenderingContext2D {
  const density = Math.min(2, devicePixelRatio);
  const [width, height] = [Math.round(size.width * density), Math.round(size.height * density)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, size.width, size.height);
  return context;
}
