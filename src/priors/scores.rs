//! Fusing the sources, and scoring each lambda for the pairs with and without a prior (equations 9 and 15).

use super::Presence;
use super::equations::{data_belief, fuse, posterior, score_with_prior, score_without_prior, source_belief};
use crate::data::prior::Source;
use crate::data::{Order, Pair, PerEdgeType, Table};
use crate::mixed::resampling::Counts;
use crate::mixed::selection::count_pairs;
use crate::outcome::{Normal, Scores};

/// The fused prior of every pair that one of the sources covers, sorted by pair. Each source comes with its tau.
pub fn fuse_sources<'a>(sources: impl Iterator<Item = (&'a Source, f64)>, n_subsamples: usize) -> Vec<(Pair, Normal)> {
    let beliefs = sources.flat_map(|(source, tau)| {
        source
            .statements
            .iter()
            .map(move |stated| (stated.ends(), source_belief(stated.probability, tau, n_subsamples)))
    });
    let mut beliefs: Vec<(Pair, Normal)> = beliefs.collect();
    beliefs.order_by_key(|&(pair, _)| pair);
    let fused = |run: &[(Pair, Normal)]| (run[0].0, fuse(&run.iter().map(|&(_, belief)| belief).collect::<Vec<_>>()));
    beliefs.chunk_by(|a, b| a.0 == b.0).map(fused).collect()
}

impl Scores {
    pub fn new(lambda: f64, counts: &Counts, presence: &Presence, fused: &[(Pair, Normal)], table: &Table) -> Scores {
        let n_subsamples = counts.n_replicates;
        // A pair that is never an edge scores 1 at every lambda, so only the others need a visit.
        let mut scores = Scores { lambda, without_prior: count_pairs(table), with_prior: PerEdgeType::all(0.0) };
        for &(pair, prior) in fused {
            let belief = posterior(data_belief(presence.of(pair), n_subsamples), prior);
            let edge_type = table.edge_type(pair);
            scores.with_prior[edge_type] += score_with_prior(counts.count(pair), n_subsamples, belief);
            scores.without_prior[edge_type] -= 1.0;
        }
        for (pair, presence) in presence.iter() {
            if fused.binary_search_by_key(&pair, |&(pair, _)| pair).is_err() {
                let score = score_without_prior(counts.count(pair), n_subsamples, presence);
                scores.without_prior[table.edge_type(pair)] += score - 1.0;
            }
        }
        scores
    }
}

/// The step with the highest score. The first, which has the largest lambda, wins a tie.
pub fn best_step(scores: impl DoubleEndedIterator<Item = f64> + ExactSizeIterator) -> usize {
    scores.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(step, _)| step)
}
