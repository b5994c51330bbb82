// How well survival is predicted.
import type { JSX } from "preact";
import type { PredictedSurvival, PredictorFeature } from "../engine/types";
import { Card, Stats, Warnings } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { capitalise, formatCount } from "../ui/format";
import { PredictionFiles } from "./PredictionFiles";

export function RiskResults({ result }: { result: PredictedSurvival }): JSX.Element {
  const { target, n_samples, n_events, n_folds, models, notes } = result.prediction;
  const columns: Column<PredictorFeature>[] = [
    { label: "Feature", value: ({ name }) => name },
    { label: `Folds, of ${n_folds}`, numeric: true, width: "30%", value: (feature) => feature.n_folds },
  ];
  const tables = { summary: result.summary_table, features: result.feature_table };
  return (
    <>
      <Warnings of={notes} />
      <Card
        title="C-index"
        hint={`${target} in ${formatCount(n_samples, "sample")}, with ${formatCount(n_events, "event")}. The share of held-out pairs whose order of events is predicted: 0.5 is chance, and 1 is perfect.`}
        actions={<PredictionFiles target={target} tables={tables} />}
      >
        <Stats
          items={models.map(({ name, c_index, standard_error }) => [
            `${capitalise(name)} (SE ${standard_error.toFixed(2)})`,
            c_index.toFixed(2),
          ])}
        />
        <p class="hint">Every model includes what is adjusted for.</p>
      </Card>
      <Card title="Features" hint={`In how many folds each variable was a neighbour of ${target}.`}>
        <DataTable label="features" rows={models[models.length - 1].features} columns={columns} filterable height={8} />
      </Card>
    </>
  );
}
