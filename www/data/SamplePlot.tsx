// The samples before and after they are brought level, coloured by any variable.
import type { PlotOptions } from "@observablehq/plot";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Overview, SampleColours, SamplePlot as Samples, SampleView } from "../engine/types";
import { analysis } from "../state/analysis";
import { engine } from "../state/engine";
import { Await } from "../ui/blocks";
import { SelectField } from "../ui/fields";
import { formatCount, formatNumber, formatPercent } from "../ui/format";
import { axis, Plot, type PlotLibrary } from "../ui/Plot";
import { colour, GROUPS, groupColour } from "../ui/palette";
import { useAsync } from "../ui/useAsync";
import { editsByName, MOST_OFFERED, shownName } from "./edits";
import { NormalisationField } from "./NormalisationField";
import { isCandidate, isDescriptive } from "./reasons";

interface Colouring {
  of: (sample: number) => string;
  describe: (sample: number) => string;
  legend: [label: string, colour: string][];
}

const NO_VALUE = colour("quiet");
const PLAIN: Colouring = { of: () => colour("node"), describe: () => "", legend: [] };

function byLevel(levels: string[], codes: (number | undefined)[]): Colouring {
  const legend: Colouring["legend"] = levels
    .slice(0, 3 * GROUPS.length)
    .map((level, code) => [level, groupColour(code)]);
  if (levels.length > legend.length)
    legend.push([`and ${formatNumber(levels.length - legend.length)} more`, "transparent"]);
  return {
    of: (sample) => (codes[sample] === undefined ? NO_VALUE : groupColour(codes[sample])),
    describe: (sample) => levels[codes[sample] ?? -1] ?? "",
    legend,
  };
}

function byAmount(values: (number | undefined)[]): Colouring {
  const known = values.filter((value) => value !== undefined);
  const [low, high] = [Math.min, Math.max].map((pick) => known.reduce((a, b) => pick(a, b), known[0] ?? 0));
  const shade = (value: number): string =>
    `color-mix(in oklab, ${colour("positive")} ${(100 * (value - low)) / (high - low || 1)}%, ${colour("negative")})`;
  return {
    of: (sample) => (values[sample] === undefined ? NO_VALUE : shade(values[sample])),
    describe: (sample) => (values[sample] === undefined ? "" : formatNumber(values[sample])),
    legend: [low, (low + high) / 2, high].map((value) => [formatNumber(value), shade(value)]),
  };
}

function colouringOf(colours: SampleColours | undefined): Colouring {
  if (!colours) return PLAIN;
  const values = colours.kind === "continuous" ? colours.values : colours.codes;
  const colouring = colours.kind === "continuous" ? byAmount(values) : byLevel(colours.levels, values);
  return values.includes(undefined)
    ? { ...colouring, legend: [...colouring.legend, ["No value", NO_VALUE]] }
    : colouring;
}

function View(props: { title: string; plot: Samples; view: SampleView; colouring: Colouring }): JSX.Element {
  const { title, plot, view, colouring } = props;
  const dots = (library: PlotLibrary, x: number[], y: number[], r: number): PlotOptions => ({
    marginLeft: 56,
    marginBottom: 36,
    marginTop: 6,
    inset: 8,
    color: { type: "identity" },
    marks: [
      library.frame({ stroke: "var(--line)" }),
      library.dot(plot.samples.keys(), {
        x,
        y,
        r,
        stroke: colouring.of,
        strokeWidth: 1,
        fill: colouring.of,
        fillOpacity: (sample) => (plot.is_used[sample] ? 0.7 : 0),
        title: (sample) => [plot.samples[sample], colouring.describe(sample)].filter(Boolean).join(": "),
      }),
    ],
  });
  const radius = plot.samples.length > 200 ? 2.2 : 3.6;
  const component = (index: number) => ({
    ...axis(`Component ${index + 1} (${formatPercent(view.shares[index])})`),
    ticks: 4,
  });
  // Both views share one range of levels, so that what levelling did can be seen.
  const reach = (plot.before ?? view).levels.reduce((most, level) => Math.max(most, Math.abs(level)), 0.5);
  return (
    <figure class="sample-view">
      <figcaption>{title}</figcaption>
      <Plot
        label={`${title}: the samples on the first two principal components`}
        height={260}
        options={(library) => ({ ...dots(library, ...view.components, radius), x: component(0), y: component(1) })}
      />
      <Plot
        label={`${title}: the level of each sample`}
        height={132}
        options={(library) => ({
          ...dots(library, [...plot.samples.keys()], view.levels, radius * 0.7),
          marginTop: 18,
          marginBottom: 22,
          x: { ...axis("Samples, in the file's order"), ticks: [] },
          y: { ...axis("Level (log2)"), domain: [-reach, reach], ticks: 3, grid: true },
        })}
      />
    </figure>
  );
}

function Views({ plot, colouring }: { plot: Samples; colouring: Colouring }): JSX.Element {
  const nUnused = plot.is_used.filter((isUsed) => !isUsed).length;
  return (
    <>
      {colouring.legend.length > 0 && (
        <ul class="sample-legend" aria-label="Colours">
          {colouring.legend.map(([label, shade], index) => (
            <li key={index}>
              <span style={{ background: shade }} />
              {label}
            </li>
          ))}
        </ul>
      )}
      <div class="columns sample-views">
        {plot.before && <View title="Before normalising" plot={plot} view={plot.before} colouring={colouring} />}
        <View
          title={plot.before ? "After normalising" : "At the file’s own levels"}
          plot={plot}
          view={plot.after}
          colouring={colouring}
        />
      </div>
      <p class="hint">
        Each dot is a sample; point at one for its name. Samples that lie close are alike in the{" "}
        {formatCount(plot.n_genes, "most variable gene")} of {plot.file}. Look for clusters that follow a batch, and for
        samples far from the rest. {nUnused > 0 && `Hollow dots are left out (${formatCount(nUnused, "sample")}).`}
      </p>
    </>
  );
}

export function SamplePlot({ overview }: { overview: Overview }): JSX.Element {
  const { preparation } = analysis.value;
  const choices = useMemo(() => {
    const edits = editsByName(preparation);
    const clinical = overview.variables.filter((row) => row.variable_type !== "gene" && isDescriptive(row));
    const genes = overview.variables.filter((row) => row.variable_type === "gene" && isCandidate(row));
    const rows = [...clinical, ...genes].slice(0, MOST_OFFERED);
    return rows.map((row) => ({ row, shown: edits.get(row.name)?.rename ?? row.label ?? row.name }));
  }, [overview]);
  const [chosen, setChosen] = useState(() => {
    const edits = editsByName(preparation);
    const target = choices.find(({ row }) => shownName(row.name, edits.get(row.name)) === preparation.target);
    return (target ?? choices.find(({ row }) => row.variable_type === "categorical" && isCandidate(row)))?.row.name;
  });
  const name = choices.some(({ row }) => row.name === chosen) ? chosen : undefined;
  const samples = useAsync(async () => {
    const plot = await engine.call("sample_plot", [analysis.peek()]);
    const colours = name === undefined ? undefined : await engine.call("sample_colours", [analysis.peek(), name]);
    return { plot, colouring: colouringOf(colours) };
  }, [overview, name]);
  return (
    <>
      <div class="columns gene-settings">
        <SelectField<string | undefined>
          label="Colour by"
          value={name}
          options={[[undefined, "Nothing"], ...choices.map(({ row, shown }) => [row.name, shown] as const)]}
          onChange={setChosen}
        />
        <NormalisationField />
      </div>
      <Await of={samples}>{(value) => <Views {...value} />}</Await>
    </>
  );
}
