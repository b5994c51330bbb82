// Long work on a run's data, whose result is kept for as long as the run is.
import { computed, signal } from "@preact/signals";
import type { CallOptions } from "../engine/engine";
import type { Findings, Learned, Run } from "../engine/types";
import { engine } from "./engine";
import { requireFilesOf } from "./files";
import { jsonOf } from "./json";
import { amendRun, runs, studies } from "./runs";
import { runTask } from "./tasks";

interface Kept<T> {
  value: T | undefined;
}

/** A run is replaced when its edges have been checked, and keeps its files. */
function once<T>(make: (run: Run) => T): (run: Run) => T {
  const made = new WeakMap<Run["files"], T>();
  return (run) => {
    const found = made.get(run.files) ?? make(run);
    made.set(run.files, found);
    return found;
  };
}

/** Gives each run a signal of its own, which is not saved. */
export const perRun = <T>(): ((run: Run) => Kept<T>) => once(() => signal<T | undefined>(undefined));

/** Gives each run a result that is saved with the project. `kind` is part of the project format. */
export function savedPerRun<T extends object>(kind: string): (run: Run) => Kept<T> {
  return once(({ id, files }) => {
    const own = computed(() => studies.value.find((study) => study.run === id && study.kind === kind));
    const parsed = computed((): T | undefined => own.value && JSON.parse(own.value.result));
    return {
      get value() {
        return parsed.value;
      },
      set value(result) {
        // The run may have been deleted meanwhile, and another may have its id.
        if (!runs.peek().some((run) => run.files === files)) return;
        const summary = result && "summary" in result ? String(result.summary) : undefined;
        const others = studies.peek().filter((study) => study !== own.peek());
        studies.value = [...others, { run: id, kind, result: JSON.stringify(result), summary }];
      },
    };
  });
}

/** Leaves `result` as it was if the work fails or is cancelled. */
export async function study<T>(
  label: string,
  run: Run,
  result: Kept<T>,
  work: (options: CallOptions) => Promise<T>,
): Promise<void> {
  const value = await runTask(label, async (options) => {
    return work({ ...options, files: await requireFilesOf(run) });
  });
  if (value) result.value = value;
}

/** Like `study`, for what becomes part of the run, and so of its exports. */
export async function addFindings(
  label: string,
  run: Run,
  work: (options: CallOptions) => Promise<Partial<Findings> | undefined>,
): Promise<void> {
  const found = await runTask(label, async (options) => work({ ...options, files: await requireFilesOf(run) }));
  const given = Object.fromEntries(Object.entries(found ?? {}).filter(([, finding]) => finding));
  if (found) amendRun(run, ({ findings }) => ({ findings: { ...findings, ...given } as Findings }));
}

export const learnedOf = ({ analysis, outcome, communities }: Run): Learned => ({
  analysis,
  network: outcome.network,
  communities,
});

/** With what the run's studies add. */
export async function methodsOf(run: Run): Promise<string> {
  const summaries = studies.peek().flatMap((study) => (study.run === run.id && study.summary) || []);
  return engine.call("run_methods", [await jsonOf(run), summaries]);
}
