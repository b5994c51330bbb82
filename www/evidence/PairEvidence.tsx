// What the data says of a pair that is not an edge.
import type { JSX } from "preact";
import type { Edge, MeasureColumn, Run } from "../engine/types";
import { Effects, Measures } from "../network/Measures";
import { engine } from "../state/engine";
import { filesVersion, requireFilesOf } from "../state/files";
import { posteriorOf } from "../state/outcome";
import { Await } from "../ui/blocks";
import { useAsync } from "../ui/useAsync";
import { Samples } from "./EdgeEvidence";

const COLUMNS: MeasureColumn[] = [
  { measure: "weight", label: "weight", heading: undefined, notation: "number", meaning: "" },
  { measure: "probability", label: "probability", heading: undefined, notation: "percent", meaning: "" },
  { measure: "p_value", label: "p-value", heading: undefined, notation: "tail", meaning: "" },
];

export function PairEvidence({ run, ends }: { run: Run; ends: [number, number] }): JSX.Element {
  const { network, unchosen } = run.outcome;
  const pair = useAsync(async (): Promise<Edge> => {
    const listed = unchosen.find(({ source, target }) => ends.includes(source) && ends.includes(target));
    if (listed?.p_value !== undefined) return listed;
    const files = await requireFilesOf(run);
    return engine.call("look_up_pair", [run.analysis, network, ...ends], { files });
  }, [network, ...ends, filesVersion.value]);
  return (
    <Await of={pair}>
      {(edge) => (
        <>
          <Measures columns={COLUMNS} edge={edge} />
          <p class="hint">
            {posteriorOf(run)?.detectable !== undefined &&
              edge.probability === undefined &&
              "Its probability is under 5%. "}
            The pair is tested given its neighbours, and the p-value is not corrected for the number of pairs.
          </p>
          <Samples run={run} edge={edge} />
          <Effects network={network} edge={edge} />
        </>
      )}
    </Await>
  );
}
