//! The settings of a mixed graphical model, and their ranges.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::data::{Table, Values};
use crate::error::within;
use crate::mixed::resampling::Replicates;
use crate::{Result, refuse};

pub const LAMBDA_RANGE: RangeInclusive<f64> = 0.001..=100.0;
pub const SUBSAMPLES_RANGE: RangeInclusive<usize> = 2..=1000;
pub const GRID_SIZE_RANGE: RangeInclusive<usize> = 5..=200;
pub const INSTABILITY_RANGE: RangeInclusive<f64> = 0.001..=0.5;
pub const FALSE_SHARE_RANGE: RangeInclusive<f64> = 0.001..=1.0;
/// A subsample needs this many rows for its columns to vary.
pub const MIN_SUBSAMPLE: usize = 3;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum MixedMethod {
    /// StEPS, or piMGM when there are priors, with a noise floor
    #[default]
    Auto,
    /// One fit at a given lambda
    Mgm,
    /// One lambda, chosen by stability
    Stars,
    /// A lambda per edge type, chosen by stability
    Steps,
    /// Lambdas for pairs with and without priors, each source weighed by its reliability
    Pimgm,
    /// A probability for every pair
    Posterior,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct MixedSettings {
    pub method: MixedMethod,
    /// For `mgm`: the penalty on each edge type.
    pub lambda: [f64; 3],
    /// For `mgm`: whether to fit subsamples too, for selection frequencies.
    pub frequencies: bool,
    pub n_subsamples: usize,
    /// `10 sqrt(n)`, and at most `3n / 4`, unless given.
    pub subsample_size: Option<usize>,
    pub n_lambdas: usize,
    pub max_instability: f64,
    /// For `auto`: how many edges shuffled data may give for each one in the real data.
    pub max_false_share: f64,
}

impl Default for MixedSettings {
    fn default() -> Self {
        MixedSettings {
            method: MixedMethod::Auto,
            lambda: [0.2; 3],
            frequencies: false,
            n_subsamples: 20,
            subsample_size: None,
            n_lambdas: 30,
            max_instability: 0.05,
            max_false_share: 0.1,
        }
    }
}

impl MixedSettings {
    /// Refuses settings out of range, and a table that no model can be fitted to.
    pub fn check(&self, table: &Table) -> Result<()> {
        let (n_samples, n_variables) = (table.n_samples(), table.n_variables());
        if n_variables < 2 || n_samples <= MIN_SUBSAMPLE {
            refuse!(
                "A network needs at least 2 variables and {} samples, and the table has {n_variables} and {n_samples}.",
                MIN_SUBSAMPLE + 1
            );
        }
        for variable in &table.variables {
            let is_complete = match &variable.values {
                Values::Continuous(values) => values.iter().all(|value| value.is_finite()),
                Values::Categorical { levels, codes } => codes.iter().all(|&code| usize::from(code) < levels.len()),
            };
            if !is_complete {
                refuse!("\"{}\" has missing or infinite values. Fill them in, or leave it out.", variable.name);
            }
        }
        if self.method == MixedMethod::Mgm {
            self.lambda.iter().try_for_each(|&lambda| within("Lambda", lambda, LAMBDA_RANGE))?;
        }
        within("The number of subsamples", self.n_subsamples, SUBSAMPLES_RANGE)?;
        within("The subsample size", self.subsample_size_for(table), MIN_SUBSAMPLE..=n_samples - 1)?;
        within("The number of lambdas", self.n_lambdas, GRID_SIZE_RANGE)?;
        within("The instability threshold", self.max_instability, INSTABILITY_RANGE)?;
        within("The share of false edges", self.max_false_share, FALSE_SHARE_RANGE)
    }

    pub fn subsample_size_for(&self, table: &Table) -> usize {
        self.subsample_size.unwrap_or_else(|| Replicates::usual_subsample_size(table.n_samples()))
    }

    pub fn subsamples(&self, table: &Table, seed: u32) -> Replicates {
        Replicates::Subsamples { count: self.n_subsamples, size: self.subsample_size_for(table), seed }
    }
}
