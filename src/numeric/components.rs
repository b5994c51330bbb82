//! The leading principal components of a matrix's rows, by a fixed number of steps.

use ndarray::{Array1, Array2};

use super::product::multiply;

/// The rows' sum, each times its loading.
pub fn scores(rows: &Array2<f64>, loadings: &Array1<f64>) -> Array1<f64> {
    let mut scores = Array1::zeros(rows.ncols());
    rows.rows().into_iter().zip(loadings).for_each(|(row, &loading)| scores.scaled_add(loading, &row));
    scores
}

/// The leading unit eigenvector of `rows rows' / divisor`, and its eigenvalue, starting from `loadings`.
pub fn power_iteration(
    rows: &Array2<f64>,
    divisor: f64,
    mut loadings: Array1<f64>,
    n_steps: usize,
) -> (Array1<f64>, f64) {
    let mut eigenvalue = 0.0;
    for _ in 0..n_steps {
        let scores = scores(rows, &loadings);
        loadings = rows.rows().into_iter().map(|row| row.dot(&scores) / divisor).collect();
        eigenvalue = loadings.dot(&loadings).sqrt();
        loadings /= eigenvalue.max(f64::MIN_POSITIVE);
    }
    (loadings, eigenvalue)
}

/// Rows that span the leading right singular vectors of `rows`. `orthonormal` decides which, and what becomes of those
/// past the rank.
pub fn subspace_iteration(
    rows: &Array2<f64>,
    start: Array2<f64>,
    n_steps: usize,
    orthonormal: impl Fn(Array2<f64>) -> Array2<f64>,
) -> Array2<f64> {
    (0..n_steps).fold(start, |basis, _| orthonormal(multiply(multiply(basis.view(), rows.t()).view(), rows.view())))
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn both_find_the_leading_singular_vectors() {
        // 5 (0.6, 0.8)' (1, 0, 0) + (-0.8, 0.6)' (0, 1, 0)
        let rows = array![[3.0, -0.8, 0.0], [4.0, 0.6, 0.0]];
        let (loadings, eigenvalue) = power_iteration(&rows, 2.0, array![1.0, 0.0], 20);
        assert!((eigenvalue - 12.5).abs() < 1e-12);
        assert!((loadings - array![0.6, 0.8]).iter().all(|error: &f64| error.abs() < 1e-12));
        let basis = subspace_iteration(&rows, array![[1.0, 1.0, 1.0]], 20, |row| &row / (&row * &row).sum().sqrt());
        assert!((basis - array![[1.0, 0.0, 0.0]]).iter().all(|error: &f64| error.abs() < 1e-12));
    }
}
