// What the parts of the explorer ask of the view.
import { batch } from "@preact/signals";
import type { Focus } from "../engine/types";
import { editView } from "../state/runs";
import { highlight, type Selection, selection } from "../state/selection";

export function focusOn(focus: Focus | undefined): void {
  batch(() => {
    highlight.value = undefined;
    editView({ focus, max_edges: undefined });
  });
}

/** Selects something and opens its details. */
export function inspect(selected: Selection | undefined): void {
  batch(() => {
    selection.value = selected;
    if (selected) editView({ panel: "details" });
  });
}
