// A rough forecast of how long a run takes. `docs/preparation.md` says how it was calibrated.
import type { MixedSettings, Overview } from "../engine/types";

export function estimateSeconds(overview: Overview, settings: MixedSettings, threads: number): number {
  const work = overview.n_columns ** 2 * Math.sqrt(overview.n_samples);
  const isOneFit = settings.method === "mgm" && !settings.frequencies;
  return isOneFit ? work * 2e-8 : (work * 3e-8 * settings.n_subsamples) / Math.min(threads, settings.n_subsamples);
}

/** Coarse, as the forecast is. */
export function describeDuration(seconds: number): string {
  if (seconds < 4) return "seconds";
  if (seconds < 50) return `~${Math.ceil(seconds / 5) * 5} s`;
  return seconds < 5400 ? `~${Math.max(1, Math.round(seconds / 60))} min` : `~${Math.round(seconds / 3600)} h`;
}
