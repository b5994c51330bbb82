// Setting up a search for directions, which becomes a run of its own.
import "./directions.css";
import type { JSX } from "preact";
import type { CausalMethod, CausalSettings, Run } from "../engine/types";
import { learnDirections } from "../run/learn";
import { ranges } from "../state/analysis";
import { engine } from "../state/engine";
import { editView, viewPart } from "../state/runs";
import { tasks } from "../state/tasks";
import { Await, Card, Fold } from "../ui/blocks";
import { CheckField, NumberField, SelectField } from "../ui/fields";
import { useAsync } from "../ui/useAsync";
import { Arcs } from "./Arcs";
import { Tiers } from "./Tiers";

const chosen = viewPart("directions");
/** With more variables than this, tests among all pairs take long. */
const MANY_VARIABLES = 200;

const METHODS: Record<CausalMethod, [name: string, hint: string]> = {
  boss: [
    "BOSS (recommended)",
    "Finds the graph that fits best. It takes every common cause to be among the variables.",
  ],
  pc: [
    "PC",
    "Drops each link that other variables explain, by tests. It takes every common cause to be among the variables.",
  ],
  fci: [
    "FCI (hidden causes)",
    "Like PC, but allows for causes that were not measured. It leaves more directions open.",
  ],
};

function Form({ run, settings }: { run: Run; settings: CausalSettings }): JSX.Element {
  const { network } = run.outcome;
  const set = (change: Partial<CausalSettings>): void => editView({ directions: { ...settings, ...change } });
  return (
    <div class="study">
      <Card
        title="Directions"
        hint="What is upstream of what? Data from one moment can tell only some directions, so the arrows are hypotheses to test."
      >
        <SelectField
          label="Search"
          hint={METHODS[settings.method][1]}
          value={settings.method}
          options={(Object.keys(METHODS) as CausalMethod[]).map((method) => [method, METHODS[method][0]])}
          onChange={(method) => set({ method })}
        />
        {settings.method !== "boss" && (
          <>
            <NumberField
              label="Alpha"
              hint="The level of each test. Lower gives fewer links."
              {...ranges.alpha}
              value={settings.alpha}
              onChange={(alpha) => set({ alpha })}
            />
            <CheckField
              label="Start from the undirected network"
              hint="Only its edges can be links, which is quicker."
              value={settings.starts_from_network}
              onChange={(starts_from_network) => set({ starts_from_network })}
            />
          </>
        )}
        <button
          type="button"
          class="primary"
          disabled={tasks.value.length > 0}
          onClick={() => learnDirections(run, settings)}
        >
          Find directions
        </button>
        <p class="hint">
          The result is a new run. Only arrows that keep coming up in random halves of the samples are drawn.
        </p>
        <Fold title="Advanced settings">
          <NumberField
            label="Halves of the samples"
            hint="The search is repeated on each. With none, every arrow is drawn as it comes."
            {...ranges.halves}
            value={settings.n_subsamples}
            onChange={(n_subsamples) => set({ n_subsamples })}
          />
        </Fold>
      </Card>
      <div class="stack">
        <Card
          title="What comes first"
          hint="No variable can cause one in an earlier tier. What you know of the order is the surest source of direction."
        >
          <Tiers network={network} tiers={settings.tiers ?? []} onChange={(tiers) => set({ tiers })} />
        </Card>
        <Card title="Known arcs" hint="Optional. These hold whatever the data says.">
          <Arcs network={network} rules={settings} onChange={set} />
        </Card>
      </div>
    </div>
  );
}

export function DirectionsTab({ run }: { run: Run }): JSX.Element {
  const { nodes } = run.outcome.network;
  const usual = useAsync(async (): Promise<CausalSettings> => {
    const suggested = await engine.call("default_directions", [nodes.filter(({ role }) => role === "clinical")]);
    const own = run.analysis.causal ?? { ...suggested, starts_from_network: nodes.length > MANY_VARIABLES };
    return { ...own, tiers: own.tiers?.length ? own.tiers : own.tiers ? [[], ["*"], []] : suggested.tiers };
  }, [nodes]);
  return <Await of={usual}>{(settings) => <Form run={run} settings={chosen.value ?? settings} />}</Await>;
}
