//! What each source adds to the log-odds of the pairs that it speaks of, by ridge logistic regression.

use super::candidates::Candidates;
use super::chain::Visits;
use crate::data::prior::Source;
use crate::data::{Order, Pair, pair};
use crate::independence::Correlations;
use crate::numeric::distributions::logistic;

/// The precision of the normal prior on each coefficient.
const RIDGE: f64 = 0.5;
const PASSES: usize = 4;
/// Newton's step overshoots where probabilities are near 0.
const LONGEST_STEP: f64 = 1.0;

#[derive(Default)]
pub struct Worths {
    /// Each source's candidates, and what it says of each, from -1 (absent) to 1 (present).
    statements: Vec<Vec<(usize, f64)>>,
    /// Each source's coefficients: for covering a pair, and for what it says.
    coefficients: Vec<[f64; 2]>,
}

impl Worths {
    pub fn new(sources: &[Source], data: &Correlations, candidates: &mut Candidates) -> Worths {
        // In the order of the names, so that the table's does not matter.
        let Correlations { by_name, ranks, .. } = data;
        let mut of_source = |source: &Source| {
            let ranked = source
                .statements
                .iter()
                .map(|stated| (pair(ranks[stated.ends().0], ranks[stated.ends().1]), stated.probability));
            let mut ranked: Vec<(Pair, f64)> = ranked.collect();
            ranked.order_by_key(|&(pair, _)| pair);
            let index = |((a, b), probability): (Pair, f64)| {
                (candidates.index((by_name[a], by_name[b])), 2.0 * probability - 1.0)
            };
            ranked.into_iter().map(index).collect()
        };
        Worths { statements: sources.iter().map(&mut of_source).collect(), coefficients: vec![[0.0; 2]; sources.len()] }
    }

    pub fn covered(&self) -> impl Iterator<Item = usize> {
        self.statements.iter().flatten().map(|&(index, _)| index)
    }

    /// The mean log-odds that each source adds to the pairs it calls present or, if there are none, takes from
    /// those it calls absent.
    pub fn means(&self) -> Vec<f64> {
        let worth = |(statements, [covers, says]): (&Vec<(usize, f64)>, &[f64; 2])| {
            let side = if statements.iter().any(|&(_, said)| said >= 0.0) { 1.0 } else { -1.0 };
            let said: Vec<f64> = statements.iter().map(|&(_, said)| said).filter(|said| said * side >= 0.0).collect();
            side * (covers + says * said.iter().sum::<f64>() / said.len().max(1) as f64)
        };
        self.statements.iter().zip(&self.coefficients).map(worth).collect()
    }

    /// Coordinate descent from the current coefficients. `visits` holds means.
    pub fn refit(&mut self, visits: &[Visits], shifts: &mut [f64]) {
        if self.statements.is_empty() {
            return;
        }
        let mut logs: Vec<f64> = shifts.iter().map(|&shift| libm::log(shift)).collect();
        let bases: Vec<f64> = visits.iter().map(|visits| libm::log(visits.prior_odds)).collect();
        for _ in 0..PASSES {
            for (statements, coefficients) in self.statements.iter().zip(&mut self.coefficients) {
                for (term, coefficient) in coefficients.iter_mut().enumerate() {
                    let feature = |said: f64| if term == 0 { 1.0 } else { said };
                    let (mut gradient, mut curvature) = (-RIDGE * *coefficient, RIDGE);
                    for &(index, said) in statements {
                        let expected = logistic(bases[index] + logs[index]);
                        gradient += feature(said) * (visits[index].probability - expected);
                        curvature += feature(said).powi(2) * expected * (1.0 - expected);
                    }
                    let step = (gradient / curvature).clamp(-LONGEST_STEP, LONGEST_STEP);
                    *coefficient += step;
                    statements.iter().for_each(|&(index, said)| logs[index] += step * feature(said));
                }
            }
        }
        self.covered().for_each(|index| shifts[index] = libm::exp(logs[index]));
    }
}
