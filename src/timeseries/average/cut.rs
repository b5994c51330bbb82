//! Where to cut the ranked arcs.
//!
//! The false discovery rate is the sum of two estimates. The permutation estimate counts the arcs
//! that shuffled data gives, and so catches chance. The posterior estimate is the arcs' mean probability of being
//! absent, and so catches a regulator that cannot be told from its neighbours.

use serde::{Deserialize, Serialize};

use super::{Averaged, Model, ROUNDS};
use crate::Result;
use crate::control::Control;
use crate::data::series::TimeSeries;
use crate::timeseries::ScoredArc;
use crate::timeseries::resample::Shuffled;

/// Enough shuffles are run to search about this many targets, within the limits below.
const NULL_TARGETS: usize = 200;
const MOST_PERMUTATIONS: usize = 40;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Cut {
    /// The least probability of a chosen arc; `None` if no arc is chosen.
    pub probability: Option<f64>,
    pub n_permutations: usize,
    /// The two parts of the false discovery rate among the chosen arcs.
    pub permutation_fdr: Option<f64>,
    pub posterior_fdr: f64,
}

impl Model<'_> {
    /// Marks the arcs that are chosen at the false discovery rate `level`. Without a seed nothing is shuffled.
    pub fn cut(
        &self,
        data: &TimeSeries,
        averaged: &mut Averaged,
        level: f64,
        seed: Option<u32>,
        control: &Control,
    ) -> Result<Cut> {
        let (mut null, mut n_permutations) = (Vec::new(), 0);
        if let Some(seed) = seed {
            n_permutations = NULL_TARGETS.div_ceil(data.n_genes()).min(MOST_PERMUTATIONS);
            let stage = control.stage("Learning from shuffled data", n_permutations * ROUNDS * data.n_genes());
            for replicate in 0..n_permutations {
                let shuffled = Shuffled::new(data, seed, replicate);
                let arcs = self.run(&shuffled.data, Some(&averaged.source_factors), &stage)?.arcs;
                null.extend(counted(&arcs, &shuffled, &averaged.arcs));
            }
        }
        let cut = Cut::new(averaged.arcs.iter().map(|arc| arc.confidence).collect(), null, n_permutations, level);
        averaged.arcs.iter_mut().for_each(|arc| arc.chosen = cut.keeps(arc.confidence));
        Ok(cut)
    }
}

/// The probability of each arc in shuffled data, and how much it counts as a false discovery.
///
/// A shuffle leaves most pairs of genes together in some series, so a real arc may survive it. As far as the data
/// believes in an arc, it is therefore counted only among the pairs that were wholly parted, scaled up to all pairs.
fn counted(null: &[ScoredArc], shuffled: &Shuffled, observed: &[ScoredArc]) -> Vec<(f64, f64)> {
    let n_parted = null.iter().filter(|arc| shuffled.parts(arc.source, arc.target)).count();
    let count = |arc: &ScoredArc| {
        let place = observed.binary_search_by_key(&(arc.target, arc.source), |other| (other.target, other.source));
        let belief = place.map_or(0.0, |at| observed[at].confidence);
        let scale = if shuffled.parts(arc.source, arc.target) { null.len() as f64 / n_parted as f64 } else { 0.0 };
        (arc.confidence, 1.0 - belief + belief * scale)
    };
    null.iter().map(count).collect()
}

impl Cut {
    /// `null` holds the probability of each arc in the shuffles, and how much it counts.
    fn new(mut observed: Vec<f64>, mut null: Vec<(f64, f64)>, n_permutations: usize, level: f64) -> Cut {
        observed.sort_unstable_by(|a, b| b.total_cmp(a));
        null.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut cut = Cut { probability: None, n_permutations, permutation_fdr: None, posterior_fdr: 0.0 };
        // Counting starts at one, since a few shuffles that give no arc do not show that none ever would.
        let (mut kept, mut absent, mut by_chance) = (0.0, 0.0, 1.0);
        for tie in observed.chunk_by(|a, b| a == b) {
            kept += tie.len() as f64;
            absent += tie.len() as f64 * (1.0 - tie[0]);
            while let Some((_, count)) = null.pop_if(|arc| arc.0 >= tie[0]) {
                by_chance += count;
            }
            let permutation_fdr = (n_permutations > 0).then(|| by_chance / n_permutations as f64 / kept);
            let posterior_fdr = absent / kept;
            if permutation_fdr.unwrap_or(0.0) + posterior_fdr <= level {
                cut = Cut { probability: Some(tie[0]), n_permutations, permutation_fdr, posterior_fdr };
            }
        }
        cut
    }

    pub fn keeps(&self, probability: f64) -> bool {
        self.probability.is_some_and(|least| probability >= least)
    }
}
