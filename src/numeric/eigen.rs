//! Eigenvectors of small symmetric matrices, by Jacobi rotations.
//!
//! Libraries use `hypot` and fused products, whose last digit depends on the platform. Levels of equal frequency share
//! an eigenvalue, so that digit would decide the basis, and the page and the command line would disagree.

use ndarray::Array2;

const MAX_SWEEPS: usize = 30;
const NEGLIGIBLE: f64 = 1e-15;

/// The eigenvalues, and the eigenvectors as columns, of a matrix whose entries are of order 1 or less.
pub fn symmetric_eigen(mut matrix: Array2<f64>) -> (Vec<f64>, Array2<f64>) {
    let size = matrix.nrows();
    let mut vectors = Array2::eye(size);
    for _ in 0..MAX_SWEEPS {
        let mut rotated = false;
        for (p, q) in (0..size).flat_map(|p| (p + 1..size).map(move |q| (p, q))) {
            if matrix[[p, q]].abs() < NEGLIGIBLE {
                continue;
            }
            rotated = true;
            let theta = (matrix[[q, q]] - matrix[[p, p]]) / (2.0 * matrix[[p, q]]);
            let tangent = theta.signum() / (theta.abs() + (theta * theta + 1.0).sqrt());
            let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
            let sine = tangent * cosine;
            let rotate = |values: &mut Array2<f64>, first: [usize; 2], second: [usize; 2]| {
                let (a, b) = (values[first], values[second]);
                (values[first], values[second]) = (cosine * a - sine * b, sine * a + cosine * b);
            };
            for k in 0..size {
                rotate(&mut matrix, [k, p], [k, q]);
                rotate(&mut vectors, [k, p], [k, q]);
            }
            for k in 0..size {
                rotate(&mut matrix, [p, k], [q, k]);
            }
        }
        if !rotated {
            break;
        }
    }
    (matrix.diag().to_vec(), vectors)
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn rebuilds_a_matrix_with_a_repeated_eigenvalue() {
        let matrix = array![[0.2, -0.1, -0.1], [-0.1, 0.2, -0.1], [-0.1, -0.1, 0.2]];
        let (values, vectors) = symmetric_eigen(matrix.clone());
        let rebuilt = vectors.dot(&Array2::from_diag(&ndarray::arr1(&values))).dot(&vectors.t());
        assert!((rebuilt - matrix).iter().all(|error| error.abs() < 1e-14));
        assert!((vectors.t().dot(&vectors) - Array2::<f64>::eye(3)).iter().all(|error| error.abs() < 1e-14));
    }
}
