// The table of sources beside the network. Choosing one lights up its edges.
import "./priors.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { PriorReport, Run, SourceReport } from "../engine/types";
import { engine } from "../state/engine";
import { penalisedOf, priorsOf } from "../state/outcome";
import { downloadName } from "../state/runs";
import { highlight, lightUp } from "../state/selection";
import { runTask } from "../state/tasks";
import { Fold } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { download } from "../ui/download";
import { formatCount, formatFixed, formatNumber } from "../ui/format";
import { IconButton } from "../ui/icons";
import { shortened } from "../ui/shorten";
import { DEVIANCE_HINT, FDR_HINT, formatP, Significance } from "./words";

/** About what two lines of the first column hold. */
const LONGEST_NAME = 22;

function nameColumn(sources: SourceReport[]): Column<SourceReport> {
  const short = shortened(
    sources.map(({ name }) => name),
    LONGEST_NAME,
  );
  return {
    label: "Source",
    value: ({ name }) => name,
    render: (source) => (
      <span class="source-name" title={source.name}>
        {short[sources.indexOf(source)]}
      </span>
    ),
  };
}

const columnsWith = (merit: Column<SourceReport>): Column<SourceReport>[] => [
  {
    label: "Edges",
    hint: "The pairs of your variables that it covers",
    numeric: true,
    width: "48px",
    value: ({ n_edges }) => n_edges,
  },
  {
    label: "Deviance",
    hint: DEVIANCE_HINT,
    numeric: true,
    width: "66px",
    value: ({ deviance }) => deviance?.tau,
    render: ({ deviance }) => deviance?.tau.toFixed(3),
  },
  merit,
  {
    label: "p",
    hint: "The share of permuted sources that agree as well",
    numeric: true,
    width: "56px",
    value: ({ deviance }) => deviance?.p_value,
    render: ({ deviance }) => <Significance value={deviance?.p_value} passes={false} />,
  },
  {
    label: "FDR",
    hint: FDR_HINT,
    numeric: true,
    width: "56px",
    value: ({ deviance }) => deviance?.fdr,
    render: ({ deviance, is_trusted }) => <Significance value={deviance?.fdr} passes={is_trusted} />,
  },
];

const PIMGM = columnsWith({
  label: "Weight",
  hint: "Its share among the sources that pass",
  numeric: true,
  width: "52px",
  value: ({ weight }) => weight,
  render: ({ weight }) => (weight ? formatP(weight) : "0"),
});

const POSTERIOR = columnsWith({
  label: "Worth",
  hint: "The log-odds that it adds to the edges it states. At 0.69 it doubles their odds.",
  numeric: true,
  width: "52px",
  value: ({ worth }) => worth,
  render: ({ worth }) => (worth ? formatFixed(worth) : "0"),
});

const labelOf = ({ name }: SourceReport): string => `Edges in ${name}`;

function byMerit(a: SourceReport, b: SourceReport): number {
  if (!a.deviance || !b.deviance) return (b.worth ?? 0) - (a.worth ?? 0);
  return a.deviance.p_value - b.deviance.p_value || a.deviance.tau - b.deviance.tau;
}

async function save(report: PriorReport): Promise<void> {
  const text = await runTask("Writing the table", (options) => engine.call("source_table", [report], options));
  if (text) download(downloadName("sources", "tsv"), text);
}

export function SourcesPanel({ run }: { run: Run }): JSX.Element | null {
  const report = priorsOf(run);
  const rows = useMemo(() => [...(report?.sources ?? [])].sort(byMerit), [report]);
  const names = useMemo(() => nameColumn(rows), [rows]);
  if (!report) return null;
  const { nodes } = run.outcome.network;
  const chosen = rows.find((source) => highlight.value?.label === labelOf(source));
  const light = (source: SourceReport): void => {
    const index = report.sources.indexOf(source);
    const stated = report.edges.filter(({ opinions }) =>
      opinions.some((said) => said.source === index && said.probability >= 0.5),
    );
    const pairs = stated.map((edge): [string, string] => [nodes[edge.source].name, nodes[edge.target].name]);
    if (source === chosen) highlight.value = undefined;
    else lightUp({ label: labelOf(source), pairs });
  };
  const nTrusted = formatNumber(rows.filter(({ is_trusted }) => is_trusted).length);
  const test = rows[0]?.deviance ? `FDR below ${run.analysis.priors.max_fdr}` : "at least doubled odds";
  return (
    <>
      <p class="source-verdict" aria-live="polite">
        {chosen ? (
          <>
            <strong>{chosen.name}</strong>: the network has {formatNumber(chosen.n_found)} of its{" "}
            {formatCount(chosen.n_edges, "edge")}.{" "}
            {chosen.is_trusted ? "The data bears it out." : "The data does not bear it out."}
          </>
        ) : (
          <>
            The data bears out <strong>{nTrusted}</strong> of {formatCount(rows.length, "source")} ({test}). Choose one
            to light up its edges.
          </>
        )}
      </p>
      <div class="sources">
        <DataTable
          label="sources"
          rows={rows}
          columns={[names, ...(penalisedOf(run)?.pimgm ? PIMGM : POSTERIOR)]}
          height="fill"
          filterable
          tools={<IconButton icon="download" label="Download the table of sources" onClick={() => save(report)} />}
          isSelected={(source) => source === chosen}
          onSelect={light}
        />
      </div>
      {report.set_aside.length > 0 && (
        <Fold title={`${formatCount(report.set_aside.length, "source")} set aside`}>
          <p class="hint">No pair of the variables is in: {report.set_aside.join("; ")}.</p>
        </Fold>
      )}
    </>
  );
}
