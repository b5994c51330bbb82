// A rough forecast of how long a run takes. `docs/methods/preparation.md` says how it was calibrated.
import type { MixedSettings, Overview } from "../engine/types";

/** For one subsample, per sample and squared column. */
const SECONDS_PER_UNIT = 8e-10;
/** The work that does not grow with the samples, as a number of them. */
const OVERHEAD_SAMPLES = 50;
/** For one subsample, per cubed column: in real data the lowest lambdas give dense networks, however few the samples. */
const SECONDS_PER_CUBE = 1.1e-9;
/** The default method samples each column's edges, and multiplies every two columns: over the samples, and in screens. */
const SECONDS_PER_COLUMN = 6e-4;
const SECONDS_PER_PRODUCT = 2e-10;
const SCREENS = 500;

export function estimateSeconds(overview: Overview, settings: MixedSettings, threads: number): number {
  const { n_columns, n_samples } = overview;
  if (settings.method === "auto")
    return n_columns * (SECONDS_PER_COLUMN + SECONDS_PER_PRODUCT * n_columns * (n_samples + SCREENS));
  const perSubsample = SECONDS_PER_UNIT * overview.n_columns ** 2 * (overview.n_samples + OVERHEAD_SAMPLES);
  if (settings.method === "mgm" && !settings.frequencies) return perSubsample / 2;
  const perWalk = Math.max(perSubsample, SECONDS_PER_CUBE * n_columns ** 3);
  return (perWalk * settings.n_subsamples) / Math.min(threads, settings.n_subsamples);
}

/** Coarse, as the forecast is. */
export function describeDuration(seconds: number): string {
  if (seconds < 4) return "< 5 s";
  if (seconds < 50) return `~${Math.round(seconds / 5) * 5} s`;
  return seconds < 5400 ? `~${Math.max(1, Math.round(seconds / 60))} min` : `~${Math.round(seconds / 3600)} h`;
}
