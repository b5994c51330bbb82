//! The optimality conditions over all pairs, which choose the working set and decide when to stop.

use wide::f32x4;

use super::categorical::{Predictor, RowPass};
use super::design::Design;
use super::neighbours::{Neighbours, scatter};
use super::penalty::Penalty;
use super::point::{Block, Point, norm};
use crate::control::Spread;
use crate::numeric::vector::{LANES, Rows, combine, load};

/// A pair without an edge is remembered once its gradient reaches this share of its threshold.
const NEAR: f32 = 0.8;
/// Nodes per task.
const GROUP: usize = 64;
/// The most pairs remembered per task, which bounds memory on a cold start.
const MAX_NEAR: usize = GROUP * 128;
/// Gram columns taken at once, so that the rows' parts stay in cache from one node to the next.
const TILE_BYTES: usize = 1 << 19;

/// A pair without an edge that has nearly reached its threshold, or passed it.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub block: Block,
    pub gradient_norm: f32,
}

pub struct Survey {
    /// The largest violation of any condition.
    pub residual: f32,
    pub candidates: Vec<Candidate>,
}

/// Row `i`, column `j` is the derivative of `i`'s conditional loss by the weight of `j`.
#[derive(Default)]
pub struct Gradients(Vec<f32>);

impl Gradients {
    pub fn survey(&mut self, design: &Design, penalty: &Penalty, point: &Point, spread: Spread) -> Survey {
        let mut residual = self.fill(design, point, spread);
        // Edges and pairs with a factor are judged one by one, and taken out of the matrix, which leaves the rest
        // to be scanned against one threshold per type.
        let mut gradient = Vec::new();
        for block in &point.blocks {
            self.take(design, block, &mut gradient);
            let values = &point.values[block.range(design)];
            let pull = block.threshold(design, penalty.lambda) / norm(values);
            gradient.iter_mut().zip(values).for_each(|(gradient, value)| *gradient += pull * value);
            residual = worse(residual, norm(&gradient));
        }
        let mut candidates = Vec::new();
        for block in penalty.factors.keys().filter_map(|&pair| design.block_of(pair, penalty)) {
            self.take(design, &block, &mut gradient);
            let gradient_norm = norm(&gradient);
            if gradient_norm > NEAR * block.threshold(design, penalty.lambda) {
                candidates.push(Candidate { block, gradient_norm });
            }
        }
        candidates.sort_unstable_by_key(|candidate| (candidate.block.a, candidate.block.b));
        let spread = spread.if_worthwhile(self.0.len());
        let groups = (0..design.nodes.len()).step_by(GROUP);
        candidates.extend(spread.map(groups, |first| self.scan(design, penalty.lambda, first)).into_iter().flatten());
        let violations = candidates.iter().map(|candidate| candidate.violation(design, penalty.lambda));
        Survey { residual: violations.fold(residual, worse), candidates }
    }

    /// Returns the largest derivative by an intercept.
    fn fill(&mut self, design: &Design, point: &Point, spread: Spread) -> f32 {
        let stride = design.gram_stride;
        self.0.resize(stride * stride, 0.0);
        let neighbours = Neighbours::new(design, &point.blocks);
        let mut weights = vec![0.0; neighbours.local_len()];
        scatter(&mut weights, &neighbours.places(design, &point.blocks), &point.values);

        let (continuous, mut rest) = self.0.split_at_mut(design.n_continuous * stride);
        let groups = continuous.chunks_mut(4 * GROUP * stride).enumerate();
        spread.if_worthwhile(weights.len() * stride).each(groups, |(group, rows)| {
            fill_continuous(design, &neighbours, &weights, group * 4 * GROUP, rows);
        });

        let targets: Vec<u32> = (0..stride).map(|column| column.min(design.n_columns - 1) as u32).collect();
        let operations = (design.n_columns - design.n_continuous) * stride * design.n_samples.min(64);
        let categorical = design.nodes.iter().enumerate().skip(design.n_continuous).map(|(index, node)| {
            (index, node, rest.split_off_mut(..node.width * stride).expect("each column has a row"))
        });
        let residuals = spread.if_worthwhile(operations).map(categorical, |(index, node, rows)| {
            let predictor = Predictor {
                node,
                columns: neighbours.columns(index),
                weights: &weights[neighbours.local(index)],
                intercepts: &point.intercepts[node.columns()],
            };
            let mut pass = RowPass::default();
            pass.run(design, &predictor, &targets, rows);
            norm(&pass.intercept_gradients)
        });
        residuals.into_iter().fold(0.0, worse)
    }

