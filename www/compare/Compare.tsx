// Chooses what to compare.
import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Run, Verdict } from "../engine/types";
import { runName } from "../run/names";
import { analysis } from "../state/analysis";
import { engine } from "../state/engine";
import { filesVersion } from "../state/files";
import { editView, runs, showRun, viewPart } from "../state/runs";
import { Card, Notice } from "../ui/blocks";
import { SelectField } from "../ui/fields";
import { useAsync } from "../ui/useAsync";
import { Comparison } from "./Comparison";
import { History } from "./History";
import { referenceSide, unite } from "./union";

/** Runs count from 1. */
const REFERENCE = 0;

const comparedWith = viewPart("compared_with");

/** By the reference that is loaded now, which may have come after the run, or else by the run's own. */
async function verdictOn(run: Run): Promise<Verdict | undefined> {
  const current = analysis.peek();
  const inputs = current.inputs.filter(({ role, file }) => role === "reference" && engine.files.has(file));
  if (inputs.length === 0) return run.verdict;
  return (await engine.call("judge", [{ ...current, inputs }, run.outcome.network])).verdict;
}

export function Compare({ run }: { run: Run }): JSX.Element {
  const { value: verdict, error, loading } = useAsync(() => verdictOn(run), [run, filesVersion.value]);
  const others = runs.value.filter((other) => other !== run).reverse();
  const options = others.map((other): [number, string] => [other.id, runName(other)]);
  if (verdict) options.push([REFERENCE, "The reference network"]);
  const second = (options.find(([id]) => id === comparedWith.value) ?? options[0])?.[0];
  const union = useMemo(() => {
    const { network } = run.outcome;
    const other =
      second === REFERENCE
        ? verdict && referenceSide(network, verdict)
        : others.find(({ id }) => id === second)?.outcome.network;
    return other && unite(network, other);
  }, [run, second, second === REFERENCE && verdict]);
  const swapFirst = (id: number): void =>
    batch(() => {
      showRun(id);
      editView({ tab: "compare", compared_with: second === id ? run.id : second });
    });
  return (
    <>
      {error && <Notice tone="warning">{error}</Notice>}
      <Card
        title="Compare"
        hint={
          !union &&
          !loading &&
          "Change a setting and learn again, or add a reference network. The two then appear here on one layout."
        }
      >
        {union && (
          <>
            <div class="columns">
              <SelectField
                label="This run"
                value={run.id}
                options={runs.value.map((each) => [each.id, runName(each)])}
                onChange={swapFirst}
              />
              <SelectField
                label="Compared with"
                value={second}
                options={options}
                onChange={(id) => editView({ compared_with: id })}
              />
            </div>
            <Comparison
              key={second}
              union={union}
              names={[`run ${run.id}`, second === REFERENCE ? "the reference" : `run ${second}`]}
              seed={run.analysis.seed}
            />
          </>
        )}
      </Card>
      <History />
    </>
  );
}
