// A network's edges in a second cohort.
import "../data/data.css";
import "./findings.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Asking } from "../data/QuestionCard";
import type { Replication, Retest, Run } from "../engine/types";
import { replicationWord } from "../network/Standing";
import { fileTaker } from "../state/files";
import { currentView, downloadName, editView } from "../state/runs";
import { tasks } from "../state/tasks";
import { Card, Fold, Stats, Warnings } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { formatCount, formatFixed, formatNumber, formatPercent, formatTail, signedLabel } from "../ui/format";
import { axis, Plot } from "../ui/Plot";
import { colour } from "../ui/palette";
import { openQuestion, replicateIn } from "./secondCohort";
import { TableButton } from "./TableButton";

const MOST_DOTS = 3000;

function EffectsPlot({ tested }: { tested: Retest[] }): JSX.Element {
  const dots = tested.filter((_, index) => index % Math.ceil(tested.length / MOST_DOTS) === 0);
  const reach = dots.reduce((most, { weights }) => Math.max(most, ...weights.map(Math.abs)), 0.1);
  const scale = (label: string) => ({ ...axis(label), domain: [-reach, reach], nice: true });
  return (
    <div>
      <Plot
        label="Each edge's partial correlation in the second cohort against that in the first"
        height={340}
        file={downloadName("replication", "svg")}
        options={(Plot) => ({
          marginLeft: 58,
          marginBottom: 38,
          grid: true,
          x: scale("Partial correlation in the first cohort"),
          y: scale("In the second (green: confirmed)"),
          color: { type: "identity" },
          marks: [
            Plot.line(
              [
                [-reach, -reach],
                [reach, reach],
              ],
              { stroke: colour("unsigned"), strokeWidth: 1, strokeDasharray: "3 3" },
            ),
            Plot.dot(dots, {
              x: ({ weights }) => weights[0],
              y: ({ weights }) => weights[1],
              fill: ({ is_confirmed }) => colour(is_confirmed ? "agree" : "unsigned"),
              r: dots.length > 400 ? 1.7 : 2.8,
              fillOpacity: 0.6,
            }),
          ],
        })}
      />
    </div>
  );
}

function Result({ run, found }: { run: Run; found: Replication }): JSX.Element {
  const { nodes, edges } = run.outcome.network;
  const tested = useMemo(() => found.edges.flatMap((retest) => retest ?? []), [found]);
  const rows = useMemo(
    () => [...edges.keys()].sort((a, b) => Number(!found.edges[a]) - Number(!found.edges[b])),
    [edges, found],
  );
  const nConfirmed = tested.filter(({ is_confirmed }) => is_confirmed).length;
  const figure = (
    label: string,
    value: (retest: Retest) => number,
    format: (value: number) => string,
  ): Column<number> => {
    const of = (row: number): number | undefined => (found.edges[row] ? value(found.edges[row]) : undefined);
    return {
      label,
      numeric: true,
      width: "68px",
      value: of,
      render: (row) => found.edges[row] && format(of(row) as number),
    };
  };
  const columns: Column<number>[] = [
    {
      label: "Edge",
      value: (row) => `${signedLabel(nodes[edges[row].source])} – ${signedLabel(nodes[edges[row].target])}`,
    },
    { label: "Result", width: "108px", value: (row) => replicationWord(run, row) },
    figure("First", ({ weights }) => weights[0], formatFixed),
    figure("Second", ({ weights }) => weights[1], formatFixed),
    figure("FDR", ({ fdr }) => fdr, formatTail),
  ];
  const showConfirmed = (): void =>
    editView({
      tab: "network",
      hidden: [
        ...new Set([
          ...(currentView.value?.hidden ?? []).filter((kind) => kind !== "confirmed"),
          "unconfirmed",
          "untested",
        ] as const),
      ],
    });
  return (
    <>
      <Warnings of={found.notes} />
      <Card
        title={`${formatNumber(nConfirmed)} of ${formatCount(tested.length, "tested edge")} are confirmed`}
        hint={`${found.files.join(", ")}: ${formatCount(found.n_samples, "sample")}, with ${formatNumber(found.n_matched)} of the ${formatCount(nodes.length, "variable")}. An edge is confirmed if it goes the same way there, at an FDR below 0.05.`}
        actions={
          <>
            <button type="button" class="small" onClick={showConfirmed}>
              Draw only confirmed edges
            </button>
            <TableButton run={run} format="edges" name="replication" label="Download table" />
          </>
        }
      >
        <Stats
          items={[
            ["confirmed", formatPercent(nConfirmed / Math.max(1, tested.length))],
            ["by chance", formatPercent(found.chance, 1)],
            ["untested", formatNumber(edges.length - tested.length)],
          ]}
        />
        <div class="replication">
          <EffectsPlot tested={tested} />
          <DataTable label="replicated edges" rows={rows} columns={columns} filterable height={9} minWidth={440} />
        </div>
        <Fold title="How the second cohort was prepared">
          <ul class="notes">
            {found.notes
              .filter(({ severity }) => severity === "info")
              .map(({ text }) => (
                <li key={text}>{text}</li>
              ))}
          </ul>
        </Fold>
      </Card>
    </>
  );
}

export function ReplicationTab({ run }: { run: Run }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [found, asked] = [run.findings?.replication, openQuestion(run).value];
  useEffect(() => {
    fileTaker.value = (files) => replicateIn(run, files);
    return () => {
      fileTaker.value = undefined;
    };
  }, [run]);
  return (
    <div class="study">
      <Card
        title="Replication"
        hint="Do the same edges appear in other samples? The second cohort may be from another platform, and may spell genes and levels in another way."
      >
        <input
          ref={input}
          type="file"
          multiple
          hidden
          aria-label="Files of the second cohort"
          onChange={({ currentTarget }) => {
            const files = [...(currentTarget.files ?? [])];
            currentTarget.value = "";
            if (files.length > 0) replicateIn(run, files);
          }}
        />
        <button type="button" class="primary" disabled={tasks.value.length > 0} onClick={() => input.current?.click()}>
          Choose the second cohort
        </button>
        <p class="hint">
          Or drop its files here: its expression table, and its clinical table if it has one. The result is kept, and
          its files are not.
        </p>
      </Card>
      <div class="stack">
        {asked && <Asking {...asked} />}
        {found ? (
          <Result run={run} found={found} />
        ) : (
          !asked && <p class="awaiting">Add a second cohort to test each edge in it.</p>
        )}
      </div>
    </div>
  );
}
