// A rough forecast of how long a run takes. `docs/preparation.md` says how it was calibrated.
import type { MixedSettings, Overview } from "../engine/types";

const SECONDS_PER_PAIR = 1e-6;

export function estimateSeconds(overview: Overview, settings: MixedSettings, threads: number): number {
  const { n_columns, n_variables, n_samples } = overview;
  const levelShare = 1 - n_variables / Math.max(n_columns, 1);
  // Fits converge slowly when samples are few, and each step costs more when they are many.
  const bySamples = (1 + 100 / Math.max(n_samples, 1)) * Math.max(1, Math.sqrt(n_samples / 800));
  const perSubsample = SECONDS_PER_PAIR * n_columns ** 2 * bySamples * (1 + 4 * levelShare);
  if (settings.method === "mgm" && !settings.frequencies) return perSubsample / 2;
  return (perSubsample * settings.n_subsamples) / Math.min(threads, settings.n_subsamples);
}

/** Coarse, as the forecast is. */
export function describeDuration(seconds: number): string {
  if (seconds < 4) return "< 5 s";
  if (seconds < 50) return `~${Math.ceil(seconds / 5) * 5} s`;
  return seconds < 5400 ? `~${Math.max(1, Math.round(seconds / 60))} min` : `~${Math.round(seconds / 3600)} h`;
}
