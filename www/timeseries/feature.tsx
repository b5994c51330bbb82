import { analysis, hasRole, isTimeseries } from "../state/analysis";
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
  EdgeSection: (props) => (props.run.outcome.timeseries ? <ArcSection {...props} /> : null),
  NodeSection: (props) => (props.run.outcome.timeseries ? <GeneSection {...props} /> : null),
  tabs: [
    {
      id: "slices",
      label: "Time slices",
      placement: "full",
      when: (run) => run.outcome.timeseries !== undefined,
      component: lazy(async () => (await import("./SlicesTab")).SlicesTab),
    },
    {
      id: "search",
      label: "Search steps",
      placement: "full",
      when: (run) => Boolean(run.outcome.timeseries?.steps.length),
      component: lazy(async () => (await import("./StepsTab")).StepsTab),
    },
    {
      id: "accuracy",
      label: "Accuracy",
      placement: "full",
      when: (run) =>
        run.outcome.timeseries !== undefined &&
        (hasRole(run.analysis, "reference") || hasRole(analysis.value, "reference")),
      component: lazy(async () => (await import("./AccuracyTab")).AccuracyTab),
    },
    {
      id: "arc-sources",
      label: "Sources",
      placement: "side",
      when: (run) => Boolean(run.outcome.timeseries?.sources.length),
      component: lazy(async () => (await import("./SourcesTab")).SourcesTab),
    },
  ],
} satisfies Feature;
