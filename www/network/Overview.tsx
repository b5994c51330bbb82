// The details of a run, shown while nothing is selected.

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Run } from "../engine/types";
import { isCausal, isLagged, posteriorOf } from "../state/outcome";
import { editView } from "../state/runs";
import { lightUp } from "../state/selection";
import { Fold, Section, Stats, Swatch } from "../ui/blocks";
import { formatCount, formatNumber, formatPercent, nodeLabel } from "../ui/format";
import { GROUPS } from "../ui/palette";
import { focusOn, inspect } from "./actions";
import { endsOf, lookupOf } from "./lookup";
import { assumptionsOf } from "./marks";
import { Standings } from "./Standing";
import { communityColour, communityName, hubsOf } from "./style";
import { NOT_A_CAUSE } from "./words";

/** A community is lit up by this many of its strongest edges. */
const COMMUNITY_EDGES = 200;

function Communities({ run }: { run: Run }): JSX.Element | null {
  const { network } = run.outcome;
  const members = useMemo(() => {
    // Until its module is found, a community is named after the nodes of its strongest edges.
    const byStrength = [...new Set(network.edges.flatMap(({ source, target }) => [source, target]))];
    return GROUPS.map((_, index) => byStrength.filter((node) => run.communities[node] === index + 1)).filter(
      (nodes) => nodes.length > 1,
    );
  }, [run]);
  if (members.length < 2) return null;
  const modules = run.findings?.modules?.modules;
  const light = (community: number): void => {
    const inside = network.edges.filter(
      ({ source, target }) => run.communities[source] === community && run.communities[target] === community,
    );
    const pairs = inside
      .slice(0, COMMUNITY_EDGES)
      .map((edge) => Object.values(endsOf(network, edge)) as [string, string]);
    const label = `${communityName(run, community)}${pairs.length < inside.length ? `: its ${pairs.length} strongest edges` : ""}`;
    batch(() => {
      focusOn(undefined);
      editView({ colouring: { by: "community" } });
      lightUp({ label, pairs });
    });
  };
  return (
    <Section title="Communities">
      <p class="hint">The largest groups that are linked more among themselves than to the rest.</p>
      <ul class="picks">
        {members.map((nodes, index) => (
          <li key={nodes[0]}>
            <button type="button" onClick={() => light(index + 1)}>
              <Swatch of={communityColour(index + 1)} />
              <span class="grow">
                {" "}
                {modules?.[index]?.terms[0]?.name ??
                  (modules?.[index]?.genes ?? nodes)
                    .slice(0, 4)
                    .map((node) => nodeLabel(network.nodes[node]))
                    .join(", ")}
              </span>
              <span class="hint">{formatCount(nodes.length, "node")}</span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** What the default method can say of its own edges. */
function Trust({ run }: { run: Run }): JSX.Element | null {
  const { false_edges, confirmation, detectable } = posteriorOf(run) ?? {};
  if (detectable === undefined) {
    const directions = run.outcome.notes.filter(({ code, severity }) => code === "directions" && severity === "info");
    if (directions.length === 0 && !run.findings?.known && !run.findings?.replication) return null;
    return (
      <Section title="How far to trust it">
        <ul class="notes">
          {directions.map(({ text }) => (
            <li key={text}>{text}</li>
          ))}
          <Standings run={run} />
        </ul>
      </Section>
    );
  }
  const nEdges = run.outcome.network.edges.length;
  return (
    <Section title="How far to trust it">
      <ul class="notes">
        {false_edges !== undefined && nEdges > 0 && (
          <li>About {formatPercent(false_edges / nEdges)} of the edges are expected to be false.</li>
        )}
        {false_edges === undefined && (
          <li>So many pairs depend on each other a little that no share of false edges can be stated.</li>
        )}
        {confirmation && (
          <li>
            Of {formatCount(confirmation.n_learned, "edge")} learned on half of the samples, the other half confirmed{" "}
            {formatPercent(confirmation.n_confirmed / confirmation.n_learned)}.
          </li>
        )}
        <Standings run={run} />
        <li>A partial correlation under about {detectable.toFixed(2)} is often missed.</li>
        {run.outcome.account
          .filter(({ topic, severity }) => topic === "design" && severity === "info")
          .map(({ text }) => (
            <li key={text}>{text}</li>
          ))}
      </ul>
    </Section>
  );
}

export function Overview({ run }: { run: Run }): JSX.Element {
  const { network, n_samples, notes } = run.outcome;
  const hubs = useMemo(() => hubsOf(run), [run]);
  const steadiness = new Map(run.findings?.stability?.hubs);
  const arrows = run.verdict?.arrows;
  const accuracy = run.verdict?.accuracy;
  const categories = network.nodes.filter(({ kind }) => kind !== "continuous");
  const nodeButton = (node: number): JSX.Element => {
    const { name } = network.nodes[node];
    const open = (): void =>
      batch(() => {
        focusOn({ node: name, steps: 1 });
        inspect({ node: name });
      });
    return (
      <button key={name} type="button" class="pill" onClick={open}>
        {nodeLabel(network.nodes[node])}{" "}
        <span class="hint">
          {formatNumber(lookupOf(network).incident[node].length)}
          {steadiness.has(node) && ` · ${formatPercent(steadiness.get(node) as number)}`}
        </span>
      </button>
    );
  };
  return (
    <>
      <Stats
        items={[
          [network.edges.length === 1 ? "edge" : "edges", formatNumber(network.edges.length)],
          [isLagged(network) ? "genes" : "variables", formatNumber(network.nodes.length)],
          [isLagged(network) ? "time points" : "samples", formatNumber(n_samples)],
        ]}
      />
      <p class="muted">
        {network.edges.length === 0
          ? "No link stood clear of noise. More samples, or fewer variables, would give the method more to go on."
          : isLagged(network)
            ? "An arrow says that one gene helps to predict another’s later level. Click an arrow to see the data behind it."
            : isCausal(network)
              ? `${assumptionsOf(network)} Click a variable to see what may be upstream of it.`
              : `${NOT_A_CAUSE} Click one to see the data behind it.`}
      </p>
      <Trust run={run} />
      {accuracy && (
        <Section title="Against the reference">
          <Stats
            items={[
              ["precision", formatPercent(accuracy.precision)],
              ["recall", formatPercent(accuracy.recall)],
              ["F1", accuracy.f1.toFixed(2)],
            ]}
          />
          <p class="hint">
            The reference has {formatNumber(accuracy.n_true)} of the{" "}
            {formatCount(accuracy.n_true + accuracy.n_false, "edge")} found, and {formatNumber(accuracy.n_missed)} more
            that were missed.
            {arrows &&
              ` Of ${formatCount(arrows.n_true + arrows.n_false, "stable arrow")}, it has ${formatNumber(arrows.n_true)} pointing the same way (F1 ${arrows.f1.toFixed(2)}).`}
          </p>
        </Section>
      )}
      {categories.length > 0 && categories.length <= 12 && (
        <Section
          title={
            categories.some(({ kind }) => kind === "survival") ? "Survival and categories" : "Categorical variables"
          }
        >
          <div class="row pills">{categories.map((node) => nodeButton(network.nodes.indexOf(node)))}</div>
        </Section>
      )}
      {hubs.length > 0 && (
        <Section title="Hubs">
          <p class="hint">
            The variables with the most edges. Choose one to see its neighbours.
            {steadiness.size > 0 && " The percentage is how often it is also a hub in half of the samples."}
          </p>
          <div class="row pills">{hubs.map(nodeButton)}</div>
        </Section>
      )}
      <Communities run={run} />
      <Fold title="How the edges were chosen" open={network.edges.length === 0}>
        <ul class="notes">
          {notes
            .filter(({ severity }) => severity === "info")
            .map(({ text }) => (
              <li key={text}>{text}</li>
            ))}
        </ul>
      </Fold>
    </>
  );
}
