//! The probabilistic Boolean network (Shmulevich et al., 2002).
//!
//! A gene's predictors are its best-fitting Boolean functions, weighted by their coefficients of determination. An
//! input's influence is the weighted chance that flipping it flips the prediction.

use std::collections::BTreeMap;

use super::lattice::best_sets;
use super::score::{Family, Scorer};
use super::slices::Slices;
use crate::Result;
use crate::control::Control;

const N_PREDICTORS: usize = 3;

/// Each input that has any influence on `child`. The influence is negative if switching the input on more often
/// switches the child off.
pub fn influences(
    slices: &Slices,
    scorer: &Scorer,
    child: usize,
    candidates: &[usize],
    n_inputs: usize,
    control: &Control,
) -> Result<Vec<(usize, f64)>> {
    let size = n_inputs.min(candidates.len());
    let guessed = scorer.of(&Family::new(slices, child, &[]));
    let mut predictors = best_sets(slices, scorer, child, candidates, size..=size, N_PREDICTORS, control)?;
    predictors.retain(|predictor| predictor.0 > guessed);
    // A coefficient of determination is the errors saved over a constant, over a denominator that all share.
    let total: f64 = predictors.iter().map(|predictor| predictor.0 - guessed).sum();
    let overall = &slices.table(child, &[])[0];
    let mut flips: BTreeMap<usize, [f64; 2]> = BTreeMap::new();
    for (right, inputs) in &predictors {
        // Where the data is tied or absent, the function gives the commoner value.
        let is_on = |row: &Vec<u32>| (row[1], overall[1]) > (row[0], overall[0]);
        let function: Vec<bool> = slices.table(child, inputs).iter().map(is_on).collect();
        let weight = (right - guessed) / total / (function.len() / 2) as f64;
        for (bit, &input) in inputs.iter().rev().enumerate() {
            for off in (0..function.len()).filter(|state| state >> bit & 1 == 0) {
                if function[off] != function[off | 1 << bit] {
                    flips.entry(input).or_default()[usize::from(function[off])] += weight;
                }
            }
        }
    }
    Ok(flips.into_iter().map(|(input, [up, down])| (input, (up + down).min(1.0).copysign(up - down))).collect())
}
