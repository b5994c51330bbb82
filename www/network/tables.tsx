// The tables of edges and nodes, which share their selection with the picture.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Edge, Run } from "../engine/types";
import { selection } from "../state/selection";
import { type Column, DataTable } from "../ui/DataTable";
import { CheckField } from "../ui/fields";
import { capitalise, formatNumber, formatPercent } from "../ui/format";
import { type Colour, colour } from "../ui/palette";
import { inspect } from "./actions";
import { signClass } from "./filter";
import { endsOf, lookupOf } from "./lookup";
import { drawing, selected } from "./shown";
import { communityColour } from "./style";
import { confidenceName } from "./words";

export function Swatch({ of }: { of: Colour }): JSX.Element {
  return <span class="swatch" style={{ background: colour(of) }} />;
}

/** Weight and confidence, for rows that are indices of edges. */
export function measureColumns(run: Run): Column<number>[] {
  const { edges, weight_meaning, confidence_meaning } = run.outcome.network;
  const weight = (edge: Edge): JSX.Element => (
    <>
      {formatNumber(edge.weight)} <Swatch of={signClass(edge)} />
    </>
  );
  const columns: Column<number>[] = [
    {
      label: "Weight",
      hint: capitalise(weight_meaning),
      numeric: true,
      width: "92px",
      value: (row) => edges[row].weight,
      render: (row) => weight(edges[row]),
    },
  ];
  const confidence = confidenceName(run);
  if (confidence) {
    columns.push({
      label: capitalise(confidence.split(" ").at(-1) as string),
      hint: capitalise(confidence_meaning),
      numeric: true,
      width: "92px",
      value: (row) => edges[row].confidence,
      render: (row) => formatPercent(edges[row].confidence),
    });
  }
  return columns;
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
  const { edges, nodes, directed } = network;
  const hasPriors = useMemo(() => edges.some((edge) => edge.prior_backed), [edges]);
  const columns: Column<number>[] = [
    { label: directed ? "Regulator" : "Variable", value: (row) => nodes[edges[row].source].name },
    { label: directed ? "Target" : "Linked to", value: (row) => nodes[edges[row].target].name },
    ...measureColumns(run),
  ];
  const base = columns.length;
  if (hasPriors)
    columns.push({ label: "Prior", width: "66px", value: (row) => (edges[row].prior_backed ? "backed" : "new") });
  if (verdict)
    columns.push({ label: "Reference", width: "84px", value: (row) => (verdict.is_true[row] ? "true" : "false") });
  return (
    <Table
      noun="edge"
      count={edges.length}
      columns={columns}
      minWidth={330 + 80 * (columns.length - base)}
      onSelect={(row) => (selection.value = endsOf(network, edges[row]))}
    />
  );
}

export function NodeTable({ run }: { run: Run }): JSX.Element {
  const { network } = run.outcome;
  const { nodes } = network;
  const { incident } = lookupOf(network);
  const columns: Column<number>[] = [
    { label: "Name", value: (row) => nodes[row].name },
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
