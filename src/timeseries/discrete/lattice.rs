//! Exhaustive search of the lattice of parent sets, for REVEAL and the probabilistic Boolean network.

use std::ops::RangeInclusive;

use super::score::{Family, Scorer};
use super::slices::Slices;
use crate::Result;
use crate::control::Control;

/// A set must beat an earlier one by this much, so that rounding never decides between equals.
const MARGIN: f64 = 1e-9;

struct Walk<'a> {
    candidates: Slices,
    scorer: &'a Scorer,
    control: &'a Control<'a>,
    n_kept: usize,
    /// Highest score first.
    best: Vec<(f64, Vec<usize>)>,
}

/// The `n_kept` best sets of `candidates`, with their scores. The lattice is climbed level by level, so the smaller
/// of two equal sets wins, and the climb ends when no larger set could do better.
pub fn best_sets(
    slices: &Slices,
    scorer: &Scorer,
    child: usize,
    candidates: &[usize],
    sizes: RangeInclusive<usize>,
    n_kept: usize,
    control: &Control,
) -> Result<Vec<(f64, Vec<usize>)>> {
    let alone = Family::new(slices, child, &[]);
    let mut walk = Walk { candidates: slices.select(candidates), scorer, control, n_kept, best: Vec::new() };
    for size in sizes {
        match size {
            0 => walk.best.push((scorer.of(&alone), Vec::new())),
            _ => walk.extend(&alone, &mut Vec::new(), size)?,
        }
    }
    Ok(walk.best.into_iter().map(|(score, set)| (score, set.iter().map(|&at| candidates[at]).collect())).collect())
}

impl Walk<'_> {
    fn to_beat(&self) -> f64 {
        self.best.get(self.n_kept - 1).map_or(f64::NEG_INFINITY, |last| last.0 + MARGIN)
    }

    fn extend(&mut self, family: &Family, set: &mut Vec<usize>, size: usize) -> Result<()> {
        self.control.check()?;
        if self.scorer.ceiling(family) <= self.to_beat() {
            return Ok(());
        }
        let later = set.last().map_or(0, |last| last + 1)..self.candidates.n_variables();
        if set.len() + 1 < size {
            for candidate in later {
                set.push(candidate);
                self.extend(&family.with(&self.candidates, candidate), set, size)?;
                set.pop();
            }
            return Ok(());
        }
        for (candidate, score) in later.clone().zip(self.scorer.with_each(family, &self.candidates, later)) {
            if score > self.to_beat() {
                let rank = self.best.partition_point(|better| better.0 + MARGIN >= score);
                self.best.insert(rank, (score, [set.as_slice(), &[candidate]].concat()));
                self.best.truncate(self.n_kept);
            }
        }
        Ok(())
    }
}

/// How many sets of `size` there are among `n_candidates`.
pub fn n_sets(n_candidates: usize, size: usize) -> f64 {
    (0..size).map(|taken| n_candidates.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
}
