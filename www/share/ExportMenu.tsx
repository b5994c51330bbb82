// Every download, and the link.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CallOptions } from "../engine/engine";
import type { ExportFormat, Project, Run } from "../engine/types";
import { isExampleFile } from "../examples/examples";
import { packProject } from "../keep/projectFile";
import { layoutSettled, mainLayout } from "../network/mainLayout";
import { engine } from "../state/engine";
import { contentsOf, missingFiles, requireFilesOf } from "../state/files";
import { jsonOf } from "../state/json";
import { isCausal } from "../state/outcome";
import { currentProject, example } from "../state/project";
import { currentRun, currentView, downloadName } from "../state/runs";
import { methodsOf } from "../state/study";
import { runTask } from "../state/tasks";
import { Section } from "../ui/blocks";
import { CheckField, Field } from "../ui/fields";
import { useAsync } from "../ui/useAsync";
import { Choice, Download } from "./Choice";
import { FigurePanel } from "./FigurePanel";
import { linkTo } from "./link";

const RESULT_FILES: [label: string, hint: string, file: [name: string, extension: string], format: ExportFormat][] = [
  ["Methods paragraph", "Settings, seed and citations", ["methods", "txt"], "methods"],
  ["Edges (TSV)", "Weight, sign and confidence", ["edges", "tsv"], "edges"],
  [
    "Every scored pair (TSV)",
    "Adds the best that were not chosen. May take as long as the run",
    ["pairs", "tsv"],
    "pairs",
  ],
  ["Nodes (TSV)", "Type, degree and community", ["nodes", "tsv"], "nodes"],
  ["Adjacency matrix", "Weights, as TSV", ["adjacency", "tsv"], "adjacency"],
  ["GraphML", "For Gephi, igraph or networkx", ["network", "graphml"], "graphml"],
  ["SIF", "For Cytoscape: links only", ["network", "sif"], "sif"],
  ["Cytoscape JSON", "With attributes and positions", ["network", "cyjs"], "cytoscape"],
  ["DOT", "For Graphviz", ["network", "dot"], "dot"],
  ["DOT for dagitty", "Paste it as the model’s code", ["dagitty", "txt"], "dagitty"],
];

/** A matrix of more nodes than this would take hundreds of megabytes. */
const MOST_IN_MATRIX = 8000;

function applies(format: ExportFormat, { outcome: { network } }: Run): boolean {
  if (format === "adjacency") return network.nodes.length <= MOST_IN_MATRIX;
  return format === "dot" || format === "dagitty" ? isCausal(network) : format !== "pairs" || !isCausal(network);
}

async function settledProject(): Promise<Project> {
  await layoutSettled();
  return currentProject();
}

/** A run by the default method keeps only its likelier pairs, so it is learned again to list the rest. */
async function withEveryPair(run: Run, options: CallOptions): Promise<Run> {
  const { report, network, unchosen } = run.outcome;
  const nPairs = (network.nodes.length * (network.nodes.length - 1)) / 2;
  if (report.kind !== "posterior" || network.edges.length + unchosen.length === nPairs) return run;
  const files = await requireFilesOf(run);
  const analysis = { ...run.analysis, mixed: { ...run.analysis.mixed, lists_every_pair: true } };
  const again = (await engine.call("learn_run", [run.id, analysis], { ...options, files })).run;
  const ends = ({ outcome }: Run): string => outcome.network.edges.map((edge) => [edge.source, edge.target]).join();
  if (ends(again) !== ends(run))
    throw new Error("This version of Edgewise does not repeat the run. Learn the network again, and export that run.");
  return { ...again, findings: run.findings };
}

async function resultFile(run: Run, format: ExportFormat, options: CallOptions): Promise<string | Blob> {
  if (format === "methods") return methodsOf(run);
  const whole = format === "pairs" ? await withEveryPair(run, options) : run;
  const hasPositions = format === "graphml" || format === "cytoscape";
  if (hasPositions) await layoutSettled();
  const placed = hasPositions ? [...mainLayout.places.value.values()].map(({ name, x, y }) => [name, x, y]) : [];
  return engine.call("run_file", [await jsonOf(whole), format, JSON.stringify(placed)]);
}

function Link({ run }: { run: Run }): JSX.Element {
  const [link, setLink] = useState<{ address: string; isCopied: boolean }>();
  const files = useAsync(() => Promise.all(run.files.map(contentsOf)), [run]).value;
  const isExample = example.value !== undefined && files?.every(isExampleFile);
  const make = (): Promise<void> =>
    runTask("Making the link", async () => {
      const project = await settledProject();
      const views = currentView.value ? [currentView.value] : [];
      const address = await linkTo({
        ...project,
        analysis: run.analysis,
        files: [],
        runs: [],
        views,
        shown: undefined,
      });
      const isCopied = await navigator.clipboard?.writeText(address).then(
        () => true,
        () => false,
      );
      setLink({ address, isCopied });
    });
  const hint = isExample
    ? "Opens this example with your settings and view. Holds no sample data."
    : "Only for examples, since a link holds no data.";
  return (
    <>
      <Choice label="Copy link" hint={hint} disabled={!isExample} onClick={make} />
      {link && (
        <Field label="Link" hint={<span role="status">{link.isCopied ? "Copied." : "Select it and copy it."}</span>}>
          {(attributes) => (
            <input {...attributes} readOnly value={link.address} onFocus={(event) => event.currentTarget.select()} />
          )}
        </Field>
      )}
    </>
  );
}

function Sharing({ run }: { run: Run }): JSX.Element {
  const [withData, setWithData] = useState(false);
  return (
    <Section title="Share">
      <div class="choices">
        <Download
          label="Export page"
          hint="One interactive HTML file that opens anywhere. Holds no sample data."
          file={downloadName("network", "html")}
          make={async () => (await import("./page")).standalonePage(await settledProject(), run)}
        />
        <Download
          label="Export for hosting"
          hint={`Opens from beside the app with ?\u2060project=results.edgewise. ${withData ? "Holds your sample data." : "Holds no sample data."}`}
          file="results.edgewise"
          make={async (options) => packProject(await settledProject(), withData, options)}
        />
        <Link run={run} />
      </div>
      <CheckField
        label="Include the sample data in the file for hosting"
        hint="Visitors can then see the data behind edges, and download every value."
        value={withData}
        onChange={setWithData}
      />
    </Section>
  );
}

export function ExportMenu(): JSX.Element {
  const run = currentRun.value;
  const holds =
    missingFiles.value.length > 0
      ? "Settings, runs and layout. Some data files are not loaded, and would be left out."
      : "Your data files, settings, runs and layout. Holds sample data.";
  return (
    <>
      {run && (
        <>
          <Section title="Figure">
            <FigurePanel run={run} />
          </Section>
          <Section title="The whole network, as text and for other programs">
            <div class="choices">
              {RESULT_FILES.filter(([, , , format]) => applies(format, run)).map(
                ([label, hint, [name, extension], format]) => (
                  <Download
                    key={format}
                    label={label}
                    hint={hint}
                    file={downloadName(name, extension)}
                    make={(options) => resultFile(run, format, options)}
                  />
                ),
              )}
            </div>
          </Section>
          <Sharing run={run} />
        </>
      )}
      <Section title="Keep">
        <Download
          label="Save project"
          hint={`${holds} Drop it on this page to carry on.`}
          file="project.edgewise"
          make={async (options) => packProject(await settledProject(), true, options)}
        />
      </Section>
    </>
  );
}
