//! How often each pair is an edge, over all subsamples and lambdas (equation 5).

use crate::data::{Order, Pair};
use crate::mixed::resampling::Counts;

#[derive(Debug, Clone)]
pub struct Presence {
    pub n_subsamples: usize,
    /// Sorted, and only the pairs that were ever an edge.
    probabilities: Vec<(Pair, f64)>,
}

impl Presence {
    /// Takes the counts at one or more lambdas.
    pub fn new(counts: &[Counts]) -> Presence {
        let n_subsamples = counts[0].n_replicates;
        let mut all: Vec<(Pair, usize)> = counts.iter().flat_map(Counts::iter).collect();
        all.order_by_key(|&(pair, _)| pair);
        let n_graphs = (n_subsamples * counts.len()) as f64;
        let share =
            |run: &[(Pair, usize)]| (run[0].0, run.iter().map(|&(_, count)| count).sum::<usize>() as f64 / n_graphs);
        Presence { n_subsamples, probabilities: all.chunk_by(|a, b| a.0 == b.0).map(share).collect() }
    }

    /// From a method that gives each pair a probability.
    pub fn of_probabilities(mut probabilities: Vec<(Pair, f64)>) -> Presence {
        probabilities.order_by_key(|&(pair, _)| pair);
        Presence { n_subsamples: 1, probabilities }
    }

    pub fn of(&self, pair: Pair) -> f64 {
        let found = self.probabilities.binary_search_by_key(&pair, |&(pair, _)| pair);
        found.map_or(0.0, |index| self.probabilities[index].1)
    }

    /// The pairs that were ever an edge.
    pub fn iter(&self) -> impl Iterator<Item = (Pair, f64)> {
        self.probabilities.iter().copied()
    }
}
