//! Dynamic Bayesian networks from time series. `docs/timeseries.md` describes the methods.
//!
//! Every method breaks ties by a gene's index. [`prepare`] puts genes in order of name, so no result depends on the
//! order of a file's columns.

pub mod average;
pub mod discrete;
pub mod prepare;
pub mod resample;
pub mod zou_conzen;

use ndarray::Array2;

/// An arc between two different genes, as a method scored it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ScoredArc {
    pub source: usize,
    pub target: usize,
    /// Negative for repression.
    pub weight: f64,
    pub confidence: f64,
    pub chosen: bool,
    pub prior_backed: bool,
}

/// Which genes may regulate which. A gene may always depend on its own past.
#[derive(Debug, Clone)]
pub struct Candidates {
    pub is_regulator: Vec<bool>,
    /// A further filter, regulators by targets.
    pub pairs: Option<Array2<bool>>,
}

impl Candidates {
    pub fn all(n_genes: usize) -> Candidates {
        Candidates { is_regulator: vec![true; n_genes], pairs: None }
    }

    pub fn allows(&self, source: usize, target: usize) -> bool {
        source != target && self.is_regulator[source] && self.pairs.as_ref().is_none_or(|pairs| pairs[[source, target]])
    }

    pub fn regulators_of(&self, target: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.is_regulator.len()).filter(move |&source| self.allows(source, target))
    }

    pub fn n_regulators(&self) -> usize {
        self.is_regulator.iter().filter(|&&is| is).count()
    }
}
