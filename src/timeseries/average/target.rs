//! The regression of one target on a given set of parents.
//!
//! The intercept and the gene's own last value have flat priors, and each parent's effect has a standard normal prior
//! in units of the noise. With `X` the whitened columns, `A = X'X + P`, `b = X'y` and `nu` degrees of freedom,
//! `ln evidence = -ln det(covariance) / 2 - ln det(A) / 2 - (nu / 2) ln(y'y - b' A⁻¹ b)`.

use ndarray::Array2;

use super::activity::{Activities, Parent};
use super::noise::{Covariance, Whitener};
use crate::numeric::cholesky::Cholesky;
use crate::numeric::distributions::logistic;

/// The intercept and the gene's own last value.
pub const N_FIXED: usize = 2;
/// The precision of a flat prior.
const FLAT: f64 = 1e-6;
/// The prior chance that a gene is disturbed in a series.
const DISTURBED: f64 = 0.15;

/// The variance of a series' disturbance if the gene is left alone, and if it is disturbed.
fn disturbance_sizes(has_window: bool) -> [f64; 2] {
    if has_window { [0.15, 10.0] } else { [0.0, 2.0] }
}

pub fn typical_disturbance(has_window: bool) -> f64 {
    let [calm, disturbed] = disturbance_sizes(has_window);
    calm + DISTURBED * (disturbed - calm)
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    ndarray::aview1(a).dot(&ndarray::aview1(b))
}

pub struct Target<'a> {
    pub covariance: Covariance<'a>,
    pub activities: &'a Activities,
    /// What the gene gained over each transition, per unit of input.
    pub response: Vec<f64>,
    pub fixed: [Vec<f64>; N_FIXED],
    pub freedom: f64,
}

pub struct Fit {
    pub log_evidence: f64,
    /// The fixed columns' coefficients, then the parents'.
    pub coefficients: Vec<f64>,
    /// Not whitened.
    pub residuals: Vec<f64>,
    pub noise_variance: f64,
    /// The last column's correlation with the response, given the others.
    pub partial_correlation: f64,
}

impl<'a> Target<'a> {
    pub fn new(gene: usize, covariance: Covariance<'a>, activities: &'a Activities) -> Self {
        let course = covariance.course;
        let values = course.standardised.row(gene);
        let steps = course.transitions.iter().zip(covariance.relaxation);
        let response: Vec<f64> =
            steps.map(|(step, [kept, scale, _])| (values[step.from + 1] - kept * values[step.from]) * scale).collect();
        // A bridged gap would give away the next value, so the last measured one stands in for it.
        let own = course.transitions.iter().scan(0.0, |last, step| {
            if !course.missing[[gene, step.from]] {
                *last = values[step.from];
            } else if step.is_first {
                *last = 0.0;
            }
            Some(*last)
        });
        let own = own.collect();
        let n_missing = course.missing.row(gene).iter().filter(|&&missing| missing).count();
        let freedom = response.len().saturating_sub(N_FIXED + n_missing) as f64;
        Target { fixed: [vec![1.0; response.len()], own], covariance, activities, response, freedom }
    }

    pub fn fit(&self, whitener: &Whitener, parents: &[Parent]) -> Fit {
        let activities: Vec<Vec<f64>> = parents.iter().map(|&parent| self.activities.column(parent)).collect();
        let columns: Vec<&Vec<f64>> = self.fixed.iter().chain(&activities).collect();
        let white: Vec<Vec<f64>> = columns.iter().map(|column| whitener.apply(column)).collect();
        let response = whitener.apply(&self.response);
        let precision = Array2::from_shape_fn((white.len(), white.len()), |(i, j)| match i.cmp(&j) {
            std::cmp::Ordering::Less => 0.0,
            std::cmp::Ordering::Equal => dot(&white[i], &white[i]) + if i < N_FIXED { FLAT } else { 1.0 },
            std::cmp::Ordering::Greater => dot(&white[i], &white[j]),
        });
        let factor = Cholesky::new(precision.view()).expect("the priors make the matrix positive definite");
        let mut coefficients: Vec<f64> = white.iter().map(|column| dot(column, &response)).collect();
        let mut explained = coefficients.clone();
        factor.whiten(&mut explained);
        factor.solve(&mut coefficients);
        let unexplained = (dot(&response, &response) - dot(&explained, &explained)).max(1e-9);
        let mut residuals = self.response.clone();
        for (column, coefficient) in columns.iter().zip(&coefficients) {
            residuals.iter_mut().zip(*column).for_each(|(residual, value)| *residual -= coefficient * value);
        }
        let last = explained[explained.len() - 1];
        Fit {
            log_evidence: whitener.log_scale(0..residuals.len())
                - (factor.log_determinant() + self.freedom * libm::log(unexplained)) / 2.0,
            coefficients,
            residuals,
            noise_variance: unexplained / self.freedom.max(1.0),
            partial_correlation: last / (unexplained + last * last).sqrt(),
        }
    }

    pub fn undisturbed(&self) -> Vec<f64> {
        let course = self.covariance.course;
        vec![disturbance_sizes(course.has_window)[0]; course.series.len()]
    }

    /// The expected variance of each series' disturbance. It is averaged over the fits with and without the parents,
    /// so that a false parent which happens to mimic a disturbance does not get all the credit for it.
    pub fn disturbances(&self, fits: &[Fit]) -> Vec<f64> {
        let course = self.covariance.course;
        let sizes = disturbance_sizes(course.has_window);
        let whiteners = sizes.map(|size| self.covariance.whitener(|_| size));
        let mut expected = self.undisturbed();
        for fit in fits {
            let white = [0, 1].map(|state| whiteners[state].apply(&fit.residuals));
            for (size, range) in expected.iter_mut().zip(&course.series) {
                let [calm, disturbed] = [0, 1].map(|state| {
                    let residuals = &white[state][range.clone()];
                    whiteners[state].log_scale(range.clone()) - dot(residuals, residuals) / (2.0 * fit.noise_variance)
                });
                let chance = logistic(disturbed - calm + libm::log(DISTURBED / (1.0 - DISTURBED)));
                *size += chance * (sizes[1] - sizes[0]) / fits.len() as f64;
            }
        }
        expected
    }
}
