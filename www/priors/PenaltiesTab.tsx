// How piMGM arrived at its six penalties.
import "./priors.css";
import type { JSX } from "preact";
import type { PimgmReport, Run } from "../engine/types";
import { penalisedOf } from "../state/outcome";
import { Card, Notice, Section } from "../ui/blocks";
import { formatNumber } from "../ui/format";
import { Plot } from "../ui/Plot";
import { colour } from "../ui/palette";
import { EDGE_TYPES, formatLambda, Key } from "./words";

const SIDES = [
  { side: "without_prior", label: "Without a prior", name: "negative" },
  { side: "with_prior", label: "With a prior", name: "positive" },
] as const;

interface OfType {
  report: PimgmReport;
  type: number;
}

const sidesOf = ({ report, type }: OfType): (typeof SIDES)[number][] =>
  SIDES.slice(0, report.n_covered[type] > 0 ? 2 : 1);

function KneePlot({ report: { curve, knees, scores } }: { report: PimgmReport }): JSX.Element {
  const points = knees.map((index) => curve[index]);
  return (
    <Plot
      label="Edges in a subsample against lambda, with the three knees"
      height={250}
      options={(Plot) => ({
        marginLeft: 50,
        marginBottom: 36,
        x: { label: "Lambda", labelAnchor: "center", labelArrow: false, zero: true },
        y: { label: "Edges in a subsample", labelArrow: false, grid: true, zero: true },
        marks: [
          Plot.rectX([0], {
            x1: () => scores[scores.length - 1].lambda,
            x2: () => scores[0].lambda,
            fill: colour("accent"),
            fillOpacity: 0.1,
          }),
          Plot.line(curve, { x: "lambda", y: "edges", stroke: colour("node"), marker: "dot" }),
          Plot.dot(points, { x: "lambda", y: "edges", r: 6, stroke: colour("accent"), strokeWidth: 2 }),
          Plot.text(points, {
            x: "lambda",
            y: "edges",
            text: ({ lambda }) => formatLambda(lambda),
            dx: 7,
            dy: -12,
            textAnchor: "start",
            fill: colour("accent"),
          }),
        ],
      })}
    />
  );
}

function ScorePlot({ report, type }: OfType): JSX.Element {
  const marks = (Plot: typeof import("@observablehq/plot")): import("@observablehq/plot").Markish[] =>
    sidesOf({ report, type }).map(({ side, name }) => {
      const scores = report.scores.map((step) => step[side][type]);
      const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
      const points = report.scores.map(({ lambda }, step) => [
        lambda,
        (scores[step] - lowest) / (highest - lowest || 1),
      ]);
      const stroke = colour(name);
      return [
        Plot.ruleX([report.chosen[side][type]], { stroke, strokeDasharray: side === "with_prior" ? "4 4" : "4 2" }),
        Plot.line(points, { stroke, strokeWidth: 2 }),
        Plot.dot(
          points.filter(([lambda]) => lambda === report.best[side][type]),
          { fill: stroke, r: 4.5 },
        ),
      ];
    });
  return (
    <Plot
      label={`Scores against lambda for ${EDGE_TYPES[type].toLowerCase()} edges`}
      height={200}
      options={(Plot) => ({
        marginLeft: 50,
        marginBottom: 36,
        x: { label: "Lambda", labelAnchor: "center", labelArrow: false, inset: 12, ticks: 6 },
        y: {
          label: null,
          labelArrow: false,
          domain: [0, 1],
          ticks: [0, 1],
          tickFormat: (end: number) => (end ? "highest" : "lowest"),
          grid: true,
        },
        marks: marks(Plot),
      })}
    />
  );
}

