// A rough forecast of how long a run takes. `docs/preparation.md` says how it was calibrated.
import type { MixedSettings, Overview } from "../engine/types";

/** For one subsample, per sample and squared column. */
const SECONDS_PER_UNIT = 8e-10;
/** The work that does not grow with the samples, as a number of them. */
const OVERHEAD_SAMPLES = 50;

export function estimateSeconds(overview: Overview, settings: MixedSettings, threads: number): number {
  const perSubsample = SECONDS_PER_UNIT * overview.n_columns ** 2 * (overview.n_samples + OVERHEAD_SAMPLES);
  if (settings.method === "mgm" && !settings.frequencies) return perSubsample / 2;
  return (perSubsample * settings.n_subsamples) / Math.min(threads, settings.n_subsamples);
}

/** Coarse, as the forecast is. */
export function describeDuration(seconds: number): string {
  if (seconds < 4) return "< 5 s";
  if (seconds < 50) return `~${Math.round(seconds / 5) * 5} s`;
  return seconds < 5400 ? `~${Math.max(1, Math.round(seconds / 60))} min` : `~${Math.round(seconds / 3600)} h`;
}
