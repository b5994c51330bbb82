// The details of the selected node or edge.

import type { ComponentChildren, JSX } from "preact";
import type { Node, Run } from "../engine/types";
import type { Layout } from "../picture/layout";
import { isCausal, isLagged, isUndirected } from "../state/outcome";
import { selection } from "../state/selection";
import { Fold, Notice, Section } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import type { Feature } from "../ui/feature";
import { capitalise, formatCount, formatNumber, nodeLabel, signedLabel } from "../ui/format";
import { IconButton } from "../ui/icons";
import { Slot } from "../ui/Slot";
import { focusOn, inspect } from "./actions";
import { endsOf, lookupOf } from "./lookup";
import { Effects, Measures, measuresOf } from "./Measures";
import { assumptionsOf, describeMarks, isArrow, marksOf } from "./marks";
import { Overview } from "./Overview";
import { Search } from "./Search";
import { Standing } from "./Standing";
import { selected } from "./shown";
import { measureColumns } from "./tables";
import { describeEdge, NOT_A_CAUSE } from "./words";

interface Props {
  run: Run;
  layout: Layout;
  features: Feature[];
}

function Heading({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="inspector-head">
      <h2>{children}</h2>
      <IconButton icon="close" label="Clear the selection" onClick={() => inspect(undefined)} />
    </div>
  );
}

type Named = Pick<Node, "name" | "label">;

function Ends({ nodes, directed }: { nodes: Named[]; directed: boolean }): JSX.Element {
  const [from, to] = nodes.map((node) => (
    <button key={node.name} type="button" class="link" onClick={() => inspect({ node: node.name })}>
      {nodeLabel(node)}
    </button>
  ));
  return (
    <Heading>
      {from} <span class="muted">{directed ? "to" : "and"}</span> {to}
    </Heading>
  );
}

function Pin({ name, layout }: { name: string; layout: Layout }): JSX.Element {
  const isPinned = layout.places.value.get(name)?.pinned ?? false;
  return (
    <button
      type="button"
      class="small"
      title="A pinned node keeps its place. Dragging a node pins it."
      onClick={() => layout.pin(name, !isPinned)}
    >
      {isPinned ? "Unpin" : "Pin"}
    </button>
  );
}

function NodeDetails({ run, layout, features, node }: Props & { node: number }): JSX.Element {
  const { network } = run.outcome;
  const { name, label, kind, levels } = network.nodes[node];
  const rows = lookupOf(network).incident[node];
  const isOutgoing = (row: number): boolean => network.edges[row].source === node;
  const columns: Column<number>[] = [
    {
      label: "Neighbour",
      value: (row) => signedLabel(network.nodes[network.edges[row][isOutgoing(row) ? "target" : "source"]]),
    },
    ...(isLagged(network)
      ? [{ label: "Role", width: "80px", value: (row: number) => (isOutgoing(row) ? "target" : "regulator") }]
      : []),
    ...measureColumns(run, true),
  ];
  return (
    <>
      <div class="section">
        <Heading>{label ?? name}</Heading>
        <p class="muted">
          {label && `${name} · `}
          {capitalise(kind)}
          {levels.length > 0 && ` (${levels.join(", ")})`} · {formatCount(rows.length, "edge")}
          {run.communities[node] > 0 && ` · community ${run.communities[node]}`}
        </p>
        <div class="row">
          <button type="button" class="small" onClick={() => focusOn({ node: name, steps: 1 })}>
            Show neighbours
          </button>
          <button type="button" class="small" onClick={() => focusOn({ node: name, steps: 2 })}>
            And theirs
          </button>
          <Pin name={name} layout={layout} />
        </div>
      </div>
      {rows.length > 0 && (
        <DataTable
          key={name}
          label="neighbours"
          rows={rows}
          columns={columns}
          height={11}
          onSelect={(row) => inspect(endsOf(network, network.edges[row]))}
        />
      )}
      <Slot features={features} name="NodeSection" props={{ run, node }} />
      {isUndirected(run) && features.some(({ PairSection }) => PairSection) && (
        <Section title="Look up any pair">
          <Search
            network={network}
            label={`Test ${name} against another variable`}
            placeholder={`${name} and…`}
            onFind={(target) => target !== name && inspect({ source: name, target })}
          />
        </Section>
      )}
    </>
  );
}

function EdgeDetails({ run, features, index }: Props & { index: number }): JSX.Element {
  const { network } = run.outcome;
  const edge = network.edges[index];
  const measured = measuresOf(network.columns, edge);
  const names = [nodeLabel(network.nodes[edge.source]), nodeLabel(network.nodes[edge.target])] as const;
  return (
    <>
      <div class="section">
        <Ends
          nodes={[network.nodes[edge.source], network.nodes[edge.target]]}
          directed={isArrow(marksOf(network, edge))}
        />
        <p>{describeEdge(network, edge)}</p>
        {isCausal(network) && (
          <p>
            {describeMarks(marksOf(network, edge), ...names)}
            {edge.is_unstable && ` The search pointed it at ${names[1]}, but too few subsamples agree.`}
          </p>
        )}
        {!isLagged(network) && <p class="hint">{isCausal(network) ? assumptionsOf(network) : NOT_A_CAUSE}</p>}
        <Standing run={run} index={index} />
        <div class="row">
          <span class="badge">
            Rank {formatNumber(index + 1)} of {formatNumber(network.edges.length)}
          </span>
          {edge.is_required && <span class="badge warning">Required</span>}
          {edge.prior_backed && <span class="badge good">Backed by a prior</span>}
          {run.verdict && (
            <span class={run.verdict.is_true[index] ? "badge good" : "badge warning"}>
              {run.verdict.is_true[index] ? "In" : "Not in"} the reference
            </span>
          )}
        </div>
      </div>
      <Measures columns={network.columns} edge={edge} />
      <Slot features={features} name="EdgeSection" props={{ run, edge }} />
      <Effects network={network} edge={edge} />
      <Fold title="What the numbers mean">
        {measured.map(({ label, meaning }) => (
          <p key={label} class="hint">
            <b>{capitalise(label)}.</b> {capitalise(meaning)}.
          </p>
        ))}
      </Fold>
    </>
  );
}

function Unchosen({ run, features, source, target }: Props & { source: string; target: string }): JSX.Element | null {
  const { network } = run.outcome;
  const [a, b] = [source, target].map((end) => network.nodes.findIndex(({ name }) => name === end));
  if (a < 0 || b < 0 || !isUndirected(run)) return null;
  return <Slot features={features} name="PairSection" props={{ run, ends: [a, b] }} />;
}

export function Inspector(props: Props): JSX.Element {
  const [found, wanted] = [selected.value, selection.value];
  if (found)
    return "node" in found ? (
      <NodeDetails {...props} node={found.node} />
    ) : (
      <EdgeDetails {...props} index={found.edge} />
    );
  if (!wanted || "node" in wanted) return <Overview run={props.run} />;
  const { network } = props.run.outcome;
  const named = (name: string): Named => network.nodes.find((node) => node.name === name) ?? { name };
  return (
    <>
      <Ends nodes={[wanted.source, wanted.target].map(named)} directed={isLagged(network)} />
      <Notice>This run did not choose this edge.</Notice>
      <Unchosen {...props} {...wanted} />
    </>
  );
}
