// The tables of edges and nodes, which share their selection with the picture.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Run } from "../engine/types";
import { isCausal, isLagged } from "../state/outcome";
import { selection } from "../state/selection";
import { Swatch } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { CheckField } from "../ui/fields";
import { capitalise, nodeLabel, signedLabel } from "../ui/format";
import { inspect } from "./actions";
import { signClass } from "./filter";
import { endsOf, lookupOf } from "./lookup";
import { marksOf, markText } from "./marks";
import { databasesOf, replicationWord } from "./Standing";
import { drawing, selected } from "./shown";
import { communityColour } from "./style";
import { formatMeasure } from "./words";

/** The network's measures, for rows that are indices of edges. In brief: the weight and the confidence. */
export function measureColumns({ outcome: { network } }: Run, isBrief = false): Column<number>[] {
  return network.columns.flatMap((column): Column<number>[] => {
    const { measure, heading, meaning, notation } = column;
    if (!heading || (isBrief && measure !== "weight" && measure !== network.confidence)) return [];
    const render = (row: number): JSX.Element => (
      <>
        {formatMeasure(network.edges[row], column)}{" "}
        {measure === "weight" && <Swatch of={signClass(network.edges[row])} />}
      </>
    );
    const [width, value] = [notation === "tail" ? "68px" : "92px", (row: number) => network.edges[row][measure]];
    return [{ label: heading, hint: capitalise(meaning), numeric: true, width, value, render }];
  });
}

function Table(props: {
  noun: "edge" | "node";
  count: number;
  columns: Column<number>[];
  minWidth?: number;
  onSelect: (row: number) => void;
}): JSX.Element {
  const { noun, count, ...table } = props;
  const [isDrawnOnly, setIsDrawnOnly] = useState(false);
  const drawn = isDrawnOnly ? drawing.value?.[`${noun}s`] : undefined;
  const rows = useMemo(() => drawn ?? Array.from({ length: count }, (_, row) => row), [drawn, count]);
  const chosen = (selected.value as Partial<Record<typeof noun, number>> | undefined)?.[noun];
  return (
    <>
      <DataTable
        {...table}
        label={`${noun}s`}
        rows={rows}
        filterable
        height="fill"
        tools={<CheckField label="Drawn only" value={isDrawnOnly} onChange={setIsDrawnOnly} />}
        isSelected={(row) => row === chosen}
      />
      <button type="button" disabled={chosen === undefined} onClick={() => inspect(selection.value)}>
        Details of the selected {noun}
      </button>
    </>
  );
}

export function EdgeTable({ run }: { run: Run }): JSX.Element {
  const { verdict, outcome } = run;
  const { network } = outcome;
  const { edges, nodes } = network;
  const directed = isLagged(network);
  const hasPriors = useMemo(() => edges.some((edge) => edge.prior_backed), [edges]);
  const columns: Column<number>[] = [
    { label: directed ? "Regulator" : "Variable", value: (row) => signedLabel(nodes[edges[row].source]) },
    ...(isCausal(network)
      ? [{ label: "Mark", width: "56px", value: (row: number) => markText(marksOf(network, edges[row])) }]
      : []),
    { label: directed ? "Target" : "Linked to", value: (row) => signedLabel(nodes[edges[row].target]) },
    ...measureColumns(run),
  ];
  if (hasPriors)
    columns.push({ label: "Prior", width: "66px", value: (row) => (edges[row].prior_backed ? "backed" : "new") });
  if (edges.some((edge) => edge.is_required))
    columns.push({ label: "Required", width: "80px", value: (row) => (edges[row].is_required ? "required" : "") });
  if (run.findings?.known)
    columns.push({
      label: "Known in",
      width: "96px",
      value: (row) => databasesOf(run.findings?.known, row)?.join(", ") || undefined,
    });
  if (run.findings?.replication)
    columns.push({ label: "2nd cohort", width: "104px", value: (row) => replicationWord(run, row) });
  if (verdict)
    columns.push({ label: "Reference", width: "84px", value: (row) => (verdict.is_true[row] ? "true" : "false") });
  return (
    <Table
      noun="edge"
      count={edges.length}
      columns={columns}
      minWidth={10 + 80 * columns.length}
      onSelect={(row) => (selection.value = endsOf(network, edges[row]))}
    />
  );
}

export function NodeTable({ run }: { run: Run }): JSX.Element {
  const { network } = run.outcome;
  const { nodes } = network;
  const { incident } = lookupOf(network);
  const columns: Column<number>[] = [
    { label: "Name", value: (row) => nodeLabel(nodes[row]) },
    { label: "Type", width: "96px", value: (row) => nodes[row].kind },
    { label: "Edges", width: "66px", numeric: true, value: (row) => incident[row].length },
    {
      label: "Community",
      width: "100px",
      numeric: true,
      value: (row) => run.communities[row] || undefined,
      render: (row) =>
        run.communities[row] > 0 && (
          <>
            {run.communities[row]} <Swatch of={communityColour(run.communities[row])} />
          </>
        ),
    },
  ];
  return (
    <Table
      noun="node"
      count={nodes.length}
      columns={columns}
      onSelect={(row) => (selection.value = { node: nodes[row].name })}
    />
  );
}
