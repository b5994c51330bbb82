// Long work on a run's data, whose result is kept for as long as the run is.
import { type Signal, signal } from "@preact/signals";
import type { CallOptions } from "../engine/engine";
import type { Node, Run } from "../engine/types";
import { requireFilesOf } from "../state/files";
import { runTask } from "../state/tasks";

/** Gives each run a signal of its own. */
export function perRun<T>(): (run: Run) => Signal<T | undefined> {
  const kept = new WeakMap<Run, Signal<T | undefined>>();
  return (run) => {
    const found = kept.get(run) ?? signal<T | undefined>(undefined);
    kept.set(run, found);
    return found;
  };
}

/** Leaves `result` as it was if the work fails or is cancelled. */
export async function study<T>(
  label: string,
  run: Run,
  result: Signal<T | undefined>,
  work: (options: CallOptions) => Promise<T>,
): Promise<void> {
  const value = await runTask(label, async (options) => {
    await requireFilesOf(run);
    return work(options);
  });
  if (value) result.value = value;
}

/** The run's categorical variables, its target first. */
export function categoricalNodes(run: Run): Node[] {
  const isTarget = ({ name }: Node): number => Number(name === run.analysis.preparation.target);
  return run.outcome.network.nodes
    .filter(({ kind }) => kind === "categorical")
    .sort((a, b) => isTarget(b) - isTarget(a));
}
