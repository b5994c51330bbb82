// The time series as they were read: how they were split, and what they look like.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SeriesPreview, SeriesTimes } from "../engine/types";
import { analysis, methodReads } from "../state/analysis";
import { engine } from "../state/engine";
import { filesVersion } from "../state/files";
import { Card, Loading, Notice, Section, Stats, Warnings } from "../ui/blocks";
import { formatCount, formatNumber } from "../ui/format";
import { groupColour } from "../ui/palette";
import { useAsync } from "../ui/useAsync";
import { CoursePlot } from "./CoursePlot";
import { GeneChooser } from "./GeneChooser";

const MOST_LISTED = 200;
const MOST_TICKS = 150;

interface SplitProps {
  series: SeriesTimes[];
  focus?: number;
  onFocus: (series: number | undefined) => void;
}

/** A row for each series, with a tick at each of its times. */
function Split({ series, focus, onFocus }: SplitProps): JSX.Element {
  const listed = series.slice(0, MOST_LISTED);
  const start = Math.min(...listed.map(({ times }) => times[0]));
  const end = Math.max(...listed.map(({ times }) => times[times.length - 1]));
  const across = (time: number): string => `${(100 * (time - start)) / (end - start)}%`;
  return (
    <ul class="series-split" aria-label="Series">
      {listed.map(({ name, times }, index) => (
        <li key={name}>
          <button
            type="button"
            aria-pressed={index === focus}
            onClick={() => onFocus(index === focus ? undefined : index)}
          >
            <span class="series-name">{name}</span>
            <svg height="10" aria-hidden="true" style={{ color: groupColour(index) }}>
              <line x1={across(times[0])} x2={across(times[times.length - 1])} y1="5" y2="5" stroke="currentColor" />
              {times.length <= MOST_TICKS &&
                times.map((time) => <circle key={time} cx={across(time)} cy="5" r="2.3" fill="currentColor" />)}
            </svg>
            <span class="muted">
              {times.length} from {formatNumber(times[0])} to {formatNumber(times[times.length - 1])}
            </span>
          </button>
        </li>
      ))}
      {series.length > listed.length && <li class="muted">and {formatNumber(series.length - listed.length)} more</li>}
    </ul>
  );
}

function facts(preview: SeriesPreview): [string, string][] {
  const all: [string, string][] = [
    ["Genes", formatNumber(preview.genes.length)],
    ["Series", formatNumber(preview.series.length)],
    ["Time points", formatNumber(preview.series.reduce((sum, { times }) => sum + times.length, 0))],
    ["Steps", preview.has_even_steps ? "Even" : "Uneven"],
    ["Scale", preview.is_log ? "Log" : "Linear"],
  ];
  if (preview.n_missing > 0) all.push(["Missing values", formatNumber(preview.n_missing)]);
  if (preview.n_regulators < preview.genes.length) all.push(["Regulators", formatNumber(preview.n_regulators)]);
  return all;
}

export function SeriesStep(): JSX.Element {
  const current = analysis.value;
  const [gene, setGene] = useState<string>();
  const [focus, setFocus] = useState<number>();
  const { value: preview, error } = useAsync(async () => {
    const featured = await engine.call("preview_series", [current, []]);
    if (gene === undefined || !featured.genes.includes(gene)) return featured;
    const [chosen] = (await engine.call("preview_series", [current, [gene]])).courses;
    const others = featured.courses.filter((course) => course.gene !== gene);
    return { ...featured, courses: [chosen, ...others].slice(0, featured.courses.length) };
  }, [current, gene, filesVersion.value]);
  if (!preview) return <Card title="Time series">{error ? <Notice tone="error">{error}</Notice> : <Loading />}</Card>;

  const { perturbed_until } = current.timeseries;
  const discretised = methodReads(current, "discretisation");
  const shownFocus = focus !== undefined && focus < preview.series.length ? focus : undefined;
  return (
    <Card title="Time series" actions={<GeneChooser label="Plot a gene" genes={preview.genes} onChange={setGene} />}>
      <Stats items={facts(preview)} />
      <Warnings of={preview.notes} />
      <Section title={discretised ? "The genes that change most, cut into levels" : "The genes that change most"}>
        <div class="columns course-grid">
          {preview.courses.map((course) => (
            <CoursePlot
              key={course.gene}
              course={course}
              focus={shownFocus}
              discretised={discretised}
              perturbedUntil={methodReads(current, "perturbation_window") ? perturbed_until : undefined}
            />
          ))}
        </div>
      </Section>
      <Section title={`Split into ${formatCount(preview.series.length, "series", "series")}`}>
        <p class="hint">
          {preview.notes.flatMap(({ severity, text }) => (severity === "info" ? text : [])).join(" ")} Choose a series
          to bring it forward.
        </p>
        <Split series={preview.series} focus={shownFocus} onFocus={setFocus} />
      </Section>
    </Card>
  );
}
