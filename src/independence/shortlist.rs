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
    /// For each column that has been given, its correlations with all of them.
    correlations: Vec<Vec<[f64; 4]>>,
}

/// A shortlist's columns, once some are given. Its buffers are kept from one use to the next.
#[derive(Default)]
pub struct Given {
    /// Every column's correlation with each given column and then each own one, once those are made orthonormal.
    whitened: Vec<[f64; 4]>,
    weights: Vec<f64>,
    /// Every column's variance that the given columns leave, and the share of that which the own ones leave too.
    residuals: Vec<[f64; 4]>,
    unexplained: Vec<[f64; 4]>,
    pub n_columns: usize,
    wilks: Wilks,
}

impl Shortlist {
    pub fn new(data: &Correlations, variable: usize) -> Shortlist {
        let mut shortlist = Shortlist {
            columns: Vec::new(),
            n_columns: 0,
            width: data.width(variable),
            places: Vec::new(),
            correlations: Vec::new(),
        };
        shortlist.append(data.ranges[variable].clone());
        shortlist
    }

    pub fn push(&mut self, data: &Correlations, other: usize) {
        self.places.push(self.n_columns..self.n_columns + data.width(other));
        self.append(data.ranges[other].clone());
    }

    fn append(&mut self, columns: Range<usize>) {
        self.correlations.clear();
        for column in columns {
            self.columns.resize(self.n_columns / 4 + 1, [0; 4]);
            self.columns.as_flattened_mut()[self.n_columns] = column as u32;
            self.n_columns += 1;
        }
    }

    /// The others are counted in the order in which they were pushed.
    pub fn give(&mut self, data: &Correlations, others: &[usize], given: &mut Given) {
        let (Given { whitened, weights, residuals, unexplained, n_columns, .. }, size) = (given, self.columns.len());
        *n_columns = others.iter().map(|&other| self.places[other].len()).sum();
        for (buffer, n_rows) in [(&mut *whitened, *n_columns + self.width), (residuals, 1), (unexplained, 1)] {
            if buffer.len() < n_rows * size {
                buffer.resize(n_rows * size, [0.0; 4]);
            }
        }
        self.correlations.resize_with(self.n_columns, Vec::new);
        let (residuals, explained) = (&mut residuals[..size], &mut unexplained[..size]);
        residuals.fill([1.0 + RIDGE; 4]);
        explained.fill([0.0; 4]);
        let places = others.iter().flat_map(|&other| self.places[other].clone()).chain(0..self.width);
        for (index, place) in places.enumerate() {
            let (correlations, (done, row)) = (&mut self.correlations[place], whitened.split_at_mut(index * size));
            if correlations.is_empty() {
                let column = self.columns.as_flattened()[place] as usize;
                correlations
                    .extend(self.columns.iter().map(|four| four.map(|other| data.at(column, other as usize).into())));
            }
            let mut variance = correlations.as_flattened()[place];
            weights.clear();
            for earlier in 0..index {
                let weight = done.as_flattened()[4 * earlier * size + place];
                variance -= weight * weight;
                weights.push(weight);
            }
            let scale = 1.0 / at_least(variance, RIDGE).sqrt();
            let (sums, sign) = if index < *n_columns { (&mut *residuals, -1.0) } else { (&mut *explained, 1.0) };
            for (at, ((correlations, output), sums)) in correlations.iter().zip(row).zip(sums).enumerate() {
                let mut four = f64x4::from_array(*correlations);
                for (earlier, &weight) in weights.iter().enumerate() {
                    four -= f64x4::from_array(done[earlier * size + at]) * weight;
                }
                four *= f64x4::splat(scale);
                (*output, *sums) = (four.to_array(), (f64x4::from_array(*sums) + four * four * sign).to_array());
            }
        }
        for (four, residuals) in explained.iter_mut().zip(residuals) {
            let share = f64x4::from_array(*four) / f64x4::from_array(*residuals).fast_max(f64x4::splat(RIDGE));
            *four = (1.0 - share).fast_max(f64x4::splat(1e-9)).to_array();
        }
    }

    /// Wilks' lambda with one of the others that is not given.
    #[inline(always)]
    pub fn unexplained(&self, data: &Correlations, other: usize, given: &mut Given) -> f64 {
        let places = self.places[other].clone();
        if places.len() == 1 {
            return given.unexplained.as_flattened()[places.start];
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
