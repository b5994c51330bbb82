// The table that the network is learned from, and every way to change it.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Overview } from "../engine/types";
import { analysis } from "../state/analysis";
import { engine, threads } from "../state/engine";
import { filesVersion } from "../state/files";
import { runTask } from "../state/tasks";
import { Await, Card, Notice, Stats } from "../ui/blocks";
import { download } from "../ui/download";
import { SelectField } from "../ui/fields";
import { formatNumber } from "../ui/format";
import { Icon } from "../ui/icons";
import { Tabs } from "../ui/Tabs";
import { useAsync } from "../ui/useAsync";
import { Account, NoteText } from "./Account";
import { DesignCard } from "./DesignCard";
import { editsByName, MOST_OFFERED, setPreparation, shownName } from "./edits";
import { describeDuration, estimateSeconds } from "./estimate";
import { GenesTab } from "./GenesTab";
import { MissingTab } from "./MissingTab";
import { isCandidate, isLeftOutByUser } from "./reasons";
import { SamplePlot } from "./SamplePlot";
import { SamplesTab } from "./SamplesTab";
import { VariablesTab } from "./VariablesTab";

const TABS = [
  { id: "variables", label: "Variables", Tab: VariablesTab },
  { id: "samples", label: "Samples", Tab: SamplesTab },
  { id: "plot", label: "Sample plot", Tab: SamplePlot },
  { id: "genes", label: "Genes", Tab: GenesTab },
  { id: "missing", label: "Missing values", Tab: MissingTab },
  { id: "account", label: "What was changed", Tab: Account },
];

async function downloadTable(): Promise<void> {
  const file = await runTask("Preparing the table", (options) =>
    engine.call("prepared_file", [analysis.value], options),
  );
  if (file) download("prepared-table.tsv", file, "text/tab-separated-values");
}

function Target({ overview }: { overview: Overview }): JSX.Element | null {
  const { preparation } = analysis.value;
  const { target } = preparation;
  const names = useMemo(() => {
    const edits = editsByName(preparation);
    const usable = overview.variables.filter(
      (row) => row.variable_type !== "gene" && (isCandidate(row) || isLeftOutByUser(row)),
    );
    return usable.slice(0, MOST_OFFERED).map(({ name }) => shownName(name, edits.get(name)));
  }, [overview]);
  const choices = target === undefined || names.includes(target) ? names : [target, ...names];
  if (choices.length === 0) return null;
  return (
    <div class="target">
      <SelectField<string | undefined>
        label="Variable of interest"
        value={target}
        options={[[undefined, "None"], ...choices.map((name) => [name, name] as const)]}
        onChange={(name) => setPreparation("Choose the variable of interest", { target: name })}
      />
    </div>
  );
}

function Problem({ overview }: { overview: Overview }): JSX.Element {
  const canMend = overview.has_stray_text && !analysis.value.preparation.text_as_missing;
  return (
    <Notice tone="error">
      {overview.problem}{" "}
      {canMend && (
        <button
          type="button"
          class="small"
          onClick={() => setPreparation("Read stray text as missing", { text_as_missing: true })}
        >
          Read such text as missing
        </button>
      )}
    </Notice>
  );
}

function Contents({ overview }: { overview: Overview }): JSX.Element {
  const [active, setActive] = useState(TABS[0].id);
  const tabs = TABS.filter(({ id }) => id !== "plot" || overview.n_genes_read >= 3);
  const { id: shown, Tab } = tabs.find(({ id }) => id === active) ?? TABS[0];
  const seconds = estimateSeconds(overview, analysis.value.mixed, threads.value ?? 1);
  const warnings = overview.notes.filter((note) => note.severity === "warning");
  return (
    <>
      {overview.problem && <Problem overview={overview} />}
      <div class="headline">
        {!overview.problem && (
          <Stats
            items={[
              ["Samples", formatNumber(overview.n_samples)],
              ["Genes", formatNumber(overview.n_genes)],
              ["Other variables", formatNumber(overview.n_variables - overview.n_genes)],
              ["Left out", formatNumber(overview.variables.length - overview.n_variables)],
              ["Time to learn", describeDuration(seconds)],
            ]}
          />
        )}
        <Target overview={overview} />
      </div>
      {warnings.length > 0 && (
        <Notice tone="warning">
          <ul class="notes" aria-label="Warnings about the data">
            {warnings.map((note) => (
              <li key={note.text}>
                <NoteText note={note} />
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {overview.variables.length > 0 && (
        <Tabs label="Preparation" tabs={tabs} active={shown} onChange={setActive}>
          <Tab overview={overview} />
        </Tabs>
      )}
    </>
  );
}

export function PreparedTable(): JSX.Element {
  const current = analysis.value;
  const decisive = JSON.stringify([current.inputs, current.preparation, current.priors.only_covered]);
  const overview = useAsync(() => engine.call("table_overview", [current]), [decisive, filesVersion.value]);
  const isReady = overview.value !== undefined && !overview.value.problem;
  return (
    <>
      <Card
        title="Prepared table"
        hint="What the network is learned from. The defaults are safe, and every change can be undone."
        actions={
          <button type="button" class="small" disabled={!isReady} onClick={downloadTable}>
            <Icon name="download" />
            Download table
          </button>
        }
      >
        <div class="stack prepared" aria-busy={overview.loading}>
          <Await of={overview}>{(value) => <Contents overview={value} />}</Await>
        </div>
      </Card>
      {overview.value && overview.value.variables.length > 0 && <DesignCard overview={overview.value} />}
    </>
  );
}
