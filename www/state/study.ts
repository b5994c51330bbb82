// Long work on a run's data, whose result is kept for as long as the run is.
import { type Signal, signal } from "@preact/signals";
import type { CallOptions } from "../engine/engine";
import type { Run } from "../engine/types";
import { requireFilesOf } from "./files";
import { runTask } from "./tasks";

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
