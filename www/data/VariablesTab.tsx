// Every variable, with its type, its gaps and whether it is used.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Overview, VariableEdit, VariableRow } from "../engine/types";
import { analysis } from "../state/analysis";
import { type Column, DataTable } from "../ui/DataTable";
import { Menu, Segmented } from "../ui/fields";
import { Bars } from "./Bars";
import { editsByName, editVariables, shownName } from "./edits";
import { isCandidate, isLeftOutByUser } from "./reasons";
import { TYPES, VariableEditor } from "./VariableEditor";

type Shown = "all" | "used" | "left out";

const SHOWN: [Shown, string][] = [
  ["all", "All"],
  ["used", "Used"],
  ["left out", "Left out"],
];

/** Those used by default come first, clinical before genes. A tick moves no row from under the pointer. */
function arranged(rows: VariableRow[], edits: Map<string, VariableEdit>): VariableRow[] {
  const groups: VariableRow[][] = [[], [], [], []];
  for (const row of rows) {
    const isOutByDefault = edits.get(row.name)?.include ?? row.reason !== undefined;
    groups[2 * Number(isOutByDefault) + Number(row.variable_type === "gene")].push(row);
  }
  return groups.flat();
}

export function VariablesTab({ overview }: { overview: Overview }): JSX.Element {
  const { preparation } = analysis.value;
  const [shown, setShown] = useState<Shown>("all");
  const [opened, setOpened] = useState<string>();
  const edits = editsByName(preparation);
  const rows = useMemo(() => {
    const all = arranged(overview.variables, edits);
    return shown === "all" ? all : all.filter((row) => (row.reason === undefined) === (shown === "used"));
  }, [overview, shown]);

  const nameOf = (row: VariableRow): string => shownName(row.name, edits.get(row.name));
  const isTarget = (row: VariableRow): boolean => nameOf(row) === preparation.target;
  // The reason lags behind the edit until the engine answers, and the tick must not.
  const isUsed = (row: VariableRow): boolean =>
    edits.get(row.name)?.include ?? (row.reason === undefined || isLeftOutByUser(row));
  const use = (row: VariableRow, include: boolean): void => {
    const undoesEdit = edits.get(row.name)?.include === !include;
    editVariables(`${include ? "Include" : "Leave out"} ${nameOf(row)}`, [row.name], {
      include: undoesEdit ? undefined : include,
    });
  };
  const columns: Column<VariableRow>[] = [
    {
      label: "Use",
      width: "44px",
      render: (row) => (
        <input
          type="checkbox"
          aria-label={`Use ${nameOf(row)}`}
          checked={isTarget(row) || (row.can_include && isUsed(row))}
          disabled={isTarget(row) || (!row.can_include && !edits.has(row.name))}
          onChange={() => use(row, !isUsed(row))}
        />
      ),
    },
    {
      label: "Variable",
      hint: "Click a name to rename the variable or merge its levels",
      value: nameOf,
      render: (row) => (
        <button type="button" class="link" onClick={() => setOpened(row.name)}>
          {nameOf(row)}
        </button>
      ),
    },
    {
      label: "Type",
      width: "134px",
      value: (row) => row.variable_type,
      render: (row) => (
        <Menu
          label={`Type of ${nameOf(row)}`}
          value={row.variable_type}
          options={TYPES}
          onChange={(retype) => editVariables(`Retype ${nameOf(row)}`, [row.name], { retype })}
        />
      ),
    },
    { label: "Levels", width: "66px", numeric: true, value: (row) => row.n_levels || undefined },
    { label: "Missing", width: "76px", numeric: true, value: (row) => row.n_missing },
    {
      label: "Distribution",
      width: "112px",
      render: (row) => row.bars && <Bars heights={row.bars} areLevels={row.n_levels > 0} />,
    },
    {
      label: "Status",
      width: "20%",
      value: (row) => row.reason,
      render: (row) =>
        isTarget(row) && !row.reason ? (
          <span class="badge good">Variable of interest</span>
        ) : (
          <span class="muted">{row.reason}</span>
        ),
    },
  ];

  const clinical = useMemo(() => overview.variables.filter((row) => row.variable_type !== "gene"), [overview]);
  const others = clinical.filter((row) => !isTarget(row));
  const canNarrow = overview.n_genes > 0 && others.filter((row) => !row.reason).length > 3;
  const leftByUser = others.filter((row) => edits.get(row.name)?.include === false);
  const editing = opened === undefined ? undefined : overview.variables.find((row) => row.name === opened);
  // A twin would come back once the variable that it restates is gone.
  const narrow = (): void =>
    editVariables(
      "Leave out the clinical variables",
      others.filter(isCandidate).map((row) => row.name),
      { include: false },
    );
  return (
    <>
      <DataTable
        label="variables"
        rows={rows}
        columns={columns}
        filterable
        minWidth={720}
        tools={
          <>
            {canNarrow ? (
              <button type="button" onClick={narrow}>
                {preparation.target ? "Leave out other clinical" : "Leave out all clinical"}
              </button>
            ) : (
              leftByUser.length > 3 && (
                <button
                  type="button"
                  onClick={() =>
                    editVariables(
                      "Restore the clinical variables",
                      leftByUser.map((row) => row.name),
                      { include: undefined },
                    )
                  }
                >
                  Restore clinical
                </button>
              )
            )}
            <Segmented label="Variables shown" value={shown} options={SHOWN} onChange={setShown} />
          </>
        }
      />
      {editing && <VariableEditor row={editing} overview={overview} onClose={() => setOpened(undefined)} />}
    </>
  );
}
