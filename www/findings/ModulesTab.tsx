// The map of a network's modules, which opens on one of them.
import "./findings.css";
import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Module, Modules, Run } from "../engine/types";
import { focusOn, inspect } from "../network/actions";
import { endsOf } from "../network/lookup";
import { NetworkPicture } from "../picture/NetworkPicture";
import type { Picked } from "../picture/types";
import { annotate, annotateIfUntried } from "../run/learn";
import { engine } from "../state/engine";
import { filesVersion, requireFilesOf } from "../state/files";
import { downloadName, editView, viewPart } from "../state/runs";
import { addFindings, learnedOf } from "../state/study";
import { runTask, tasks } from "../state/tasks";
import { Card, Loading, Swatch } from "../ui/blocks";
import { download } from "../ui/download";
import { formatCount, formatNumber, formatPercent } from "../ui/format";
import { useAsync } from "../ui/useAsync";
import { ModuleDetails } from "./ModuleDetails";
import { byName, drawMap, drawModule, leadingGenes, moduleColour, moduleName } from "./pictures";
import { TableButton } from "./TableButton";

const openModule = viewPart("module");
const PICTURE_HEIGHT = 490;

function showInNetwork(name: string): void {
  batch(() => {
    editView({ tab: "network" });
    focusOn({ node: name, steps: 1 });
    inspect({ node: name });
  });
}

function ModuleList({ run, modules }: { run: Run; modules: Module[] }): JSX.Element {
  const { network } = run.outcome;
  const stability = run.findings?.stability;
  const isBusy = tasks.value.length > 0;
  const measure = (): Promise<void> =>
    addFindings("Measuring stability", run, (options) => engine.call("module_stability", [learnedOf(run)], options));
  const saveScores = (): Promise<void> =>
    runTask("Scoring the samples", async (options) => {
      const scores = await engine.call("module_scores", [learnedOf(run)], {
        ...options,
        files: await requireFilesOf(run),
      });
      download(downloadName("module scores", "tsv"), scores);
    });
  return (
    <Card
      title={formatCount(modules.length, "module")}
      hint={
        stability
          ? `The percentage is how much of a module comes back in half of the samples, over ${stability.n_subsamples} halves.`
          : "Groups of genes that are linked, and rise and fall together."
      }
      actions={
        !stability && (
          <button type="button" class="small" disabled={isBusy} onClick={measure}>
            Measure stability
          </button>
        )
      }
    >
      <ul class="picks module-list">
        {byName(modules).map((module) => (
          <li key={module.number}>
            <button type="button" onClick={() => editView({ module: module.number })}>
              <Swatch of={moduleColour(module, run)} />
              <span class="grow">
                <b>{module.terms[0]?.name ?? `Module ${module.number}`}</b>
                <span class="hint">{leadingGenes(network, module, 6)}</span>
              </span>
              <span class="hint">
                {formatCount(module.genes.length, "gene")}
                {stability && ` · ${formatPercent(stability.modules[module.number - 1])}`}
              </span>
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <span class="hint">Download</span>
        <TableButton run={run} format="modules" label="Modules" />
        <TableButton run={run} format="terms" label="Terms" />
        {modules[0].traits.length > 0 && <TableButton run={run} format="traits" label="Clinical" />}
        <button type="button" class="small" disabled={isBusy} onClick={saveScores}>
          Scores
        </button>
      </div>
    </Card>
  );
}

function ModuleMap({ run, found }: { run: Run; found: Modules }): JSX.Element {
  const { picture, modules, traits } = useMemo(() => drawMap(run, found), [found]);
  const open = (picked: Picked | undefined): void => {
    if (!picked || !("node" in picked)) return;
    if (picked.node < modules.length) editView({ module: modules[picked.node].number });
    else showInNetwork(run.outcome.network.nodes[traits[picked.node - modules.length]].name);
  };
  const part =
    modules.length < found.modules.length
      ? `${modules.length} of the ${formatNumber(found.modules.length)} are drawn. `
      : "";
  const hint =
    found.n_listed > 0
      ? "Each is named after a gene set that it has far more than its share of. Click one to open it."
      : "The library has human and mouse genes, and these are not among them, so each is named by its genes. Click one to open it.";
  return (
    <div class="finding">
      <Card title="Map of the modules" hint={part + hint}>
        <NetworkPicture label="Map of the modules" picture={picture} height={PICTURE_HEIGHT} onPick={open} />
      </Card>
      <ModuleList run={run} modules={found.modules} />
    </div>
  );
}

function OneModule({ run, module }: { run: Run; module: Module }): JSX.Element {
  const { network } = run.outcome;
  const { picture, genes, edges } = useMemo(() => drawModule(run, module), [module]);
  const name = moduleName(network, module);
  const open = (picked: Picked | undefined): void => {
    if (picked && "node" in picked) showInNetwork(network.nodes[genes[picked.node]].name);
    else if (picked) {
      const ends = endsOf(network, network.edges[edges[picked.edge]]);
      batch(() => {
        showInNetwork(ends.source);
        inspect(ends);
      });
    }
  };
  return (
    <div class="finding">
      <Card
        title={name}
        hint={`Module ${module.number}. ${picture.caption ?? ""} Click a gene or an edge to see it in the network.`}
        actions={
          <button type="button" onClick={() => editView({ module: undefined })}>
            Back to the map
          </button>
        }
      >
        <NetworkPicture
          label={`Module ${module.number}: ${name}`}
          picture={picture}
          height={PICTURE_HEIGHT}
          onPick={open}
        />
      </Card>
      <ModuleDetails run={run} module={module} />
    </div>
  );
}

export function ModulesTab({ run }: { run: Run }): JSX.Element {
  const found = run.findings?.modules;
  const module = found?.modules.find(({ number }) => number === openModule.value);
  const { loading } = useAsync(() => (found ? undefined : annotateIfUntried(run)), [run.files, filesVersion.value]);
  if (module) return <OneModule key={module.number} run={run} module={module} />;
  if (found) return <ModuleMap run={run} found={found} />;
  if (loading || tasks.value.length > 0) return <Loading />;
  return (
    <Card title="Modules" hint="Groups of genes that are linked, named after the gene sets that they are rich in.">
      <div>
        <button type="button" class="primary" onClick={() => annotate(run, true)}>
          Name the modules
        </button>
      </div>
    </Card>
  );
}
