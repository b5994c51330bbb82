//! One variable's association with each of a few others, given some of those.

use std::ops::Range;

use super::Correlations;
use super::correlations::RIDGE;
use super::wilks::Wilks;
use crate::numeric::at_least;

pub struct Shortlist {
    /// The variable's own columns, then the others'.
    columns: Vec<u32>,
    width: usize,
    /// Where each of the others is among the columns.
    places: Vec<Range<usize>>,
}

/// A shortlist's columns, once some are given. Its buffers are kept from one use to the next.
#[derive(Default)]
pub struct Given {
    /// Every column's correlation with each given column and then each own one, once those are made orthonormal.
    whitened: Vec<f64>,
    /// Every column's variance that the given columns leave, and how much of that the own ones explain.
    residuals: Vec<f64>,
    explained: Vec<f64>,
    pub n_columns: usize,
    wilks: Wilks,
}

impl Shortlist {
    pub fn new(data: &Correlations, variable: usize) -> Shortlist {
        let columns = data.ranges[variable].clone().map(|column| column as u32).collect();
        Shortlist { columns, width: data.width(variable), places: Vec::new() }
    }

    pub fn push(&mut self, data: &Correlations, other: usize) {
        let start = self.columns.len();
        self.columns.extend(data.ranges[other].clone().map(|column| column as u32));
        self.places.push(start..self.columns.len());
    }

    /// The others are counted in the order in which they were pushed.
    pub fn give(&self, data: &Correlations, others: &[usize], given: &mut Given) {
        let (Given { whitened, residuals, explained, n_columns, .. }, size) = (given, self.columns.len());
        *n_columns = others.iter().map(|&other| self.places[other].len()).sum();
        whitened.clear();
        for (sums, start) in [(&mut *residuals, 1.0 + RIDGE), (&mut *explained, 0.0)] {
            sums.clear();
            sums.resize(size, start);
        }
        let places = others.iter().flat_map(|&other| self.places[other].clone()).chain(0..self.width);
        for (index, place) in places.enumerate() {
            data.gather(self.columns[place] as usize, &self.columns, whitened);
            let (done, row) = whitened.split_at_mut(index * size);
            for earlier in done.chunks_exact(size) {
                let weight = earlier[place];
                row.iter_mut().zip(earlier).for_each(|(value, earlier)| *value -= weight * earlier);
            }
            let scale = 1.0 / at_least(row[place], RIDGE).sqrt();
            let (sums, sign) = if index < *n_columns { (&mut *residuals, -1.0) } else { (&mut *explained, 1.0) };
            for (value, sum) in row.iter_mut().zip(sums) {
                *value *= scale;
                *sum += sign * *value * *value;
            }
        }
    }

    /// Wilks' lambda with one of the others that is not given.
    #[inline(always)]
    pub fn unexplained(&self, data: &Correlations, other: usize, given: &mut Given) -> f64 {
        let places = self.places[other].clone();
        if places.len() == 1 {
            return at_least(
                1.0 - given.explained[places.start] / at_least(given.residuals[places.start], RIDGE),
                1e-9,
            );
        }
        let rows = given.whitened.chunks_exact(self.columns.len()).map(|row| &row[places.clone()]);
        let first = self.columns[places.start] as usize;
        given.wilks.of(data, first..first + places.len(), rows, given.n_columns)
    }
}
