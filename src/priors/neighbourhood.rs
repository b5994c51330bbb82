//! How much one variable says about another, given that one's other neighbours, from the Gram matrix alone.

use std::ops::Range;

use ndarray::{Array2, Axis};

use super::columns::Columns;
use crate::numeric::cholesky::Cholesky;
use crate::numeric::product::{gram, multiply};

/// Added to the diagonal, so that copies of a column and empty columns leave every system solvable.
const RIDGE: f64 = 1e-6;

pub struct Correlations {
    pub n_samples: usize,
    pub matrix: Array2<f64>,
    pub ranges: Vec<Range<usize>>,
}

impl Correlations {
    pub fn new(columns: &Columns) -> Correlations {
        let n_samples = columns.values.ncols();
        let mut matrix = gram(columns.values.view(), 1.0 / n_samples as f64);
        // Rounding hides which kernel summed the products, so that every platform draws the same chain.
        matrix.mapv_inplace(|value| f64::from(value as f32));
        matrix.diag_mut().fill(1.0 + RIDGE * n_samples.max(10) as f64 / 10.0);
        Correlations { n_samples, matrix, ranges: columns.ranges.clone() }
    }

    pub fn width(&self, node: usize) -> usize {
        self.ranges[node].len()
    }

    pub fn columns_of(&self, nodes: &[usize]) -> Vec<usize> {
        nodes.iter().flat_map(|&node| self.ranges[node].clone()).collect()
    }

    /// The Cholesky factor of some columns' correlations.
    pub fn factor(&self, columns: &[usize]) -> Cholesky {
        let mut block =
            Array2::from_shape_fn((columns.len(), columns.len()), |(i, j)| self.matrix[[columns[i], columns[j]]]);
        loop {
            match Cholesky::new(block.view()) {
                Some(factor) => return factor,
                None => block.diag_mut().mapv_inplace(|value| value * 1.001),
            }
        }
    }
}

/// A node's regression on its neighbours.
#[derive(Clone)]
pub struct Neighbourhood {
    /// Sorted.
    pub members: Vec<usize>,
    /// The members' columns, then the node's own.
    columns: Vec<usize>,
    n_given: usize,
    factor: Cholesky,
}

impl Neighbourhood {
    pub fn new(data: &Correlations, node: usize, members: Vec<usize>) -> Neighbourhood {
        let mut columns = data.columns_of(&members);
        let n_given = columns.len();
        columns.extend(data.ranges[node].clone());
        Neighbourhood { factor: data.factor(&columns), members, columns, n_given }
    }

    /// The neighbourhood with `other` added, or removed if it is a member.
    pub fn toggled(&self, data: &Correlations, node: usize, other: usize) -> Neighbourhood {
        let mut members = self.members.clone();
        match members.binary_search(&other) {
            Ok(index) => drop(members.remove(index)),
            Err(index) => members.insert(index, other),
        }
        Neighbourhood::new(data, node, members)
    }

    pub fn contains(&self, other: usize) -> bool {
        self.members.binary_search(&other).is_ok()
    }

    /// The likelihood-ratio statistic of `other` in the regression, whether or not it is a member.
    pub fn chi(&self, data: &Correlations, other: usize, scratch: &mut Vec<f64>) -> f64 {
        let is_member = self.contains(other);
        scratch.clear();
        for column in data.ranges[other].clone() {
            let (start, row) = (scratch.len(), data.matrix.row(column));
            scratch.extend(self.columns.iter().map(|&c| if is_member { f64::from(c == column) } else { row[c] }));
            self.factor.whiten(&mut scratch[start..]);
        }
        self.chi_of_whitened(data, other, is_member, scratch)
    }

    /// [`Self::chi`] of every node; that of the node itself means nothing.
    pub fn chi_of_all(&self, data: &Correlations) -> Vec<f64> {
        let size = self.columns.len();
        let mut inverse = Array2::eye(size);
        for mut row in inverse.rows_mut() {
            self.factor.whiten(row.as_slice_mut().expect("rows are contiguous"));
        }
        let whitened = multiply(data.matrix.select(Axis(0), &self.columns).t(), inverse.view());
        let whitened = whitened.as_slice().expect("the product is contiguous");
        let mut scratch = Vec::new();
        let mut chis: Vec<f64> = (data.ranges.iter().enumerate())
            .map(|(other, range)| {
                scratch.clear();
                scratch.extend(&whitened[range.start * size..range.end * size]);
                self.chi_of_whitened(data, other, false, &mut scratch)
            })
            .collect();
        self.members.iter().for_each(|&member| chis[member] = self.chi(data, member, &mut scratch));
        chis
    }

    /// Wilks' lambda is a ratio of two determinants over `other`'s columns, with and without the node's own
    /// coordinates of `whitened`: of residual covariances for an outsider, and of precisions for a member.
    fn chi_of_whitened(&self, data: &Correlations, other: usize, is_member: bool, whitened: &mut Vec<f64>) -> f64 {
        let (size, width) = (self.columns.len(), data.width(other));
        whitened.resize(width * size + 2 * width * width, 0.0);
        let (vectors, blocks) = whitened.split_at_mut(width * size);
        let (given, all) = blocks.split_at_mut(width * width);
        let variance = data.matrix[[0, 0]];
        for i in 0..width {
            for j in 0..=i {
                let (left, right) = (&vectors[i * size..][..size], &vectors[j * size..][..size]);
                let dot = |range: Range<usize>| {
                    left[range.clone()].iter().zip(&right[range]).map(|(a, b)| a * b).sum::<f64>()
                };
                let (base, sign) = if is_member { (0.0, 1.0) } else { (f64::from(i == j) * variance, -1.0) };
                given[i * width + j] = base + sign * dot(0..self.n_given);
                all[i * width + j] = given[i * width + j] + sign * dot(self.n_given..size);
            }
        }
        let ratio = determinant(all, width) / determinant(given, width);
        let n_given = self.n_given - if is_member { width } else { 0 };
        // Bartlett's multiplier keeps the statistic chi-squared when there are few samples.
        let multiplier = (data.n_samples - 1) as f64 - n_given as f64 - (size - self.n_given + width + 1) as f64 / 2.0;
        multiplier.max(0.0) * libm::log(ratio).abs()
    }
}

/// Of a symmetric matrix given by its lower triangle, which it overwrites.
fn determinant(matrix: &mut [f64], size: usize) -> f64 {
    let mut product = 1.0;
    for pivot in 0..size {
        let diagonal = matrix[pivot * size + pivot].max(RIDGE);
        product *= diagonal;
        for i in pivot + 1..size {
            let scale = matrix[i * size + pivot] / diagonal;
            (pivot + 1..=i).for_each(|j| matrix[i * size + j] -= scale * matrix[j * size + pivot]);
        }
    }
    product
}
