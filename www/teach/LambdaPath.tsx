// A slider along the lambda path, with plain correlation beside it.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { PathNetwork, Run } from "../engine/types";
import { fullWeightOf } from "../network/lookup";
import type { Layout } from "../picture/layout";
import { NetworkPicture } from "../picture/NetworkPicture";
import { useLayout } from "../picture/useLayout";
import { engine } from "../state/engine";
import { requireFilesOf } from "../state/files";
import { editView, viewPart } from "../state/runs";
import { runTask } from "../state/tasks";
import { Await, Card, Section } from "../ui/blocks";
import { CheckField, SliderField } from "../ui/fields";
import { formatCount, formatNumber } from "../ui/format";
import { useAsync } from "../ui/useAsync";
import { chosenLambda, correlationPicture, fitPath, layoutPicture, pathPicture, paths } from "./path";

const HEIGHT = 470;
const MOST_CORRELATIONS = 20_000;

const [lambda, showsCorrelations] = [viewPart("lambda"), viewPart("correlations")];

function CorrelationNetwork({ run, learned, layout }: { run: Run; learned: PathNetwork; layout: Layout }): JSX.Element {
  const [least, setLeast] = useState<number>();
  const all = useAsync(async () => {
    await requireFilesOf(run);
    return engine.call("correlations", [run.analysis, MOST_CORRELATIONS]);
  }, [run]);
  const strengths = all.value?.strengths ?? [];
  const count =
    least === undefined
      ? Math.min(strengths.length, learned.sources.length)
      : strengths.findLastIndex((strength) => strength >= least) + 1;
  const picture = useMemo(
    () => all.value && correlationPicture(run, all.value, count, learned),
    [run, all.value, count, learned],
  );
  const cut = least ?? strengths[count - 1] ?? 1;
  return (
    <Section title={`Plain correlation: ${formatCount(count, "edge")}`}>
      <Await of={{ ...all, value: picture }}>
        {(drawn) => (
          <>
            <NetworkPicture label="The plain correlation network" picture={drawn} layout={layout} height={HEIGHT} />
            <SliderField
              label="Least correlation"
              hint={`${formatNumber(drawn.edges.filter(({ dashed }) => dashed).length)} of these are not in the learned network, typically because other variables account for them. With a categorical end, strength is the correlation ratio or Cramér’s V.`}
              shown={`${cut.toFixed(2)}${least === undefined ? ", for as many edges as learned" : ""}`}
              min={Math.ceil((strengths.at(-1) ?? 0) * 100)}
              max={100}
              value={Math.round(cut * 100)}
              onChange={(percent) => setLeast(percent / 100)}
            />
          </>
        )}
      </Await>
    </Section>
  );
}

function Slider({ run, path }: { run: Run; path: PathNetwork[] }): JSX.Element {
  const chosen = useMemo(() => chosenLambda(run), [run]);
  const distances = path.map((network) => Math.abs(network.lambda - (lambda.value ?? chosen)));
  const step = distances.indexOf(Math.min(...distances));
  const learned = path[step];
  const layout = useLayout(
    useMemo(() => layoutPicture(run), [run]),
    run.analysis.seed,
  );
  const fullWeight = useMemo(() => fullWeightOf(path[path.length - 1].weights), [path]);
  const picture = useMemo(() => pathPicture(run, learned, fullWeight), [run, learned, fullWeight]);
  return (
    <>
      <div class="controls">
        <SliderField
          label="Lambda, from strict to lenient"
          shown={`${formatNumber(learned.lambda)}${learned.lambda === chosen ? " (chosen)" : ""}`}
          min={0}
          max={path.length - 1}
          value={step}
          onChange={(next) => editView({ lambda: path[next].lambda })}
        />
        <button
          type="button"
          class="small"
          disabled={learned.lambda === chosen}
          onClick={() => editView({ lambda: undefined })}
        >
          Back to the chosen
        </button>
        <CheckField
          label="Show plain correlation beside it"
          value={showsCorrelations.value ?? false}
          onChange={(correlations) => editView({ correlations })}
        />
      </div>
      <div class="columns pair">
        <Section title={`Learned: ${formatCount(learned.sources.length, "edge")}`}>
          <NetworkPicture label="The network at this lambda" picture={picture} layout={layout} height={HEIGHT} />
        </Section>
        {showsCorrelations.value && <CorrelationNetwork run={run} learned={learned} layout={layout} />}
      </div>
    </>
  );
}

export function LambdaPath({ run }: { run: Run }): JSX.Element {
  const [isFitting, setIsFitting] = useState(true);
  const prepare = async (): Promise<void> => {
    setIsFitting(true);
    if (!paths.has(run)) await runTask("Fitting the path", (options) => fitPath(run, options));
    setIsFitting(false);
  };
  useEffect(() => void prepare(), [run]);
  const path = paths.get(run);
  return (
    <Card
      title="Lambda path"
      hint="Lambda is the price of an edge: as it falls, weaker edges come in. Here one lambda serves every type of edge, and priors are left out."
    >
      {path ? (
        <Slider run={run} path={path} />
      ) : (
        <div>
          <button type="button" disabled={isFitting} onClick={prepare}>
            Fit the path
          </button>
        </div>
      )}
    </Card>
  );
}
