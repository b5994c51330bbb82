// Every run so far.
import type { JSX } from "preact";
import type { Run } from "../engine/types";
import { methodName } from "../run/names";
import { editAnalysis } from "../state/analysis";
import { removeRun, runs, screen, shownRunId } from "../state/runs";
import { Card } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";

function reuse(run: Run): void {
  editAnalysis(`Use the settings of run ${run.id}`, (draft) => Object.assign(draft, structuredClone(run.analysis)));
  screen.value = "setup";
}

const COLUMNS: Column<Run>[] = [
  { label: "Run", width: "56px", value: (run) => run.id },
  { label: "Method", value: methodName },
  { label: "Files", value: (run) => run.files.map(({ name }) => name).join(", ") },
  { label: "Seed", width: "64px", numeric: true, value: (run) => run.analysis.seed },
  { label: "Samples", width: "80px", numeric: true, value: (run) => run.outcome.n_samples },
  { label: "Nodes", width: "70px", numeric: true, value: (run) => run.outcome.network.nodes.length },
  { label: "Edges", width: "70px", numeric: true, value: (run) => run.outcome.network.edges.length },
  {
    label: "Actions",
    width: "200px",
    numeric: true,
    render: (run) => (
      <>
        <button
          type="button"
          class="quiet small"
          aria-label={`Use settings of run ${run.id}`}
          onClick={() => reuse(run)}
        >
          Use settings
        </button>
        <button
          type="button"
          class="quiet small"
          aria-label={`Delete run ${run.id}`}
          onClick={() => confirm(`Delete run ${run.id}?`) && removeRun(run.id)}
        >
          Delete
        </button>
      </>
    ),
  },
];

export function History(): JSX.Element {
  return (
    <Card title="History">
      <DataTable
        label="runs"
        rows={runs.value}
        columns={COLUMNS}
        minWidth={840}
        isSelected={(run) => run.id === shownRunId.value}
      />
    </Card>
  );
}
