// How well a variable's neighbours predict it, with and without the priors.
import "./priors.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Predicted, PredictedSurvival, Prediction, Predictor, Run } from "../engine/types";
import { engine } from "../state/engine";
import { editView, viewPart } from "../state/runs";
import { savedPerRun, study } from "../state/study";
import { tasks } from "../state/tasks";
import { Card, Stats, Warnings } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { SelectField } from "../ui/fields";
import { formatCount, formatPercent } from "../ui/format";
import { PredictionFiles } from "./PredictionFiles";
import { RiskResults } from "./RiskResults";
import { categoricalNodes, survivalNodes } from "./variables";

const resultOf = savedPerRun<Predicted | PredictedSurvival>("prediction");
const predicted = viewPart("predicted");

const percent = (share: number): string => formatPercent(share, 1);
const titleOf = ({ uses_priors }: Predictor): string => (uses_priors ? "With the priors" : "Without priors");

function Confusion({ model, levels }: { model: Predictor; levels: string[] }): JSX.Element {
  const cell = (counts: number[], row: number, column: number): JSX.Element => {
    const share =
      counts[column] /
      Math.max(
        1,
        counts.reduce((sum, count) => sum + count),
      );
    const tint = `color-mix(in srgb, var(--data-${row === column ? "accent" : "positive"}) ${Math.round(40 * Math.sqrt(share))}%, transparent)`;
    return (
      <td key={levels[column]} class={counts[column] === 0 ? "muted" : undefined} style={{ background: tint }}>
        {counts[column]}
      </td>
    );
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard.
    <div class="confusion" tabIndex={0}>
      <table>
        <caption class="hint">Held-out samples: true level by row, predicted level by column.</caption>
        <thead>
          <tr>
            <td />
            {levels.map((level) => (
              <th key={level} scope="col" title={level}>
                {level}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {model.confusion.map((counts, row) => (
            <tr key={levels[row]}>
              <th scope="row" title={levels[row]}>
                {levels[row]}
              </th>
              {counts.map((_, column) => cell(counts, row, column))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Features({ prediction }: { prediction: Prediction }): JSX.Element {
  const { models, n_folds } = prediction;
  const uses = useMemo(
    () => models.map(({ features }) => new Map(features.map((used) => [used.name, used.n_folds]))),
    [models],
  );
  const names = useMemo(() => [...new Set([...uses].reverse().flatMap((folds) => [...folds.keys()]))], [uses]);
  const columns: Column<string>[] = [
    { label: "Feature", value: (name) => name },
    ...models.map((model, index) => ({
      label: titleOf(model),
      numeric: true,
      width: "30%",
      value: (name: string) => uses[index].get(name) ?? 0,
      render: (name: string) => (
        <span class="folds">
          <meter aria-label={`Folds with ${name}`} max={n_folds} value={uses[index].get(name) ?? 0} />
          {uses[index].get(name) ?? 0}
        </span>
      ),
    })),
  ];
  return <DataTable label="features" rows={names} columns={columns} filterable height={8} />;
}

function Results({ result }: { result: Predicted }): JSX.Element {
  const { prediction } = result;
  const { target, n_samples, n_folds, baseline_accuracy, models, levels, notes } = prediction;
  const tables = { summary: result.summary_table, confusion: result.confusion_table, features: result.feature_table };
  return (
    <>
      <Warnings of={notes} />
      <div class="columns wide even">
        {models.map((model) => (
          <Card
            key={model.uses_priors}
            title={titleOf(model)}
            hint={`${target} in ${formatCount(n_samples, "sample")}. Always guessing the commonest level scores ${percent(baseline_accuracy)}.`}
          >
            <Stats
              items={[
                [`Accuracy (SE ${percent(model.standard_error)})`, percent(model.accuracy)],
                ["Features per fold", model.n_features.toFixed(1)],
                ["Stability (Jaccard)", model.stability.toFixed(2)],
              ]}
            />
            <Confusion model={model} levels={levels} />
          </Card>
        ))}
      </div>
      <Card
        title="Features"
        hint={`In how many of the ${n_folds} folds each variable was a neighbour of ${target}.`}
        actions={<PredictionFiles target={target} tables={tables} />}
      >
        <Features prediction={prediction} />
      </Card>
    </>
  );
}

export function PredictionTab({ run }: { run: Run }): JSX.Element {
  const timed = survivalNodes(run).map(({ name }) => name);
  const names = [...timed, ...categoricalNodes(run).map(({ name }) => name)];
  const result = resultOf(run);
  const target = predicted.value ?? names.find((name) => name === run.analysis.preparation.target) ?? names[0];
  const isTimed = timed.includes(target);
  const predict = (): Promise<void> =>
    study(`Predicting ${target}`, run, result, (options) =>
      engine.call(isTimed ? "predict_survival" : "predict", [run.analysis, target], options),
    );
  return (
    <div class="study">
      <Card
        title="Prediction"
        hint={`${isTimed ? "Cox’s model" : "Multinomial logistic regression"} on a variable's neighbours in the network.`}
      >
        <SelectField
          label="Variable to predict"
          value={target}
          options={names.map((name) => [name, name] as const)}
          onChange={(name) => editView({ predicted: name })}
        />
        <button type="button" class="primary" disabled={tasks.value.length > 0} onClick={predict}>
          Cross-validate
        </button>
        <p class="hint">
          Genes are chosen and the network is learned again inside each of 10 folds, so this takes about ten times as
          long as a run.
        </p>
      </Card>
      <div class="stack">
        {result.value ? (
          "confusion_table" in result.value ? (
            <Results result={result.value} />
          ) : (
            <RiskResults result={result.value} />
          )
        ) : (
          <p class="awaiting">
            Cross-validate to see how well the network's neighbours predict samples that it has never seen.
          </p>
        )}
      </div>
    </div>
  );
}
