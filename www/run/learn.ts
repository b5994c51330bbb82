// Running the analysis.
import { DownloadError } from "../engine/errors";
import type { Analysis, CausalSettings, Run, View } from "../engine/types";
import { analysis, settledEdits } from "../state/analysis";
import { engine } from "../state/engine";
import { contentsOf, holdFile, requireFilesOf } from "../state/files";
import { isUndirected, posteriorOf } from "../state/outcome";
import { example, projectNumber } from "../state/project";
import { settledQuestion } from "../state/question";
import { addRun, amendRun, runs, screen, views } from "../state/runs";
import { addFindings, learnedOf } from "../state/study";
import { messages, runTask } from "../state/tasks";

/** Where no number of false edges can be stated, checks one half of the samples against the other. */
async function confirm(run: Run): Promise<void> {
  const report = posteriorOf(run);
  if (!report || report.false_edges !== undefined) return;
  const checked = await runTask("Checking the edges", async (options) =>
    engine.call("confirm_run", [run.analysis], { ...options, files: await requireFilesOf(run) }),
  );
  if (!checked?.confirmed) return;
  const { confirmation, note } = checked.confirmed;
  amendRun(run, ({ outcome }) => ({
    outcome: { ...outcome, notes: [...outcome.notes, note], report: { ...report, kind: "posterior", confirmation } },
  }));
}

/** By their files, which a run keeps when it is amended. */
const annotated = new WeakSet<Run["files"]>();

/** For a run that came without its modules, as from the command line. After one try, it is for the user to ask. */
export async function annotateIfUntried(run: Run): Promise<void> {
  const hasData = (await Promise.all(run.files.map(contentsOf))).every(Boolean);
  if (hasData && !annotated.has(run.files)) await annotate(run);
}

/** Names the modules and looks the edges up. Unless it was asked for, it may fail quietly for want of a connection. */
export function annotate(run: Run, isAskedFor = false): Promise<void> {
  annotated.add(run.files);
  return addFindings("Naming the modules", run, (options) =>
    engine.call("annotate", [learnedOf(run)], options).catch((error) => {
      if (isAskedFor || !(error instanceof DownloadError)) throw error;
      return undefined;
    }),
  );
}

type Request = { analysis: Analysis; files: Map<string, Blob> } | undefined;

/** `request` may decline, and gives its files apart, since one may be replaced while the run is under way. */
async function learnRequested(request: () => Promise<Request>, view: Partial<View>): Promise<void> {
  const [start, project] = [performance.now(), projectNumber.value];
  messages.value = [];
  const run = await runTask("Learning the network", async (options) => {
    const requested = await request();
    if (!requested) return;
    const { analysis, files } = requested;
    const id = Math.max(0, ...runs.value.map((run) => run.id)) + 1;
    const learned = await engine.call("learn_run", [id, analysis], { ...options, files });
    if (project !== projectNumber.value) return;
    addRun(learned.run, { ...learned.view, ...view, run: id });
    for (const file of learned.run.files) holdFile(file, files.get(file.name) as Blob);
    performance.measure("edgewise:run", { start });
    return learned.run;
  });
  if (!run || !isUndirected(run)) return;
  await annotate(run);
  if (project === projectNumber.value) await confirm(run);
}

/** Learns a network and shows it, opening on `view` where that differs from the usual. */
export function learn(view: Partial<View> = {}, causal?: CausalSettings): Promise<void> {
  const request = async (): Promise<Request> => {
    await settledEdits();
    if (await settledQuestion()) {
      screen.value = "setup";
      return;
    }
    const { inputs } = analysis.value;
    const files = new Map([...engine.files].filter(([name]) => inputs.some(({ file }) => file === name)));
    return { analysis: { ...analysis.value, causal }, files };
  };
  return learnRequested(request, { ...view, sliders: example.value?.sliders });
}

/** A new run on another's data and settings. */
export function learnDirections(run: Run, causal: CausalSettings, view: Partial<View> = {}): Promise<void> {
  const sliders = views.value.find((view) => view.run === run.id)?.sliders;
  const request = async (): Promise<Request> => ({
    analysis: { ...run.analysis, causal },
    files: await requireFilesOf(run),
  });
  return learnRequested(request, { ...view, sliders });
}
