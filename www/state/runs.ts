// The history of runs.
import { batch, computed, signal } from "@preact/signals";
import type { Analysis, Outcome } from "../engine/types";
import { highlight, selection } from "./selection";

export interface Run {
  id: number;
  label: string;
  analysis: Analysis;
  outcome: Outcome;
}

export const runs = signal<Run[]>([]);
export const shownRunId = signal<number | undefined>(undefined);
export const currentRun = computed(() => runs.value.find((run) => run.id === shownRunId.value));

/** Which half of the page is open. */
export const screen = signal<"setup" | "results">("setup");

export function showRun(id: number): void {
  batch(() => {
    shownRunId.value = id;
    selection.value = undefined;
    highlight.value = undefined;
    screen.value = "results";
  });
}

export function addRun(label: string, analysis: Analysis, outcome: Outcome): void {
  const id = Math.max(0, ...runs.value.map((run) => run.id)) + 1;
  runs.value = [...runs.value, { id, label, analysis, outcome }];
  showRun(id);
}
