//! One variable's association with each of a few others, given some of those.

use std::ops::Range;

use wide::f64x4;

use super::Correlations;
use super::correlations::RIDGE;
use super::wilks::Wilks;
use crate::numeric::at_least;

pub struct Shortlist {
    /// The variable's own columns, then the others', in fours. The last four are filled up with the table's first.
    columns: Vec<[u32; 4]>,
    n_columns: usize,
    width: usize,
    /// Where each of the others is among the columns.
    places: Vec<Range<usize>>,
}

/// A shortlist's columns, once some are given. Its buffers are kept from one use to the next.
#[derive(Default)]
pub struct Given {
    /// Every column's correlation with each given column and then each own one, once those are made orthonormal.
    whitened: Vec<[f64; 4]>,
    weights: Vec<f64>,
    /// Every column's variance that the given columns leave, and how much of that the own ones explain.
    residuals: Vec<[f64; 4]>,
    explained: Vec<[f64; 4]>,
    pub n_columns: usize,
    wilks: Wilks,
}

impl Shortlist {
    pub fn new(data: &Correlations, variable: usize) -> Shortlist {
        let mut shortlist =
            Shortlist { columns: Vec::new(), n_columns: 0, width: data.width(variable), places: Vec::new() };
        shortlist.append(data.ranges[variable].clone());
        shortlist
    }

    pub fn push(&mut self, data: &Correlations, other: usize) {
        self.places.push(self.n_columns..self.n_columns + data.width(other));
        self.append(data.ranges[other].clone());
    }

    fn append(&mut self, columns: Range<usize>) {
        for column in columns {
            self.columns.resize(self.n_columns / 4 + 1, [0; 4]);
            self.columns.as_flattened_mut()[self.n_columns] = column as u32;
            self.n_columns += 1;
        }
    }

    /// The others are counted in the order in which they were pushed.
    pub fn give(&self, data: &Correlations, others: &[usize], given: &mut Given) {
        let (Given { whitened, weights, residuals, explained, n_columns, .. }, size) = (given, self.columns.len());
        *n_columns = others.iter().map(|&other| self.places[other].len()).sum();
        for (buffer, n_rows) in [(&mut *whitened, *n_columns + self.width), (residuals, 1), (explained, 1)] {
            if buffer.len() < n_rows * size {
                buffer.resize(n_rows * size, [0.0; 4]);
            }
        }
        let (residuals, explained) = (&mut residuals[..size], &mut explained[..size]);
        residuals.fill([1.0 + RIDGE; 4]);
        explained.fill([0.0; 4]);
        let places = others.iter().flat_map(|&other| self.places[other].clone()).chain(0..self.width);
        for (index, place) in places.enumerate() {
            let (column, (done, row)) =
                (self.columns.as_flattened()[place] as usize, whitened.split_at_mut(index * size));
            let mut variance = f64::from(data.at(column, column));
            weights.clear();
            for earlier in 0..index {
                let weight = done.as_flattened()[4 * earlier * size + place];
                variance -= weight * weight;
                weights.push(weight);
            }
            let scale = 1.0 / at_least(variance, RIDGE).sqrt();
            let (sums, sign) = if index < *n_columns { (&mut *residuals, -1.0) } else { (&mut *explained, 1.0) };
            for (at, ((others, output), sums)) in self.columns.iter().zip(row).zip(sums).enumerate() {
                let mut four = f64x4::from_array(data.at_four(column, *others));
                for (earlier, &weight) in weights.iter().enumerate() {
                    four -= f64x4::from_array(done[earlier * size + at]) * weight;
                }
                four *= f64x4::splat(scale);
                (*output, *sums) = (four.to_array(), (f64x4::from_array(*sums) + four * four * sign).to_array());
            }
        }
    }

    /// Wilks' lambda with one of the others that is not given.
    #[inline(always)]
    pub fn unexplained(&self, data: &Correlations, other: usize, given: &mut Given) -> f64 {
        let places = self.places[other].clone();
        if places.len() == 1 {
            let [explained, residual] =
                [given.explained.as_flattened()[places.start], given.residuals.as_flattened()[places.start]];
            return at_least(1.0 - explained / at_least(residual, RIDGE), 1e-9);
        }
        let rows = given.whitened.chunks_exact(self.columns.len()).take(given.n_columns + self.width);
        let first = self.columns.as_flattened()[places.start] as usize;
        given.wilks.of(
            data,
            first..first + places.len(),
            rows.map(|row| &row.as_flattened()[places.clone()]),
            given.n_columns,
        )
    }
}
