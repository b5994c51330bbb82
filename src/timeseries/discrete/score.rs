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
        let mut scores = Vec::with_capacity(variables.len());
        // Neighbours with equally many levels share their terms, and are counted together.
        while variables.start + scores.len() < variables.end {
            let start = variables.start + scores.len();
            let n_levels = slices.n_levels(start);
            let end = (start..variables.end).find(|&other| slices.n_levels(other) != n_levels).unwrap_or(variables.end);
            let (q, r) = (family.n_configurations * n_levels as f64, family.n_levels());
            let sums = self.by_level(family, slices, slices.levels_of(start..end), q);
            scores
                .extend(sums.chunks_exact(n_levels).map(|sums| sums.iter().sum::<f64>() - self.price * q * (r - 1.0)));
        }
        scores
    }

    /// What the rows with each level of a further parent add to the score.
    fn by_level(&self, family: &Family, slices: &Slices, levels: Range<usize>, q: f64) -> Vec<f64> {
        let (cells, rows) = (self.terms(q * family.n_levels()), self.terms(q));
        let (mut sums, mut counts, mut totals) =
            (vec![0.0; levels.len()], vec![0; levels.len()], vec![0; levels.len()]);
        for row in &family.rows {
            totals.fill(0);
            for cases in row.iter().filter(|cases| cases.count() > 0) {
                slices.count_into(cases, levels.clone(), &mut counts);
                if self.score == Score::BestFit {
                    totals.iter_mut().zip(&counts).for_each(|(most, &count)| *most = count.max(*most));
                    continue;
                }
                for ((sum, total), &count) in sums.iter_mut().zip(&mut totals).zip(&counts) {
                    *sum += cells[count as usize];
                    *total += count;
                }
            }
            match self.score {
                Score::BestFit => sums.iter_mut().zip(&totals).for_each(|(sum, &most)| *sum += f64::from(most)),
                _ => sums.iter_mut().zip(&totals).for_each(|(sum, &total)| *sum -= rows[total as usize]),
            }
        }
        sums
    }
}
