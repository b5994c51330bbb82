//! The rhythms and trends that many genes follow, such as the cell cycle.
//!
//! Of two genes on one cycle, the earlier predicts the later, whether or not it regulates it. Such a course is a
//! principal component that stands above noise and is about as strong in every series. A regulator with many targets
//! also gives a component, but only in the series that disturb it.

use ndarray::{Array2, ArrayView1, Axis, s};
use rand::RngExt;

use crate::control::stream;
use crate::data::series::Series;
use crate::numeric::components::subspace_iteration;
use crate::numeric::eigen::symmetric_eigen;
use crate::numeric::product::multiply;

const MOST_COMPONENTS: usize = 10;
const ITERATIONS: usize = 20;

pub struct Shared {
    /// Genes by time points.
    pub values: Array2<f64>,
    pub count: usize,
}

impl Shared {
    /// `values` holds genes by time points. Each gene has variance 1, and `freedom` degrees of freedom. A
    /// component must be spread over the series as evenly as if it filled the share `least_evenness` of them.
    pub fn new(values: &Array2<f64>, series: &[Series], freedom: usize, least_evenness: f64) -> Shared {
        let (n_genes, n_points) = (values.nrows() as f64, values.ncols() as f64);
        let courses = leading_courses(values);
        let loadings = multiply(values.view(), courses.t());
        // The largest variance that white noise gives a component (Marchenko and Pastur, 1967).
        let noise = (1.0 + (n_genes / freedom as f64).sqrt()).powi(2);
        let variance = |at: usize| loadings.column(at).dot(&loadings.column(at)) / n_points;
        let above = |level: f64| -> Vec<usize> {
            let is_even = |&at: &usize| evenness(courses.row(at), series) >= least_evenness;
            (0..courses.nrows()).filter(|&at| variance(at) > level).filter(is_even).collect()
        };
        // The strongest courses are no part of the noise, and would hide their own harmonics if counted in it.
        let strongest = above(noise);
        let left = n_genes - strongest.iter().map(|&at| variance(at)).sum::<f64>();
        let kept = above(noise * left.max(0.0) / (n_genes - strongest.len() as f64));
        let values = multiply(loadings.select(Axis(1), &kept).view(), courses.select(Axis(0), &kept).view());
        Shared { values, count: kept.len() }
    }
}

/// The leading right singular vectors as rows, by subspace iteration. Rows past the rank are zero.
fn leading_courses(values: &Array2<f64>) -> Array2<f64> {
    let rng = &mut stream(0, "leading courses", 0);
    let start = Array2::from_shape_fn((MOST_COMPONENTS, values.ncols()), |_| rng.random::<f64>() - 0.5);
    subspace_iteration(values, start, ITERATIONS, |stretched| {
        let products = multiply(stretched.view(), stretched.t());
        let total = products.diag().sum().max(f64::MIN_POSITIVE);
        let (shares, rotation) = symmetric_eigen(products / total);
        let mut courses = multiply(rotation.t(), stretched.view());
        for (mut course, share) in courses.rows_mut().into_iter().zip(shares) {
            course *= if share > 1e-12 { 1.0 / (share * total).sqrt() } else { 0.0 };
        }
        courses
    })
}

/// The participation ratio of the course's mean square in each series: 1 if all are equal, 1/n if one has it all.
fn evenness(course: ArrayView1<f64>, series: &[Series]) -> f64 {
    let [mut sum, mut squares] = [0.0; 2];
    for own in series.iter().map(|series| course.slice(s![series.points.clone()])) {
        let strength = own.dot(&own) / own.len() as f64;
        [sum, squares] = [sum + strength, squares + strength * strength];
    }
    sum * sum / (squares * series.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_in_every_series_is_shared_and_a_burst_in_one_is_not() {
        let series: Vec<Series> =
            (0..4).map(|at| Series { name: String::new(), points: 12 * at..12 * at + 12 }).collect();
        let angle = |turns: usize, of: usize| std::f64::consts::TAU * turns as f64 / of as f64;
        let cycle = Array2::from_shape_fn((30, 48), |(gene, point)| (angle(point, 6) + angle(gene, 30)).sin());
        let burst = Array2::from_shape_fn((30, 48), |(gene, point)| match point {
            0..12 => 2.0 * (angle(point, 2) + angle(gene, 2)).cos(),
            _ => 0.0,
        });
        let shared = Shared::new(&(&cycle + &burst), &series, 48, 0.7);
        assert_eq!(shared.count, 2);
        assert!((shared.values - cycle).iter().all(|error| error.abs() < 1e-9));
        assert_eq!(Shared::new(&burst, &series, 48, 0.7).values, Array2::<f64>::zeros((30, 48)));
    }
}