function DiscountPlot({ report, type }: OfType): JSX.Element {
  const lambda = report.chosen.without_prior[type];
  const series = (name: "added" | "false_edges"): number[][] =>
    report.discounts.map((step) => [step.factor * lambda, step[name][type]]);
  return (
    <Plot
      label={`${EDGE_TYPES[type]} edges that a lower penalty adds, and how many of them are likely false`}
      height={200}
      options={(Plot) => ({
        marginLeft: 50,
        marginBottom: 36,
        x: { label: "Lambda with a prior", labelAnchor: "center", labelArrow: false, inset: 12, ticks: 6 },
        y: { label: "Edges added", labelArrow: false, grid: true, zero: true, ticks: 4 },
        marks: [
          Plot.ruleX([report.chosen.with_prior[type]], { stroke: colour("positive"), strokeDasharray: "4 4" }),
          Plot.line(series("false_edges"), { stroke: colour("unsigned"), strokeWidth: 2, marker: "dot" }),
          Plot.line(series("added"), { stroke: colour("accent"), strokeWidth: 2, marker: "dot" }),
        ],
      })}
    />
  );
}

function PenaltyTable({ report, types }: { report: PimgmReport; types: number[] }): JSX.Element {
  return (
    <table class="figures">
      <thead>
        <tr>
          <th scope="col">Edges</th>
          <th scope="col" class="number">
            Pairs with a prior
          </th>
          <th scope="col" class="number">
            Lambda without
          </th>
          <th scope="col" class="number">
            Lambda with
          </th>
        </tr>
      </thead>
      <tbody>
        {types.map((type) => (
          <tr key={type}>
            <td>{EDGE_TYPES[type]}</td>
            <td class="number">{formatNumber(report.n_covered[type])}</td>
            <td class="number">{formatLambda(report.chosen.without_prior[type])}</td>
            <td class="number">{report.n_covered[type] > 0 ? formatLambda(report.chosen.with_prior[type]) : "–"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function PenaltiesTab({ run }: { run: Run }): JSX.Element | null {
  const report = penalisedOf(run)?.pimgm;
  if (!report) return null;
  const types = [0, 1, 2].filter((type) => penalisedOf(run)?.deciders[type] !== "no_pairs");
  const covered = types.filter((type) => report.n_covered[type] > 0);
  const isPublished = run.analysis.priors.published_lambdas && covered.length > 0;
  const perType = (shown: number[], Part: (props: OfType) => JSX.Element): JSX.Element => (
    <div class="columns wide">
      {shown.map((type) => (
        <Section key={type} title={EDGE_TYPES[type]}>
          <Part report={report} type={type} />
        </Section>
      ))}
    </div>
  );
  return (
    <>
      <div class="columns wide even">
        <Card
          title="Penalties"
          hint="Lambda is the price of an edge. Pairs that a trusted source believes in may pay less."
        >
          <PenaltyTable report={report} types={types} />
          {covered.length === 0 ? (
            <Notice>No source passed, so this is the network without priors.</Notice>
          ) : (
            <p class="hint">
              {isPublished
                ? "Each lambda is where its score peaks, as published."
                : "Pairs without a prior pay what they would if there were no priors at all. The peaks of the two scores propose a discount for the others, and decoys decide whether it should be deeper or shallower."}
            </p>
          )}
        </Card>
        <Card
          title="Edges against lambda"
          hint="Rings mark the knees. Sources are judged in the shaded range, where networks are neither empty nor dense."
        >
          <KneePlot report={report} />
        </Card>
      </div>
      <Card
        title="Scores"
        hint="High where the subsamples agree with each other and with what is expected of each pair. A dot marks the peak, and a dashed line the lambda chosen."
      >
        <Key items={SIDES.slice(0, covered.length > 0 ? 2 : 1).map(({ label, name }) => [label, name])} />
        {perType(types, ScorePlot)}
      </Card>
      {report.discounts.length > 0 && (
        <Card
          title="Check against decoys"
          hint="Random pairs get the same discount, and show how many of the edges that it adds would come in anyway."
        >
          <Key
            items={[
              ["Edges added", "accent"],
              ["Likely false", "unsigned"],
              ["Lambda chosen", "positive", true],
            ]}
          />
          {perType(covered, DiscountPlot)}
        </Card>
      )}
    </>
  );
}
