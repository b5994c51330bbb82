import type { JSX } from "preact";
import type { Edge, PairPlot, Run } from "../engine/types";
import { endsOf } from "../network/lookup";
import { engine } from "../state/engine";
import { filesVersion, requireFilesOf } from "../state/files";
import { isLagged, penalisedOf } from "../state/outcome";
import { downloadName } from "../state/runs";
import { Await, Section } from "../ui/blocks";
import { formatCount, formatNumber } from "../ui/format";
import { Plot } from "../ui/Plot";
import { useAsync } from "../ui/useAsync";
import { LevelHazards } from "./Hazards";
import { pairOptions, pathOptions } from "./plots";
import { curvesHeight } from "./survivalPlots";

const KINDS = { scatter: "Scatter plot", boxes: "Box plot", mosaic: "Mosaic plot", survival: "Kaplan-Meier plot" };

function caption(plot: PairPlot, nSamples: number, isOfMeans: boolean): string {
  if (plot.kind === "survival")
    return "A measurement is split into thirds. Ticks mark where follow-up ended. The curves do not allow for other variables.";
  if (plot.kind === "mosaic") return "Each tile’s area is its number of samples.";
  const nDots = plot.kind === "scatter" ? plot.dots.length : plot.boxes.reduce((sum, box) => sum + box.dots.length, 0);
  const dots = `Each dot is a ${isOfMeans ? "subject" : "sample"}, as prepared for the model${nDots < nSamples && !isOfMeans ? ` (${formatNumber(nDots)} of ${formatNumber(nSamples)} are drawn)` : ""}.`;
  return plot.kind === "scatter"
    ? `${dots} Their plain correlation is ${formatNumber(plot.correlation)}.`
    : `${dots} Boxes span the middle half.`;
}

export function Samples({ run, edge }: { run: Run; edge: Edge }): JSX.Element {
  const { source, target } = endsOf(run.outcome.network, edge);
  const samples = useAsync(async () => {
    const files = await requireFilesOf(run);
    const { plot, ...rest } = await engine.call("pair_plot", [run.analysis, source, target], { files });
    const shown = (name: string): string => run.outcome.network.nodes.find((node) => node.name === name)?.label ?? name;
    return { ...plot, x_name: shown(plot.x_name), y_name: shown(plot.y_name), ...rest };
  }, [run, edge, filesVersion.value]);
  return (
    <Section title="The data">
      <Await of={samples}>
        {(plot) => (
          <>
            <Plot
              label={`${KINDS[plot.kind]} of ${plot.y_name} against ${plot.x_name}`}
              height={plot.kind === "survival" ? curvesHeight(plot) : plot.kind === "boxes" ? 156 : 230}
              file={plot.kind === "survival" ? downloadName(`Kaplan-Meier ${source} ${target}`, "svg") : undefined}
              options={(library) => pairOptions(library, plot)}
            />
            <p class="hint">
              {caption(plot, run.outcome.n_samples - plot.n_imputed, plot.is_of_means)}
              {plot.n_imputed > 0 && ` Left out: ${formatCount(plot.n_imputed, "sample")} with an imputed value.`}
            </p>
          </>
        )}
      </Await>
    </Section>
  );
}

export function EdgeEvidence({ run, edge }: { run: Run; edge: Edge }): JSX.Element | null {
  const [{ network }, mixed] = [run.outcome, penalisedOf(run)];
  if (isLagged(network)) return null;
  const index = network.edges.indexOf(edge);
  const selections = mixed?.selections[index] ?? [];
  const type = ["cc", "cd", "dd"].indexOf(edge.edge_type);
  const ownLambda = edge.prior_backed ? mixed?.pimgm?.chosen.with_prior[type] : undefined;
  const ends = [edge.source, edge.target];
  const terms = run.outcome.survival?.find(({ node }) => ends.includes(node))?.terms ?? [];
  const levels = terms.filter(({ node, level }) => ends.includes(node) && level !== undefined);
  const label = ownLambda === undefined ? "chosen" : "no prior";
  return (
    <>
      <Samples key={index} run={run} edge={edge} />
      {levels.length > 0 && <LevelHazards network={network} terms={levels} />}
      {mixed && selections.length > 1 && (
        <Section title="How often it is selected">
          <Plot
            label="Selection frequency along the lambda path"
            height={140}
            options={(library) => pathOptions(library, mixed, selections, { lambda: mixed.lambda[type], label })}
          />
          <p class="hint">
            The share of {formatCount(mixed.n_subsamples, "subsample")} that find this edge. A firm edge appears early
            and stays.
            {ownLambda !== undefined && ` Because a prior backs it, it is judged at lambda ${formatNumber(ownLambda)}.`}
          </p>
        </Section>
      )}
    </>
  );
}
