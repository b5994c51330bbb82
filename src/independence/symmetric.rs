//! Goodnight's (1979) sweep operator. Sweeping some columns of a covariance matrix leaves minus their inverse in their
//! own block, the others' regression on them beside it, and the others' residual covariance in the rest.

use super::correlations::RIDGE;
use crate::numeric::at_least;

#[derive(Debug, Clone, Default)]
pub struct Symmetric {
    size: usize,
    /// Both triangles, row by row.
    values: Vec<f64>,
}

impl Symmetric {
    pub fn fill(&mut self, size: usize, value: impl Fn(usize, usize) -> f64) {
        self.size = size;
        self.values.clear();
        (0..size).for_each(|i| self.values.extend((0..size).map(|j| value(i, j))));
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[f64] {
        &self.values[index * self.size..][..self.size]
    }

    #[inline]
    pub fn at(&self, i: usize, j: usize) -> f64 {
        self.values[i * self.size + j]
    }

    /// Takes from `output` the rows from `first` on, times their weights. Four at a time spares loads and stores.
    #[inline]
    pub fn subtract_rows(&self, output: &mut [f64], first: usize, weights: &[f64]) {
        let (size, (fours, rest)) = (output.len(), weights.as_chunks::<4>());
        for (weights, rows) in fours.iter().zip(self.values[first * size..].chunks_exact(4 * size.max(1))) {
            let [a, b, c, d] = [0, 1, 2, 3].map(|row| &rows[row * size..][..size]);
            for at in 0..size {
                output[at] -= (weights[0] * a[at] + weights[1] * b[at]) + (weights[2] * c[at] + weights[3] * d[at]);
            }
        }
        for (weight, index) in rest.iter().zip(self.size - rest.len()..) {
            output.iter_mut().zip(self.row(index)).for_each(|(sum, value)| *sum -= weight * value);
        }
    }

    /// Returns the column's variance given those swept before it.
    pub fn sweep(&mut self, index: usize) -> f64 {
        let variance = at_least(self.at(index, index), RIDGE);
        self.pivot(index, variance, 1.0);
        variance
    }

    pub fn unsweep(&mut self, index: usize) {
        self.pivot(index, self.at(index, index), -1.0);
    }

    fn pivot(&mut self, index: usize, pivot: f64, sign: f64) {
        let (size, inverse) = (self.size, 1.0 / pivot);
        let (before, rest) = self.values.split_at_mut(index * size);
        let (own, after) = rest.split_at_mut(size);
        for row in before.chunks_exact_mut(size).chain(after.chunks_exact_mut(size)) {
            let scale = row[index] * inverse;
            row.iter_mut().zip(&*own).for_each(|(value, own)| *value -= scale * own);
            row[index] = sign * scale;
        }
        own.iter_mut().for_each(|value| *value *= sign * inverse);
        own[index] = -inverse;
    }

    /// Adds a last row and column.
    pub fn push(&mut self, row: &[f64]) {
        let size = self.size;
        self.values.resize(size * (size + 1), 0.0);
        for index in (0..size).rev() {
            self.values.copy_within(index * size..(index + 1) * size, index * (size + 1));
            self.values[index * (size + 1) + size] = row[index];
        }
        self.values.extend(row);
        self.size += 1;
    }

    pub fn remove(&mut self, index: usize) {
        let (size, mut end) = (self.size, 0);
        for row in (0..size).filter(|&row| row != index) {
            self.values.copy_within(row * size..row * size + index, end);
            self.values.copy_within(row * size + index + 1..(row + 1) * size, end + index);
            end += size - 1;
        }
        self.values.truncate(end);
        self.size -= 1;
    }
}