    /// Moves a block's gradient, the sum of its two ends', into `gradient`.
    fn take(&mut self, design: &Design, block: &Block, gradient: &mut Vec<f32>) {
        let stride = design.gram_stride;
        gradient.clear();
        for i in design.nodes[block.a as usize].columns() {
            for j in design.nodes[block.b as usize].columns() {
                gradient
                    .push(std::mem::take(&mut self.0[i * stride + j]) + std::mem::take(&mut self.0[j * stride + i]));
            }
        }
    }

    /// The candidates whose earlier node is in the group that starts at `first`.
    fn scan(&self, design: &Design, lambda: [f64; 3], first: usize) -> Vec<Candidate> {
        let (stride, nodes) = (design.gram_stride, &design.nodes);
        let end = (first + GROUP).min(nodes.len());
        let mut found = Vec::new();
        let mut consider = |a: usize, b: usize, gradient_norm: f32| {
            let block = Block { a: a as u32, b: b as u32, start: 0, weight: nodes[a].weight * nodes[b].weight };
            if gradient_norm > NEAR * block.threshold(design, lambda) {
                found.push(Candidate { block, gradient_norm });
            }
        };

        let near = f32x4::splat(NEAR * lambda[0] as f32);
        for j in (first..design.n_continuous).step_by(LANES) {
            for i in (first..end.min(j + 1)).step_by(LANES) {
                let tile = |row: usize, column: usize| [0, 1, 2, 3].map(|k| load(&self.0, (row + k) * stride + column));
                let (upper, lower) = (tile(i, j), f32x4::transpose(tile(j, i)));
                let sizes = [0, 1, 2, 3].map(|k| (upper[k] + lower[k]).abs());
                let mut hits =
                    (0..LANES).fold(0, |hits, k| hits | (sizes[k].simd_gt(near).to_bitmask() << (LANES * k)));
                while hits != 0 {
                    let hit = hits.trailing_zeros() as usize;
                    hits &= hits - 1;
                    let (a, b) = (i + hit / LANES, j + hit % LANES);
                    if a < b && b < design.n_continuous {
                        consider(a, b, sizes[hit / LANES].as_array()[hit % LANES]);
                    }
                }
            }
        }
        for b in first.max(design.n_continuous)..nodes.len() {
            for a in first..end.min(b) {
                let mut squares = 0.0;
                for i in nodes[a].columns() {
                    for j in nodes[b].columns() {
                        let gradient = self.0[i * stride + j] + self.0[j * stride + i];
                        squares += gradient * gradient;
                    }
                }
                consider(a, b, squares.sqrt());
            }
        }
        keep_worst(&mut found, MAX_NEAR, design, lambda);
        found.shrink_to(MAX_NEAR);
        found
    }
}

/// A continuous node's gradients are `S t / d - S[node]`, for its weights `t`.
fn fill_continuous(design: &Design, neighbours: &Neighbours, weights: &[f32], first: usize, rows: &mut [f32]) {
    let stride = design.gram_stride;
    let tile = (TILE_BYTES / 4 / stride).max(1).next_multiple_of(32);
    for start in (0..stride).step_by(tile) {
        for (node, row) in (first..).zip(rows.chunks_mut(stride)) {
            let gram = Rows { values: &design.gram[start..], stride, picked: neighbours.columns(node) };
            combine(&mut row[start..stride.min(start + tile)], gram, &weights[neighbours.local(node)], 0.0);
        }
    }
    for (node, row) in (first..).zip(rows.chunks_mut(stride)) {
        let terms = neighbours.columns(node).iter().zip(&weights[neighbours.local(node)]);
        let variance = 1.0 / design.precision(node, terms.map(|(&column, weight)| weight * row[column as usize]).sum());
        row.iter_mut().zip(design.gram_row(node)).for_each(|(value, gram)| *value = *value * variance - gram);
    }
}

impl Candidate {
    pub fn violation(&self, design: &Design, lambda: [f64; 3]) -> f32 {
        self.gradient_norm - self.block.threshold(design, lambda)
    }
}

/// Keeps the `count` candidates that violate their conditions most.
pub fn keep_worst(candidates: &mut Vec<Candidate>, count: usize, design: &Design, lambda: [f64; 3]) {
    if candidates.len() <= count {
        return;
    }
    // Filtering by value keeps the order, which the platform's selection algorithm would otherwise decide.
    let mut violations: Vec<f32> = candidates.iter().map(|candidate| candidate.violation(design, lambda)).collect();
    let cut = *violations.select_nth_unstable_by(count - 1, |a, b| b.total_cmp(a)).1;
    candidates.retain(|candidate| candidate.violation(design, lambda) >= cut);
}

/// The larger violation, where NaN is the worst of all.
#[inline]
pub fn worse(a: f32, b: f32) -> f32 {
    if b > a || b.is_nan() { b } else { a }
}
