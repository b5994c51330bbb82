//! Anderson acceleration of a fixed-point iteration (Walker and Ni, 2011).

use std::collections::VecDeque;

use ndarray::Array2;

use super::cholesky::Cholesky;
use super::vector::{add_scaled, dot};

const MEMORY: usize = 8;
/// Keeps nearly parallel steps from amplifying single-precision noise.
const RIDGE: f64 = 1e-5;

#[derive(Default)]
struct Step {
    output: Vec<f32>,
    residual: Vec<f32>,
}

#[derive(Default)]
pub struct Anderson {
    last: Option<Step>,
    /// The differences of successive steps, oldest first.
    changes: VecDeque<Step>,
    /// The lower triangle of the dot products of the changes' residuals.
    overlaps: VecDeque<VecDeque<f64>>,
    spare: Vec<Step>,
}

impl Anderson {
    pub fn forget(&mut self) {
        self.spare.extend(self.changes.drain(..).chain(self.last.take()));
        self.overlaps.clear();
    }

    /// The latest output as it was before extrapolation, if it was extrapolated.
    pub fn plain_output(&self) -> Option<&[f32]> {
        self.last.as_ref().filter(|_| !self.changes.is_empty()).map(|step| step.output.as_slice())
    }

    /// Records that the map took `input` to the start of `output`, and replaces `output` by a better guess at the
    /// fixed point. What follows in `output` must be linear in what comes before, and is extrapolated with it.
    pub fn extrapolate(&mut self, input: &[f32], output: &mut [f32]) {
        let mut step = self.spare.pop().unwrap_or_default();
        output.as_ref().clone_into(&mut step.output);
        step.residual.clear();
        step.residual.extend(output.iter().zip(input).map(|(output, input)| output - input));
        if let Some(earlier) = self.last.take() {
            self.remember_change(earlier, &step);
        }
        let size = self.changes.len();
        let overlaps = Array2::from_shape_fn((size, size), |(i, j)| match self.overlaps[i].get(j) {
            Some(overlap) if i == j => overlap * (1.0 + RIDGE),
            overlap => overlap.copied().unwrap_or(0.0),
        });
        if let Some(factor) = Cholesky::new(overlaps.view()) {
            let mut weights: Vec<f64> = self.changes.iter().map(|c| dot(&c.residual, &step.residual).into()).collect();
            factor.solve(&mut weights);
            for (change, weight) in self.changes.iter().zip(weights) {
                add_scaled(output, &change.output, -weight as f32);
            }
        }
        self.last = Some(step);
    }

    /// Stores `earlier - later` in the buffers of `earlier`.
    fn remember_change(&mut self, mut earlier: Step, later: &Step) {
        add_scaled(&mut earlier.output, &later.output, -1.0);
        add_scaled(&mut earlier.residual, &later.residual, -1.0);
        if self.changes.len() == MEMORY {
            self.spare.extend(self.changes.pop_front());
            self.overlaps.pop_front();
            for row in &mut self.overlaps {
                row.pop_front();
            }
        }
        let changes = self.changes.iter().chain([&earlier]);
        self.overlaps.push_back(changes.map(|change| dot(&change.residual, &earlier.residual).into()).collect());
        self.changes.push_back(earlier);
    }
}
