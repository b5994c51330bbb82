//! Shortlisting regulators, so that the search's cost per target does not grow with the number of genes.

use wide::f32x8;

use super::activity::{Activities, best_shape, correlate};
use super::beam::TEMPERING;
use super::noise::{Covariance, Whitener};
use super::target::{Fit, dot, typical_disturbance};
use crate::timeseries::best::best_few;

/// The candidates that the search takes for each target.
pub const SHORTLIST: usize = 100;

/// Every gene's activity, whitened as for a typical target.
pub struct Screen {
    whitener: Whitener,
    columns: Vec<f32x8>,
    lengths: Vec<f32x8>,
}

impl Screen {
    pub fn new(typical: &Covariance, activities: &Activities) -> Screen {
        let whitener = typical.whitener(|_| typical_disturbance(typical.course.has_window));
        let mut columns = Vec::new();
        whitener.apply_to_shapes((0..typical.course.n_genes()).map(|gene| activities.of(gene)), &mut columns);
        let length = |shapes: &[f32x8]| shapes.iter().fold(f32x8::ONE, |sum, &value| sum + value * value);
        let lengths = columns.chunks_exact(typical.course.transitions.len()).map(length).collect();
        Screen { whitener, columns, lengths }
    }

    /// The genes that best explain what either fit leaves over, given their prior log odds.
    pub fn shortlist(&self, genes: &[usize], fits: &[Fit; 2], log_odds: impl Fn(usize) -> f32) -> Vec<usize> {
        let residuals = fits.each_ref().map(|fit| self.whitener.apply(&fit.residuals));
        let n = residuals[0].len();
        let scales = residuals.each_ref().map(|residuals| (n as f64 / dot(residuals, residuals).max(1e-12)).sqrt());
        let vectors: Vec<[f32; 2]> =
            (0..n).map(|at| [0, 1].map(|fit| (residuals[fit][at] * scales[fit]) as f32)).collect();
        let score = |&gene: &usize| {
            let [first, second] = correlate(&self.columns[gene * n..][..n], &vectors);
            let squared_z = (first * first).max(second * second) / self.lengths[gene];
            f64::from(0.5 * TEMPERING * best_shape(squared_z).1 + log_odds(gene))
        };
        let mut shortlist = best_few(genes.iter().copied(), SHORTLIST, score);
        shortlist.sort_unstable();
        shortlist
    }
}
