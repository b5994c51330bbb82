//! Hidden factors: the principal components of genes that are not in the network.
//!
//! Those of the network's own genes would force what is left of them to correlate negatively.

use ndarray::Array2;

use super::probe::scores;
use crate::data::{Values, Variable};
use crate::independence::adjust::Adjustment;
use crate::independence::encoding::into_matrix;
use crate::numeric::components::subspace_iteration;
use crate::numeric::standardise::NormalScores;

pub const MOST_FACTORS: usize = 30;
pub const MOST_GENES: usize = 2000;
/// The genes outside the network that each factor needs.
pub const GENES_PER_FACTOR: usize = 20;
const ITERATIONS: usize = 20;

/// Of what `known` leaves of the genes, by subspace iteration.
pub fn factors(
    genes: impl Iterator<Item = Variable>,
    n_samples: usize,
    known: &Adjustment,
    count: usize,
) -> Vec<Variable> {
    let (mut values, normal) = (Vec::new(), NormalScores::new(n_samples));
    for gene in genes {
        let mut column = scores(&gene, &normal);
        known.apply(&mut column);
        values.append(&mut column);
    }
    let genes = into_matrix(values, n_samples);
    let orthonormal = |rows: Array2<f64>| {
        let basis = Adjustment::new(vec![(0..n_samples).collect()], rows.rows().into_iter().map(|row| row.to_vec()));
        into_matrix(basis.into_basis().concat(), n_samples)
    };
    let start = orthonormal(genes.slice(ndarray::s![..count, ..]).to_owned());
    let basis = subspace_iteration(&genes, start, ITERATIONS, orthonormal);
    let factor = |(row, number): (ndarray::ArrayView1<f64>, usize)| Variable {
        name: format!("hidden factor {number}"),
        values: Values::Continuous(row.to_vec()),
        is_gene: false,
    };
    basis.rows().into_iter().zip(1..).map(factor).collect()
}
