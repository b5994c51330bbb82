import { analysis, hasRole, isTimeseries } from "../state/analysis";
import { seriesOf } from "../state/outcome";
import type { Feature } from "../ui/feature";
import { lazy } from "../ui/lazy";

const SeriesStep = lazy(async () => (await import("./SeriesStep")).SeriesStep);
const SettingsForm = lazy(async () => (await import("./SettingsForm")).SettingsForm);
const ArcSection = lazy(async () => (await import("./ArcSection")).ArcSection);
const GeneSection = lazy(async () => (await import("./GeneSection")).GeneSection);

export default {
  order: 20,
  Step: () => (isTimeseries.value ? <SeriesStep /> : null),
  Settings: () => (isTimeseries.value ? <SettingsForm /> : null),
  EdgeSection: (props) => (seriesOf(props.run) ? <ArcSection {...props} /> : null),
  NodeSection: (props) => (seriesOf(props.run) ? <GeneSection {...props} /> : null),
  tabs: [
    {
      id: "slices",
      label: "Time slices",
      question: "What is linked?",
      when: (run) => seriesOf(run) !== undefined,
      component: lazy(async () => (await import("./SlicesTab")).SlicesTab),
    },
    {
      id: "search",
      label: "Search steps",
      question: "How was it made?",
      when: (run) => Boolean(seriesOf(run)?.steps.length),
      component: lazy(async () => (await import("./StepsTab")).StepsTab),
    },
    {
      id: "accuracy",
      label: "Accuracy",
      question: "Does it hold?",
      when: (run) =>
        seriesOf(run) !== undefined && (hasRole(run.analysis, "reference") || hasRole(analysis.value, "reference")),
      component: lazy(async () => (await import("./AccuracyTab")).AccuracyTab),
    },
    {
      id: "arc-sources",
      label: "Sources",
      when: (run) => Boolean(seriesOf(run)?.sources.length),
      component: lazy(async () => (await import("./SourcesTab")).SourcesTab),
    },
  ],
} satisfies Feature;
