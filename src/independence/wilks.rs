//! Wilks' lambda for a variable of several columns, from their correlations with some orthonormal ones.

use std::ops::Range;

use super::Correlations;
use super::correlations::RIDGE;
use crate::numeric::at_least;

/// A buffer that is kept from one variable to the next.
#[derive(Default)]
pub(super) struct Wilks(Vec<f64>);

impl Wilks {
    /// The first `n_given` rows are of the given columns, and the rest are of the variable that it is tested against.
    pub fn of<'a, T: Copy + Into<f64> + 'a>(
        &mut self,
        data: &Correlations,
        columns: Range<usize>,
        rows: impl Iterator<Item = &'a [T]>,
        n_given: usize,
    ) -> f64 {
        // Three and four levels are the usual cases, and a known size lets their loops unroll.
        match columns.len() {
            2 => ratio(data, columns.start, 2, rows, n_given, &mut [0.0; 8]),
            3 => ratio(data, columns.start, 3, rows, n_given, &mut [0.0; 18]),
            width => {
                self.0.resize(2 * width * width, 0.0);
                ratio(data, columns.start, width, rows, n_given, &mut self.0)
            }
        }
    }
}

/// The determinant of the columns' covariance given all the rows, over that given the first `n_given`.
#[inline(always)]
fn ratio<'a, T: Copy + Into<f64> + 'a>(
    data: &Correlations,
    first: usize,
    width: usize,
    mut rows: impl Iterator<Item = &'a [T]>,
    n_given: usize,
    buffer: &mut [f64],
) -> f64 {
    let (before, after) = buffer.split_at_mut(width * width);
    for i in 0..width {
        for j in 0..=i {
            before[i * width + j] = data.at(first + i, first + j).into();
        }
    }
    for row in rows.by_ref().take(n_given) {
        subtract(before, &row[..width]);
    }
    after.copy_from_slice(before);
    for row in rows {
        subtract(after, &row[..width]);
    }
    let mut ratio = 1.0;
    for column in 0..width {
        ratio *= eliminate(after, width, column) / eliminate(before, width, column);
    }
    ratio
}

#[inline(always)]
fn subtract<T: Copy + Into<f64>>(triangle: &mut [f64], row: &[T]) {
    for i in 0..row.len() {
        for j in 0..=i {
            triangle[i * row.len() + j] -= row[i].into() * row[j].into();
        }
    }
}

/// Takes a column out of the later ones, and gives its variance.
#[inline(always)]
fn eliminate(triangle: &mut [f64], width: usize, column: usize) -> f64 {
    let variance = at_least(triangle[column * width + column], RIDGE);
    for i in column + 1..width {
        let slope = triangle[i * width + column] / variance;
        for j in column + 1..=i {
            triangle[i * width + j] -= slope * triangle[j * width + column];
        }
    }
    variance
}
