//! A variable as centred columns: a z-score, or for `K` levels `K - 1` columns that are uncorrelated over all the rows.

use ndarray::Array2;

use crate::data::{Order, Values};
use crate::numeric::eigen::symmetric_eigen;
use crate::numeric::standardise::Moments;

pub struct LevelBasis {
    /// The codes of the levels that occur.
    pub codes: Vec<usize>,
    /// The samples that have each.
    pub rows: Vec<Vec<u32>>,
    pub frequencies: Vec<f64>,
    pub log_frequencies: Vec<f32>,
    /// Orthonormal columns, with a row per level.
    pub basis: Array2<f64>,
    /// The values of the node's columns at each level: `basis`, centred over the rows.
    pub scores: Array2<f32>,
}

/// Appends the columns one after another, and nothing for a constant variable.
pub fn append_columns(output: &mut Vec<f64>, values: &Values) -> Option<LevelBasis> {
    match values {
        Values::Continuous(values) => {
            let (moments, n) = (Moments::of(values.iter().copied()), values.len() as f64);
            // The mixed model's lambdas are defined on the usual standard deviation, over n - 1.
            let usual = Moments { spread: moments.spread * (n / (n - 1.0)).sqrt(), ..moments };
            if usual.spread > 0.0 {
                output.extend(values.iter().map(|&value| usual.z_score(value)));
            }
            None
        }
        Values::Survival(survival) => append_columns(output, &Values::Continuous(survival.residuals())),
        Values::Categorical { levels, codes } => Some(append_indicators(output, codes, levels.len())),
    }
}

/// A row for each column that was appended.
pub fn into_matrix(values: Vec<f64>, n_samples: usize) -> Array2<f64> {
    Array2::from_shape_vec((values.len() / n_samples, n_samples), values).expect("whole columns were appended")
}

/// The indicators are rotated onto the eigenvectors of their covariance.
fn append_indicators(output: &mut Vec<f64>, codes: &[u16], n_levels: usize) -> LevelBasis {
    let mut rows = vec![Vec::new(); n_levels];
    (0..).zip(codes).for_each(|(row, &code)| rows[code as usize].push(row));
    let (present, rows): (Vec<usize>, Vec<Vec<u32>>) =
        rows.into_iter().enumerate().filter(|(_, rows)| !rows.is_empty()).unzip();
    let f: Vec<f64> = rows.iter().map(|rows| rows.len() as f64 / codes.len() as f64).collect();
    let size = f.len();
    let covariance = Array2::from_shape_fn((size, size), |(i, j)| f[i] * (f64::from(i == j) - f[j]));
    let (variances, vectors) = symmetric_eigen(covariance);
    let mut directions: Vec<usize> = (0..size).collect();
    directions.order_by(|&a, &b| variances[b].total_cmp(&variances[a]));
    // The last direction, all levels alike, has no variance.
    let basis = Array2::from_shape_fn((size, size - 1), |(level, column)| vectors[[level, directions[column]]]);
    let mut scores = Array2::zeros(basis.dim());
    let mut score_of_code = vec![0.0; n_levels];
    for (column, direction) in basis.columns().into_iter().enumerate() {
        let mean: f64 = direction.iter().zip(&f).map(|(value, f)| value * f).sum();
        for (level, &code) in present.iter().enumerate() {
            score_of_code[code] = direction[level] - mean;
            scores[[level, column]] = score_of_code[code] as f32;
        }
        output.extend(codes.iter().map(|&code| score_of_code[code as usize]));
    }
    let log_frequencies = f.iter().map(|&f| libm::log(f) as f32).collect();
    LevelBasis { codes: present, rows, frequencies: f, log_frequencies, basis, scores }
}
