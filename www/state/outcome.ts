// Reading a run's outcome.
import type {
  Edge,
  Network,
  Note,
  PenalisedReport,
  PosteriorReport,
  PriorReport,
  Run,
  SeriesReport,
} from "../engine/types";

export const isLagged = ({ kind }: Pick<Network, "kind">): boolean => kind === "lagged";

export const isCausal = ({ kind }: Pick<Network, "kind">): boolean => kind === "cpdag" || kind === "partial_ancestral";

export const isUndirected = ({ outcome }: Run): boolean => outcome.network.kind === "undirected";

/** Every edge of a single fit counts as sure. */
export const confidenceOf = ({ confidence }: Network, edge: Edge): number => (confidence ? (edge[confidence] ?? 1) : 1);

export const notesOf = ({ outcome }: Run): Note[] => [...outcome.notes, ...outcome.account];

export const penalisedOf = ({ outcome: { report } }: Run): PenalisedReport | undefined =>
  report.kind === "penalised" ? report : undefined;

export const posteriorOf = ({ outcome: { report } }: Run): PosteriorReport | undefined =>
  report.kind === "posterior" ? report : undefined;

export const seriesOf = ({ outcome: { report } }: Run): SeriesReport | undefined =>
  report.kind === "series" ? report : undefined;

export const priorsOf = ({ outcome: { report } }: Run): PriorReport | undefined =>
  "priors" in report ? report.priors : undefined;
