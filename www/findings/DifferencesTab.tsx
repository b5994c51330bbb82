// The edges that differ between two groups of samples.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Change, ComparedPair, Differences, Run } from "../engine/types";
import { plainNode } from "../network/style";
import { NetworkPicture } from "../picture/NetworkPicture";
import type { Picture } from "../picture/types";
import { CHANGE_COLOURS, changeLegend, changeWords } from "../priors/changes";
import { firstGrouping, GroupForm } from "../priors/GroupForm";
import { categoricalNodes } from "../priors/variables";
import { engine } from "../state/engine";
import { editView, viewPart } from "../state/runs";
import { addFindings } from "../state/study";
import { tasks } from "../state/tasks";
import { Card, Warnings } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { formatCount, formatFixed, formatNumber, formatTail, nodeLabel } from "../ui/format";
import { TableButton } from "./TableButton";

const chosenGrouping = viewPart("grouping");
const MOST_DRAWN = 120;

function draw({ nodes, groups }: Differences, pairs: ComparedPair[], nDifferent: number): Picture {
  const ends = [...new Set(pairs.flatMap(({ source, target }) => [source, target]))];
  return {
    nodes: ends.map((node) => plainNode(nodes[node])),
    edges: pairs.map(({ source, target, change, correlations: [first, second] }) => ({
      source: ends.indexOf(source),
      target: ends.indexOf(target),
      colour: CHANGE_COLOURS[change as Change],
      width: 1 + Math.min(3, 5 * Math.abs(first - second)),
    })),
    legend: changeLegend(
      groups,
      pairs.map(({ change }) => change),
    ),
    caption:
      pairs.length < nDifferent ? `The ${pairs.length} surest of ${formatNumber(nDifferent)} differences.` : undefined,
  };
}

function Result({ run, found }: { run: Run; found: Differences }): JSX.Element {
  const { nodes, groups, pairs } = found;
  const [picked, setPicked] = useState<ComparedPair>();
  const different = useMemo(() => pairs.filter(({ change }) => change), [pairs]);
  const picture = useMemo(() => draw(found, different.slice(0, MOST_DRAWN), different.length), [different]);
  const [first, second] = groups.map(({ label, n_samples }) => `${label} (${formatCount(n_samples, "sample")})`);
  const columns: Column<ComparedPair>[] = [
    { label: "Pair", value: ({ source, target }) => `${nodeLabel(nodes[source])} – ${nodeLabel(nodes[target])}` },
    { label: "Difference", value: ({ change }) => change && changeWords(groups)[change] },
    ...groups.map(
      ({ label }, side): Column<ComparedPair> => ({
        label: `Group ${side + 1}`,
        hint: `The partial correlation in ${label}`,
        numeric: true,
        width: "80px",
        value: (pair) => pair.correlations[side],
        render: (pair) => formatFixed(pair.correlations[side]),
      }),
    ),
    { label: "FDR", numeric: true, width: "76px", value: ({ fdr }) => fdr, render: ({ fdr }) => formatTail(fdr) },
  ];
  const edge = picked ? different.indexOf(picked) : -1;
  const compared = groups.map(({ label }) => label).join(" vs ");
  return (
    <>
      <Warnings of={found.notes.filter(({ text }) => !run.outcome.account.some((note) => note.text === text))} />
      <Card
        title={`${formatNumber(different.length)} of ${formatCount(pairs.length, "pair")} differ`}
        hint={`By ${found.variable}, group 1 is ${first} and group 2 is ${second}; FDR below 0.05. A gene that is only higher in one group makes no difference here.`}
        actions={<TableButton run={run} format="differences" name={`differences ${compared}`} label="Download table" />}
      >
        {different.length > 0 && (
          <NetworkPicture
            label={`Difference network of ${compared}`}
            picture={picture}
            height={380}
            picked={edge >= 0 && edge < MOST_DRAWN ? { edge } : undefined}
            onPick={(next) => setPicked(next && "edge" in next ? different[next.edge] : undefined)}
          />
        )}
        <DataTable
          label="compared pairs"
          rows={pairs}
          columns={columns}
          filterable
          height={7}
          minWidth={560}
          isSelected={(pair) => pair === picked}
          onSelect={setPicked}
        />
      </Card>
    </>
  );
}

export function DifferencesTab({ run }: { run: Run }): JSX.Element | null {
  const nodes = categoricalNodes(run);
  const [grouping, found] = [chosenGrouping.value ?? firstGrouping(nodes[0]), run.findings?.differences];
  if (!grouping) return null;
  const compare = (): Promise<void> =>
    addFindings("Comparing the groups", run, async (options) => ({
      differences: await engine.call("differ", [run.analysis, grouping], options),
    }));
  return (
    <div class="study">
      <Card
        title="Differences"
        hint="Which genes are linked in one group of samples and not in another? It needs no prior."
      >
        <GroupForm nodes={nodes} grouping={grouping} onChange={(next) => editView({ grouping: next })} />
        <button
          type="button"
          class="primary"
          disabled={tasks.value.length > 0 || grouping.levels.some((levels) => levels.length === 0)}
          onClick={compare}
        >
          Find differences
        </button>
      </Card>
      <div class="stack">
        {found ? (
          <Result key={found} run={run} found={found} />
        ) : (
          <p class="awaiting">Choose two groups to test each edge for a difference between them.</p>
        )}
      </div>
    </div>
  );
}
