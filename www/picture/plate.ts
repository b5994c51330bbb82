// A network as the screen shows it, made ready for print.
import { formatCount, formatNumber } from "../ui/format";
import { PAGE_MILLIMETRES, type Plate, pointOf } from "./figure";
import { type Label, placeLabels } from "./labels";
import type { Layout } from "./layout";
import { type Box, boxPath, type Mark } from "./marks";
import { Scene } from "./scene";
import type { Picture } from "./types";

/** Small enough for a crowded network, and large enough for a journal. */
const LABEL_POINTS = 6;
/** A small network is not blown up to fill the page. */
const LEAST_WIDTH = 880;
const PADDING = 24;

/** The part of the frame that has something in it. */
function cropped({ discs, size }: Scene, labels: Label[]): Box {
  const boxes = [
    ...discs.flatMap((disc) => (disc ? [{ ...disc, width: 0, height: 0 }] : [])),
    ...labels.map(({ box }) => box),
  ];
  const span = (axis: "x" | "y", extent: "width" | "height", least: number): [number, number] => {
    const from = boxes.reduce((low, box) => Math.min(low, box[axis] - PADDING), size[extent]);
    const to = boxes.reduce((high, box) => Math.max(high, box[axis] + box[extent] + PADDING), 0);
    const length = Math.min(size[extent], Math.max(least, Math.min(size[extent], to) - Math.max(0, from)));
    return [Math.max(0, Math.min(size[extent] - length, (from + to - length) / 2)), length];
  };
  const [[x, width], [y, height]] = [span("x", "width", LEAST_WIDTH), span("y", "height", 2 * PADDING)];
  return { x, y, width, height };
}

/** The same labels, as near to `size` as they all fit. */
function enlarged(labels: Label[], scene: Scene, box: Box, size: number): Label[] {
  const requests = labels.map(({ request }) => request);
  for (let tried = size; tried > scene.labelSize; tried *= 0.92) {
    const placed = placeLabels(requests, scene.obstacles(), box, tried, true);
    if (placed.length === labels.length) return placed;
  }
  return labels;
}

export function networkPlate(picture: Picture, layout: Layout, millimetres = PAGE_MILLIMETRES): Plate {
  const scene = new Scene(picture, layout, layout.camera.peek(), layout.frame.peek());
  const onScreen = scene.labels();
  const box = cropped(scene, onScreen);
  const labels = enlarged(onScreen, scene, box, LABEL_POINTS * pointOf(box, millimetres));
  // Drawing programs disagree on outlined text, so each label lies on a patch of paper.
  const patches = labels.map(({ box }): Mark => ({ path: boxPath(box), fill: "paper", opacity: 0.85 }));
  const leaders = labels.flatMap(({ leader }) => leader ?? []);
  const nInSight = picture.nodes.filter((_, node) => scene.isInSight(node)).length;
  const part =
    nInSight < picture.nodes.length &&
    `The frame holds ${formatNumber(nInSight)} of ${formatCount(picture.nodes.length, "node")}.`;
  return {
    *marks() {
      for (let edge = picture.edges.length - 1; edge >= 0; edge--) {
        if (scene.visibleLength(edge) > 0) yield* scene.edge(edge).reverse();
      }
      yield* [...patches, ...leaders];
      for (const node of scene.crowd.toReversed()) yield scene.crowdMark(node);
      yield* [...scene.nodes(), ...labels.map(({ mark }) => mark)];
    },
    box,
    labelSize: labels[0]?.mark.size ?? scene.labelSize,
    legend: picture.legend,
    caption: [picture.caption, part].filter(Boolean).join(" "),
  };
}
