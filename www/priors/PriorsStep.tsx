// Before a run: what each prior covers, and the edges that are fixed beforehand.
import "./priors.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { FileCoverage, PriorCoverage, SourceCoverage } from "../engine/types";
import { analysis, hasRole, isTimeseries } from "../state/analysis";
import { engine } from "../state/engine";
import { filesVersion } from "../state/files";
import { Card, Fold, Loading, Stats } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { CheckField } from "../ui/fields";
import { formatCount, formatNumber } from "../ui/format";
import { useAsync } from "../ui/useAsync";
import { Constraints } from "./Constraints";
import { setPriors } from "./edits";
import { PastedList } from "./PastedList";
import { PriorFile } from "./PriorFile";

const FILES_AT_FIRST = 6;
const MORE_FILES = 30;

const SOURCE_COLUMNS: Column<SourceCoverage>[] = [
  { label: "Source", value: ({ name }) => name },
  {
    label: "Edges covered",
    hint: "Its pairs whose two ends are variables, of all its pairs",
    numeric: true,
    width: "130px",
    value: ({ n_edges }) => n_edges,
    render: ({ n_edges, n_stated }) =>
      n_edges === 0 ? <span class="badge warning">Set aside</span> : <PartOf part={n_edges} whole={n_stated} />,
  },
  {
    label: "Names matched",
    numeric: true,
    width: "130px",
    value: ({ n_matched }) => n_matched,
    render: ({ n_matched, n_names }) => <PartOf part={n_matched} whole={n_names} />,
  },
  {
    label: "Not matched",
    width: "30%",
    value: ({ unmatched, n_names, n_matched }) =>
      unmatched.join(", ") + (n_names - n_matched > unmatched.length ? ", …" : ""),
  },
];

function PartOf({ part, whole }: { part: number; whole: number }): JSX.Element {
  return (
    <>
      {formatNumber(part)} <span class="muted">of {formatNumber(whole)}</span>
    </>
  );
}

function Files({ files, variables }: PriorCoverage): JSX.Element {
  const [shown, setShown] = useState(FILES_AT_FIRST);
  // In a long list, the files that need attention come first.
  const needsAttention = (file: FileCoverage): number => Number(files.length > FILES_AT_FIRST && Boolean(file.problem));
  const ordered = [...files].sort((a, b) => needsAttention(b) - needsAttention(a));
  return (
    <>
      <ul class="prior-files">
        {ordered.slice(0, shown).map((file) => (
          <PriorFile key={file.file} file={file} variables={variables} />
        ))}
      </ul>
      {shown < files.length && (
        <div>
          <button type="button" class="small" onClick={() => setShown(shown + MORE_FILES)}>
            Show more of the {formatCount(files.length, "file")}
          </button>
        </div>
      )}
    </>
  );
}

function Coverage(coverage: PriorCoverage): JSX.Element {
  const sources = useMemo(() => coverage.files.flatMap((file) => file.sources), [coverage.files]);
  const nUnused = sources.filter(({ n_edges }) => n_edges === 0).length;
  return (
    <>
      <Stats
        items={[
          ["Sources in use", formatNumber(sources.length - nUnused)],
          ["Set aside", formatNumber(nUnused)],
          ["Genes covered", <PartOf key="genes" part={coverage.n_genes_covered} whole={coverage.n_genes} />],
        ]}
      />
      <Files {...coverage} />
      {sources.length > coverage.files.length || sources.length > FILES_AT_FIRST ? (
        <DataTable label="prior sources" rows={sources} columns={SOURCE_COLUMNS} filterable height={6} minWidth={560} />
      ) : null}
    </>
  );
}

function PriorsCard(): JSX.Element {
  const current = analysis.value;
  const { inputs, preparation, priors } = current;
  const hasPriors = hasRole(current, "prior");
  const key = JSON.stringify([inputs, preparation, priors]);
  const coverage = useAsync(() => engine.call("prior_coverage", [current]), [key, filesVersion.value]);
  const nFixed = priors.required.length + priors.forbidden.length;
  const [opensOnConstraints] = useState(nFixed > 0);
  return (
    <Card
      title="Priors"
      hint={
        hasPriors
          ? "Each source is tested against your data, and counts only as far as the data bears it out."
          : "Optional. Add pathways or other known edges (an edge list, matrix, SIF, KGML, STRING or TRRUST file), or a list of genes that you expect to be linked to one variable."
      }
    >
      {hasPriors && coverage.value && <Coverage {...coverage.value} />}
      {hasPriors && !coverage.value && coverage.loading && <Loading />}
      {hasPriors && coverage.error && <p class="hint">The priors cannot be matched yet. {coverage.error}</p>}
      {hasPriors && (
        <CheckField
          label="Use only the genes that the priors cover"
          hint="Clinical variables stay."
          value={priors.only_covered}
          onChange={(only_covered) => setPriors("Change which genes are used", { only_covered })}
        />
      )}
      <CheckField
        label="Use the built-in library as priors"
        hint="STRING, BioGRID, IntAct and over 1,000 Reactome pathways, for human and mouse genes. Each counts only if your data bears it out."
        value={priors.library ?? false}
        onChange={(library) => setPriors("Change the use of the library", { library })}
      />
      <div>
        <Fold title="Paste a gene list">
          <PastedList />
        </Fold>
        <Fold
          title={`Require or forbid edges${nFixed > 0 ? ` (${nFixed})` : ""}`}
          open={opensOnConstraints || undefined}
        >
          <Constraints variables={coverage.value?.variables ?? []} problem={coverage.value?.constraint_problem} />
        </Fold>
      </div>
    </Card>
  );
}

export function PriorsStep(): JSX.Element | null {
  return hasRole(analysis.value, "table") && !isTimeseries.value ? <PriorsCard /> : null;
}
