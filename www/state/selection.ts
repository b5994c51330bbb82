// What the user has picked in a result. Names, unlike indices, hold across runs.
import { batch, signal } from "@preact/signals";

export type Selection = { node: string } | { source: string; target: string };

export interface Highlight {
  /** Says what the edges are: "Edges that KEGG backs". */
  label: string;
  pairs: [source: string, target: string][];
}

export const selection = signal<Selection | undefined>(undefined);

/** Edges that the picture lights up, whatever its filters hide. */
export const highlight = signal<Highlight | undefined>(undefined);

/** A selection would pale all but its own edges, so it gives way. */
export function lightUp(edges: Highlight): void {
  batch(() => {
    selection.value = undefined;
    highlight.value = edges;
  });
}
