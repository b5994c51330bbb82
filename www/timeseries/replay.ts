// The transition network part of the way through a search.
import type { SearchStep } from "../engine/types";

interface ReplayedArc {
  source: number;
  target: number;
  lag: number;
}

/** The arcs that stand after these steps, the most recently changed first. */
export function arcsAfter(steps: SearchStep[]): ReplayedArc[] {
  const arcs = new Map<string, ReplayedArc>();
  for (const { action, child, parent } of steps) {
    if (!parent) continue;
    const lag = parent.same_slice ? 0 : 1;
    const put = (source: number, target: number): unknown =>
      arcs.set([source, target, lag].join(), { source, target, lag });
    if (action === "add") put(parent.gene, child);
    else arcs.delete([parent.gene, child, lag].join());
    if (action === "reverse") put(child, parent.gene);
  }
  return [...arcs.values()].reverse();
}
