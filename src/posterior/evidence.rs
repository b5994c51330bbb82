//! What the data says of one pair, given the rest of a graph.
//!
//! Each end's regression on its other neighbours tests the pair. The two tests measure one thing, with a correlation
//! that is known, so they are combined by generalised least squares. That leans on the end whose regression leaves the
//! other end more of its variance, which is how a hub's edges are found.

use crate::independence::Association;
use crate::numeric::at_least;

/// Keeps the weights finite where the two regressions are the same.
const LEAST_WEIGHT: f64 = 0.02;

/// One end's test.
#[derive(Debug, Clone, Copy, Default)]
pub struct Side {
    /// The root of its statistic, signed if the pair has a sign.
    pub z: f64,
    /// Of this end and of the other, given this end's other neighbours.
    variances: [f64; 2],
}

impl Side {
    #[inline]
    pub fn new(association: Association) -> Side {
        let z = at_least(association.chi(), 0.0).sqrt();
        Side { z: if association.sign < 0.0 { -z } else { z }, variances: association.variances }
    }
}

/// How the two ends' tests are combined.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pooling {
    weights: [f64; 2],
    has_sign: bool,
}

impl Pooling {
    #[inline]
    pub fn new([a, b]: [Side; 2], has_sign: bool) -> Pooling {
        // The share of each end's variance that its own neighbours leave, of what the other end's leave.
        let shares = [a.variances[0] / b.variances[1], b.variances[0] / a.variances[1]].map(|share| share.min(1.0));
        let [for_b, for_a] = shares.map(|share| (1.0 - share + LEAST_WEIGHT) / share.sqrt());
        let overlap = (shares[0] * shares[1]).sqrt();
        let total = match has_sign {
            true => (for_a * for_a + for_b * for_b + 2.0 * overlap * for_a * for_b).sqrt(),
            false => for_a + for_b,
        };
        Pooling { weights: [for_a / total, for_b / total], has_sign }
    }

    /// Chi-squared if the pair has no edge. Statistics without a sign are averaged, which errs on the side of caution.
    #[inline]
    pub fn chi(self, [a, b]: [f64; 2]) -> f64 {
        let [for_a, for_b] = self.weights;
        if self.has_sign { (for_a * a + for_b * b).powi(2) } else { for_a * a * a + for_b * b * b }
    }
}
