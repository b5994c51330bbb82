//! Local scores of a child with `r` levels, given parents with `q` configurations, in `N` cases.
//!
//! With `n` the count of a cell and `m` that of its row:
//! - log likelihood: `Σ n ln n - Σ m ln m`;
//! - BIC: the log likelihood less `(ln N / 2) q (r - 1)`, where `q` counts unobserved configurations too;
//! - BDeu with imaginary sample size `s`: `Σ ln Γ(s/qr + n)/Γ(s/qr) - Σ ln Γ(s/q + m)/Γ(s/q)`;
//! - best fit: the number of cases that the best function of the parents gets right.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::slices::{Cases, Slices};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    LogLikelihood,
    Bic,
    Bdeu(f64),
    BestFit,
}

/// A child's cases, split by its parents' observed configurations and then by its own level.
#[derive(Debug, Clone)]
pub struct Family {
    rows: Vec<Vec<Cases>>,
    n_configurations: f64,
}

impl Family {
    pub fn new(slices: &Slices, child: usize, parents: &[usize]) -> Family {
        let alone = Family { rows: vec![slices.split(None, child).collect()], n_configurations: 1.0 };
        parents.iter().fold(alone, |family, &parent| family.with(slices, parent))
    }

    pub fn with(&self, slices: &Slices, parent: usize) -> Family {
        let rows = self.rows.iter().flat_map(|row| slices.split_row(row, parent));
        Family {
            rows: rows.filter(|row| row.iter().any(|cases| cases.count() > 0)).collect(),
            n_configurations: self.n_configurations * slices.n_levels(parent) as f64,
        }
    }

    fn n_levels(&self) -> f64 {
        self.rows[0].len() as f64
    }
}

pub struct Scorer {
    score: Score,
    n_cases: usize,
    /// The penalty per parameter.
    price: f64,
    n_ln_n: Arc<[f64]>,
    /// BDeu's terms by count, for each number of cells or rows.
    gammas: Mutex<FxHashMap<u64, Arc<[f64]>>>,
}

impl Scorer {
    pub fn new(score: Score, n_cases: usize) -> Scorer {
        let n_ln_n = (0..=n_cases).map(|n| n as f64 * libm::log(n.max(1) as f64)).collect();
        let price = if score == Score::Bic { libm::log(n_cases as f64) / 2.0 } else { 0.0 };
        Scorer { score, n_cases, price, n_ln_n, gammas: Mutex::default() }
    }

    /// What one of `n_parts` cells, or rows, adds for each count.
    fn terms(&self, n_parts: f64) -> Arc<[f64]> {
        let Score::Bdeu(size) = self.score else { return self.n_ln_n.clone() };
        let term = |n: usize| libm::lgamma(size / n_parts + n as f64) - libm::lgamma(size / n_parts);
        let mut gammas = self.gammas.lock().expect("tabulating does not panic");
        gammas.entry(n_parts.to_bits()).or_insert_with(|| (0..=self.n_cases).map(term).collect()).clone()
    }

    /// No family with these parents and more can score above this.
    pub fn ceiling(&self, family: &Family) -> f64 {
        match self.score {
            Score::BestFit => self.n_cases as f64,
            _ => -self.price * 2.0 * family.n_configurations * (family.n_levels() - 1.0),
        }
    }

    pub fn of(&self, family: &Family) -> f64 {
        let (q, r) = (family.n_configurations, family.n_levels());
        let (cells, rows) = (self.terms(q * r), self.terms(q));
        let of_row = |row: &Vec<Cases>| {
            let counts = || row.iter().map(|cases| cases.count() as usize);
            match self.score {
                Score::BestFit => counts().max().unwrap_or(0) as f64,
                _ => counts().map(|count| cells[count]).sum::<f64>() - rows[counts().sum::<usize>()],
            }
        };
        family.rows.iter().map(of_row).sum::<f64>() - self.price * q * (r - 1.0)
    }

    /// The score with each of `variables` as a further parent.
    pub fn with_each(&self, family: &Family, slices: &Slices, variables: Range<usize>) -> Vec<f64> {
        let (mut scores, mut start) = (vec![0.0; variables.len()], variables.start);
        // Neighbours with equally many levels share their terms, and are counted together.
        while start < variables.end {
            let n_levels = slices.n_levels(start);
            let end = (start..variables.end).find(|&other| slices.n_levels(other) != n_levels).unwrap_or(variables.end);
            let run = [Self::run::<1>, Self::run::<2>, Self::run::<3>, Self::run::<4>, Self::run::<5>][n_levels - 1];
            run(self, family, slices, start, &mut scores[start - variables.start..end - variables.start]);
            start = end;
        }
        scores
    }

    /// The same for the variables from `first` on, which all have `L` levels.
    fn run<const L: usize>(&self, family: &Family, slices: &Slices, first: usize, scores: &mut [f64]) {
        let (q, r) = (family.n_configurations * L as f64, family.n_levels());
        let (cells, rows) = (self.terms(q * r), self.terms(q));
        let sum = |terms: &[f64], counts: &[u32; L]| counts.iter().map(|&count| terms[count as usize]).sum::<f64>();
        let (mut counts, mut totals) = (vec![[0; L]; scores.len()], vec![[0; L]; scores.len()]);
        scores.fill(-self.price * q * (r - 1.0));
        for row in &family.rows {
            totals.fill([0; L]);
            for cases in row.iter().filter(|cases| cases.count() > 0) {
                slices.count_into(cases, first, &mut counts);
                let pairs = totals.as_flattened_mut().iter_mut().zip(counts.as_flattened());
                if self.score == Score::BestFit {
                    pairs.for_each(|(most, &count)| *most = count.max(*most));
                } else {
                    pairs.for_each(|(total, &count)| *total += count);
                    scores.iter_mut().zip(&counts).for_each(|(score, counts)| *score += sum(&cells, counts));
                }
            }
            let pairs = scores.iter_mut().zip(&totals);
            match self.score {
                Score::BestFit => pairs.for_each(|(score, most)| *score += f64::from(most.iter().sum::<u32>())),
                _ => pairs.for_each(|(score, totals)| *score -= sum(&rows, totals)),
            }
        }
    }
}
