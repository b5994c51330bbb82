//! One variable's association with every other at once, in single precision.

use super::correlations::{RIDGE, Store};
use super::wilks::Wilks;
use super::{Correlations, Neighbourhood, Scratch};
use crate::numeric::at_least;
use crate::numeric::best::Best;
use crate::numeric::packed::Packed;
use crate::numeric::vector::{PickedRows, add_scaled, combine};

/// Without stored correlations, one variable in this many is tested exactly, the most promising first. So are a few
/// others, which scale the rest.
const REFINED_ONE_IN: usize = 100;
const FEWEST_REFINED: usize = 24;
const SAMPLED: usize = 8;

/// Buffers that are kept from one variable to the next.
#[derive(Default)]
pub struct Screen {
    /// Every column's correlation with each of the neighbourhood's, once those are made orthonormal.
    whitened: Vec<f32>,
    indices: Vec<u32>,
    weights: Vec<f32>,
    residuals: Vec<f32>,
    explained: Vec<f32>,
    shares: Vec<f32>,
    scratch: Scratch,
    wilks: Wilks,
}

impl Screen {
    /// Screening this many variables in one call lets them share the passes over memory.
    pub const GROUP: usize = 32;

    /// Gives `visit` each neighbourhood's index and, for each variable outside it, one minus Wilks' lambda. The values
    /// of the other variables mean nothing.
    pub fn each(
        &mut self,
        data: &Correlations,
        neighbourhoods: &[&Neighbourhood],
        mut visit: impl FnMut(usize, &[f32]),
    ) {
        match &data.store {
            Store::Matrix(matrix) => {
                for (index, neighbourhood) in neighbourhoods.iter().enumerate() {
                    self.shares_from_matrix(data, matrix, neighbourhood);
                    visit(index, &self.shares);
                }
            }
            Store::Samples(packed) => {
                self.correlate_residuals(packed, neighbourhoods, data.stride);
                let mut first = 0;
                for (index, neighbourhood) in neighbourhoods.iter().enumerate() {
                    self.shares_from_residuals(data, neighbourhood, first);
                    first += neighbourhood.width;
                    visit(index, &self.shares);
                }
            }
        }
    }

    /// Leaves in `whitened` a row for each own column of each neighbourhood: its residual's correlation with every column.
    fn correlate_residuals(&mut self, packed: &Packed, neighbourhoods: &[&Neighbourhood], stride: usize) {
        let (mut residuals, mut residual) = (packed.like(), Vec::new());
        for neighbourhood in neighbourhoods {
            for own in 0..neighbourhood.width {
                residual.clear();
                packed.add_to(&mut residual, neighbourhood.columns[own] as usize, 1.0);
                neighbourhood
                    .coefficients(own)
                    .for_each(|(column, slope)| packed.add_to(&mut residual, column, -slope));
                residuals.push(&residual);
            }
        }
        self.whitened.resize(residuals.count() * stride, 0.0);
        residuals.cosines_into(0, packed, packed.count(), &mut self.whitened, stride);
    }

    /// A residual's correlation with a column falls short of their partial correlation, by as much of the column as the
    /// neighbours explain. That is made up on average, and exactly for the best.
    fn shares_from_residuals(&mut self, data: &Correlations, neighbourhood: &Neighbourhood, first: usize) {
        let Screen { whitened, explained, shares, scratch, .. } = self;
        explained.clear();
        explained.resize(data.stride, 0.0);
        for row in whitened.chunks(data.stride).skip(first).take(neighbourhood.width) {
            explained.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * value);
        }
        let own = neighbourhood.columns.first().map_or(0, |&column| column as usize);
        let is_outside = |other: usize| {
            !data.ranges[other].is_empty()
                && !data.ranges[other].contains(&own)
                && !neighbourhood.members().contains(&other)
        };
        let rank = data.ranks.get(data.ranges.partition_point(|columns| columns.end <= own)).unwrap_or(&0);
        let sampled = (1..=SAMPLED).map(|step| data.by_name[(rank + step * 997) % data.n_variables()]);
        let sampled = sampled.filter(|&other| is_outside(other));
        let left: Vec<f64> =
            sampled.map(|other| neighbourhood.association(data, other, scratch).variances[1]).collect();
        let scale = (left.len() as f64 / left.iter().sum::<f64>()).max(1.0) as f32;
        shares.clear();
        shares.extend(data.ranges.iter().map(|columns| scale * explained[columns.clone()].iter().sum::<f32>()));
        let mut best = Best::new(FEWEST_REFINED.max(data.n_variables() / REFINED_ONE_IN), 0.0);
        shares.iter().enumerate().for_each(|(other, &share)| best.offer(share, other));
        for other in best.items().filter(|&other| is_outside(other)) {
            shares[other] = 1.0 - neighbourhood.association(data, other, scratch).unexplained as f32;
        }
    }

    fn shares_from_matrix(&mut self, data: &Correlations, matrix: &[f32], neighbourhood: &Neighbourhood) {
        let (own, given) = neighbourhood.columns.split_at(neighbourhood.width);
        let stride = data.stride;
        self.whitened.resize(self.whitened.len().max(neighbourhood.columns.len() * stride), 0.0);
        self.indices.extend(self.indices.len() as u32..neighbourhood.columns.len() as u32);
        for (sums, start) in [(&mut self.residuals, 1.0 + RIDGE as f32), (&mut self.explained, 0.0)] {
            sums.clear();
            sums.resize(stride, start);
        }
        for (index, &column) in given.iter().chain(own).enumerate() {
            let (done, rest) = self.whitened.split_at_mut(index * stride);
            let (row, column) = (&mut rest[..stride], column as usize);
            self.weights.clear();
            self.weights.extend(done.chunks(stride).map(|earlier| -earlier[column]));
            let variance = data.at(column, column) - self.weights.iter().map(|weight| weight * weight).sum::<f32>();
            let scale = 1.0 / variance.max(RIDGE as f32).sqrt();
            self.weights.iter_mut().for_each(|weight| *weight *= scale);
            combine(row, PickedRows { values: done, stride, picked: &self.indices[..index] }, &self.weights, 0.0);
            add_scaled(row, &matrix[column * stride..][..stride], scale);
            let (sums, sign) =
                if index < given.len() { (&mut self.residuals, -1.0) } else { (&mut self.explained, 1.0) };
            sums.iter_mut().zip(&*row).for_each(|(sum, value)| *sum += sign * value * value);
        }
        self.shares.clear();
        self.shares.extend(data.ranges.iter().map(|columns| match columns.len() {
            1 => {
                let explained = self.explained[columns.start];
                explained / at_least(self.residuals[columns.start], at_least(explained, RIDGE as f32))
            }
            _ => {
                let rows = self.whitened.chunks_exact(stride).take(neighbourhood.columns.len());
                1.0 - self.wilks.of(data, columns.clone(), rows.map(|row| &row[columns.clone()]), given.len()) as f32
            }
        }));
    }
}
