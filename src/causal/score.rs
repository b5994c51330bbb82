//! The score of a graph.

use super::knowledge::Knowledge;
use crate::data::Pair;
use crate::independence::{Association, Stratum};

/// Each degree of freedom of an arc costs this much of its penalty.
const PER_FREEDOM: f64 = 3.0;
/// The extended BIC has 2 here. A little more makes up for favouring hubs.
const PER_LOG_VARIABLES: f64 = 2.3;
const EVENNESS: f64 = 2.0;
/// The plain penalty suits a graph of at least this mean degree, counting at most `HUB` links of a variable.
const USUAL_DEGREE: f64 = 1.5;
const HUB: usize = 4;
/// What a required arc earns, which no other gain matches.
const REQUIRED: f64 = 1e9;

/// Twice the log-likelihood, less a penalty for each arc. Both are the same for all graphs of a class.
pub struct Score<'a> {
    pub stratum: &'a Stratum,
    pub knowledge: &'a Knowledge,
    /// Of an arc between two continuous variables.
    pub penalty: f64,
    /// What each variable takes off the penalty of its arcs.
    discounts: Vec<f64>,
}

impl<'a> Score<'a> {
    pub fn new(stratum: &'a Stratum, knowledge: &'a Knowledge) -> Score<'a> {
        let data = &stratum.data;
        let penalty = libm::log(data.freedom as f64) + PER_LOG_VARIABLES * libm::log(data.n_variables() as f64);
        Score { stratum, knowledge, penalty, discounts: vec![0.0; data.n_variables()] }
    }

    /// A variable is taken to attract links in proportion to those that it has, plus a constant. And where links are
    /// rare, apart from the hubs', the next one is as much less likely.
    pub fn favour_hubs(&mut self, degrees: &[usize]) {
        let mean =
            |most: usize| degrees.iter().map(|&degree| degree.min(most)).sum::<usize>() as f64 / degrees.len() as f64;
        let (overall, usual) = (mean(usize::MAX), mean(HUB) + 1.0 / degrees.len() as f64);
        let rarity = libm::log(USUAL_DEGREE / usual).max(0.0);
        let discount = |&degree: &usize| 2.0 * libm::log((degree as f64 + EVENNESS) / (overall + EVENNESS)) - rarity;
        self.discounts = degrees.iter().map(discount).collect();
    }

    pub fn plain_penalty(&self, df: usize) -> f64 {
        self.penalty + PER_FREEDOM * (df as f64 - 1.0)
    }

    /// It is higher by as much as the test is cautious about skewed or imputed variables.
    pub fn penalty_of(&self, (from, to): Pair) -> f64 {
        let data = &self.stratum.data;
        let (widths, freedom) = ([data.width(from), data.width(to)], data.freedom);
        let plain = (self.plain_penalty(widths[0] * widths[1]) - self.discounts[from] - self.discounts[to])
            .max(self.penalty / 2.0);
        let sign = if widths == [1, 1] { data.closest(from, to).signum().into() } else { 0.0 };
        let borderline =
            Association { unexplained: libm::exp(-plain / freedom as f64), sign, widths, freedom, variances: [1.0; 2] };
        let penalty = plain * plain / self.likelihood(self.stratum.cautious((from, to), borderline));
        if self.knowledge.required.contains(&(from, to)) { penalty - REQUIRED } else { penalty }
    }

    #[inline]
    pub fn likelihood(&self, association: Association) -> f64 {
        self.likelihood_of(association.unexplained)
    }

    #[inline]
    pub(super) fn likelihood_of(&self, unexplained: f64) -> f64 {
        -(self.stratum.data.freedom as f64) * libm::log(unexplained)
    }
}
