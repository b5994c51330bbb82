//! The test of two variables' columns against each other, by Wilks' lambda. For two continuous variables it is the
//! t-test of their partial correlation.

use super::correlations::RIDGE;
use super::symmetric::Symmetric;
use crate::numeric::at_least;
use crate::numeric::distributions::f_tail;

#[derive(Debug, Clone, Copy, Default)]
pub struct Association {
    /// Wilks' lambda: the share of one variable's residual variance that the other leaves.
    pub unexplained: f64,
    /// 1 or -1, or 0 if an end has several columns.
    pub sign: f64,
    /// Each variable's residual variance, as a geometric mean over its columns.
    pub variances: [f64; 2],
    pub widths: [usize; 2],
    /// The degrees of freedom that the given variables leave.
    pub freedom: usize,
}

impl Association {
    #[inline]
    pub(super) fn of_two_columns(variances: [f64; 2], covariance: f64, freedom: usize) -> Association {
        let variances = variances.map(|variance| at_least(variance, RIDGE));
        let unexplained = at_least(1.0 - covariance * covariance / (variances[0] * variances[1]), 1e-9);
        Association { unexplained, sign: covariance.signum(), variances, widths: [1, 1], freedom }
    }

    /// `block` is the residual covariance of both variables' columns. Both matrices are overwritten.
    pub(super) fn of_block(block: &mut Symmetric, copy: &mut Symmetric, widths: [usize; 2], freedom: usize) -> Self {
        let [own, other] = widths;
        if widths == [1, 1] {
            return Self::of_two_columns([block.at(0, 0), block.at(1, 1)], block.at(0, 1), freedom);
        }
        copy.fill(other, |i, j| block.at(own + i, own + j));
        let determinant = |matrix: &mut Symmetric, columns: std::ops::Range<usize>| {
            at_least(columns.map(|column| matrix.sweep(column)).product(), f64::MIN_POSITIVE)
        };
        let alone = [determinant(block, 0..own), determinant(copy, 0..other)];
        let unexplained = (determinant(block, own..own + other) / alone[1]).min(1.0);
        let variances = [0, 1].map(|end| match widths[end] {
            0 | 1 => alone[end],
            2 => alone[end].sqrt(),
            width => libm::exp(libm::log(alone[end]) / width as f64),
        });
        Association { unexplained, sign: 0.0, variances, widths, freedom }
    }

    /// The degrees of freedom of the test.
    pub fn df(&self) -> usize {
        self.widths[0] * self.widths[1]
    }

    /// The likelihood-ratio statistic. Bartlett's multiplier keeps it chi-squared when there are few samples.
    #[inline]
    pub fn chi(&self) -> f64 {
        -self.multiplier() * libm::log(self.unexplained)
    }

    /// By Rao's F, which is exact if either variable has at most two columns.
    pub fn p_value(&self) -> f64 {
        let ([p, q], df) = (self.widths.map(|width| width as f64), self.df() as f64);
        let root = if p * p + q * q > 5.0 { ((df * df - 4.0).max(0.0) / (p * p + q * q - 5.0)).sqrt() } else { 1.0 };
        let error_df = self.multiplier() * root - df / 2.0 + 1.0;
        f_tail((libm::pow(self.unexplained, -1.0 / root) - 1.0) * error_df / df, df, error_df)
    }

    #[inline]
    pub(super) fn multiplier(&self) -> f64 {
        at_least(self.freedom as f64 - (self.widths[0] + self.widths[1] + 1) as f64 / 2.0, 0.0)
    }
}
