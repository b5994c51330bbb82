//! The ranges of the settings and the methods that read each, for the page's forms.

use std::ops::RangeInclusive;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{Reply, work};
use edgewise::analysis::mixed::MixedMethod;
use edgewise::analysis::support::Setting;
use edgewise::analysis::timeseries::SeriesMethod;
use edgewise::analysis::{causal, mixed, priors, timeseries};

/// All that the engine's 32-bit counts can hold.
const LARGEST_COUNT: usize = u32::MAX as usize;

#[derive(Serialize, Tsify)]
pub struct Bounds {
    min: f64,
    max: f64,
    /// 1 for whole numbers.
    step: Option<u8>,
}

/// Each is named after its setting.
#[derive(Serialize, Tsify)]
pub struct SettingRanges {
    seed: Bounds,
    gene_count: Bounds,
    lambda: Bounds,
    n_subsamples: Bounds,
    subsample_size: Bounds,
    n_lambdas: Bounds,
    max_instability: Bounds,
    max_false_share: Bounds,
    source_fdr: Bounds,
    permutations: Bounds,
    max_genes: Bounds,
    arc_fdr: Bounds,
    n_levels: Bounds,
    imaginary_sample_size: Bounds,
    max_parents: Bounds,
    bootstrap: Bounds,
    alpha: Bounds,
    halves: Bounds,
}

fn real(range: RangeInclusive<f64>) -> Bounds {
    Bounds { min: *range.start(), max: *range.end(), step: None }
}

fn whole(range: RangeInclusive<usize>) -> Bounds {
    Bounds { min: *range.start() as f64, max: *range.end() as f64, step: Some(1) }
}

#[wasm_bindgen]
pub fn setting_ranges() -> Reply<SettingRanges> {
    work(|_, _| {
        Ok(SettingRanges {
            seed: whole(0..=LARGEST_COUNT),
            gene_count: whole(1..=LARGEST_COUNT),
            lambda: real(mixed::LAMBDA_RANGE),
            n_subsamples: whole(mixed::SUBSAMPLES_RANGE),
            subsample_size: whole(mixed::MIN_SUBSAMPLE..=LARGEST_COUNT),
            n_lambdas: whole(mixed::GRID_SIZE_RANGE),
            max_instability: real(mixed::INSTABILITY_RANGE),
            max_false_share: real(mixed::FALSE_SHARE_RANGE),
            source_fdr: real(priors::FDR_RANGE),
            permutations: whole(priors::PERMUTATIONS_RANGE),
            max_genes: whole(timeseries::GENES_RANGE),
            arc_fdr: real(timeseries::FDR_RANGE),
            n_levels: whole(timeseries::LEVELS_RANGE),
            imaginary_sample_size: real(timeseries::IMAGINARY_SAMPLES_RANGE),
            max_parents: whole(timeseries::PARENTS_RANGE),
            bootstrap: whole(timeseries::BOOTSTRAP_RANGE),
            alpha: real(causal::ALPHA_RANGE),
            halves: whole(causal::SUBSAMPLES_RANGE),
        })
    })
}

/// In the order of the menus.
#[derive(Serialize, Tsify)]
pub struct MethodSettings {
    mixed: Vec<(MixedMethod, Vec<Setting>)>,
    series: Vec<(SeriesMethod, Vec<Setting>)>,
}

#[wasm_bindgen]
pub fn method_settings() -> Reply<MethodSettings> {
    work(|_, _| {
        Ok(MethodSettings {
            mixed: MixedMethod::ALL.map(|method| (method, method.settings().into())).into(),
            series: SeriesMethod::ALL.map(|method| (method, method.settings().into())).into(),
        })
    })
}
