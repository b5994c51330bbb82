// What the sources and the data say about one edge, as in the paper's figure 2.
import "./priors.css";
import type { JSX } from "preact";
import type { Beliefs, Edge, Normal, Opinion, Run } from "../engine/types";
import { penalisedOf, priorsOf } from "../state/outcome";
import { Section } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { formatPercent } from "../ui/format";
import { Plot } from "../ui/Plot";
import { type Colour, colour } from "../ui/palette";
import { Key } from "./words";

const POINTS = 240;
/** The axis runs this share of the subsamples past each end, where a normal curve still has a tail. */
const OVERHANG = 0.12;
const MOST_CURVES = 30;

function BeliefPlot({
  beliefs,
  opinions,
  total,
}: {
  beliefs: Beliefs;
  opinions: Opinion[];
  total: number;
}): JSX.Element {
  const curve = ({ mean, variance }: Normal, weight = 1): [number, number][] =>
    Array.from({ length: POINTS + 1 }, (_, step) => {
      const count = total * ((step / POINTS) * (1 + 2 * OVERHANG) - OVERHANG);
      return [count, (weight * Math.exp(-((count - mean) ** 2) / (2 * variance))) / Math.sqrt(2 * Math.PI * variance)];
    });
  const sources = opinions
    .flatMap(({ belief, weight }) => (belief ? [curve(belief, weight)] : []))
    .slice(0, MOST_CURVES);
  const key: [string, Colour, boolean?][] = [["Data", "negative"]];
  if (sources.length > 1) key.push(["Each source, weighted", "unsigned"]);
  if (beliefs.prior)
    key.push([sources.length > 1 ? "Sources fused" : "Source", "positive", true], ["Posterior", "accent"]);
  return (
    <>
      <Plot
        label="How many subsamples the data, the sources and the posterior expect to have this edge"
        height={160}
        options={(Plot) => ({
          marginLeft: 8,
          marginRight: 8,
          marginTop: 6,
          marginBottom: 34,
          x: {
            label: `Subsamples with the edge, of ${total}`,
            labelAnchor: "center",
            labelArrow: false,
            ticks: [0, total / 4, total / 2, (3 * total) / 4, total],
          },
          y: { axis: null },
          marks: [
            beliefs.prior &&
              Plot.areaY(curve(beliefs.posterior), { x: "0", y: "1", fill: colour("accent"), fillOpacity: 0.15 }),
            sources.length > 1
              ? sources.map((points) => Plot.line(points, { stroke: colour("unsigned"), strokeWidth: 1 }))
              : null,
            Plot.line(curve(beliefs.data), { stroke: colour("negative") }),
            beliefs.prior && Plot.line(curve(beliefs.prior), { stroke: colour("positive"), strokeDasharray: "4 3" }),
            beliefs.prior && Plot.line(curve(beliefs.posterior), { stroke: colour("accent"), strokeWidth: 2 }),
            Plot.ruleY([0], { stroke: colour("quiet") }),
          ],
        })}
      />
      <Key items={key} />
    </>
  );
}

export function EdgePriors({ run, edge }: { run: Run; edge: Edge }): JSX.Element | null {
  const report = priorsOf(run);
  if (!report) return null;
  const found = report.edges.find(({ source, target }) => source === edge.source && target === edge.target);
  if (!found) {
    return (
      <Section title="Priors">
        <p class="hint">
          No source mentions this pair{edge.is_required ? "." : ", so the edge is new, and rests on the data alone."}
        </p>
      </Section>
    );
  }
  const { beliefs, log_odds_shift: shift } = found;
  const total = penalisedOf(run)?.pimgm?.n_subsamples ?? 1;
  const share = ({ mean }: Normal): string => formatPercent(mean / total);
  const opinions = [...found.opinions].sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
  const columns: Column<Opinion>[] = [
    { label: "Source", value: ({ source }) => report.sources[source].name },
    {
      label: "Says",
      hint: "The probability that it gives the edge",
      numeric: true,
      width: "56px",
      value: ({ probability }) => probability,
      render: ({ probability }) => formatPercent(probability),
    },
    beliefs
      ? {
          label: "Weight",
          hint: "Its share among the sources of this edge",
          numeric: true,
          width: "84px",
          value: ({ weight }) => weight,
          render: ({ weight }) => (weight ? formatPercent(weight) : <span class="muted">not used</span>),
        }
      : { label: "Worth", numeric: true, width: "64px", value: ({ source }) => report.sources[source].worth },
  ];
  return (
    <Section title="Priors">
      <p class="hint">
        {beliefs?.prior &&
          `The data puts this edge in ${share(beliefs.data)} of the subsample networks, and the sources in ${share(beliefs.prior)}. Together they give ${share(beliefs.posterior)}.`}
        {beliefs &&
          !beliefs.prior &&
          "No source that mentions this pair was used for it, so the edge owes nothing to them."}
        {shift !== undefined &&
          `The sources multiply the odds of this edge by ${Number(Math.exp(shift).toPrecision(2))}.`}
      </p>
      {beliefs && <BeliefPlot beliefs={beliefs} opinions={opinions} total={total} />}
      <DataTable label="sources of this edge" rows={opinions} columns={columns} height={4} />
    </Section>
  );
}
