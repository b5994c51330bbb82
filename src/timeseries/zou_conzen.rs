//! Potential regulators by the order of first changes (Zou and Conzen, 2005).
//!
//! A gene first changes when it is 1.2 times its mean over the series or more, or 0.7 times or less. It may regulate
//! another if it changes no later in most of the series in which both change.

use ndarray::Array2;

use super::prepare::{extent, filled};
use super::{Candidates, ScoredArc};
use crate::Result;
use crate::control::{Control, Spread};
use crate::data::series::TimeSeries;

const UP: f64 = 1.2;
const DOWN: f64 = 0.7;

pub struct FirstChanges<'a> {
    data: &'a TimeSeries,
    values: Array2<f64>,
    /// Genes by series: the step at which the gene first changes.
    steps: Array2<Option<u32>>,
}

impl<'a> FirstChanges<'a> {
    pub fn new(data: &'a TimeSeries, is_log: bool) -> Self {
        let values = filled(data);
        let steps = Array2::from_shape_fn((data.n_genes(), data.series.len()), |(gene, series)| {
            let course = values.slice(ndarray::s![gene, data.series[series].points.clone()]);
            let top = extent(course).1;
            let levels = course.mapv(|value| if is_log { libm::exp2(value - top) } else { value });
            let mean = levels.mean().filter(|&mean| mean > 0.0)?;
            levels.iter().position(|&level| level >= UP * mean || level <= DOWN * mean).map(|step| step as u32)
        });
        FirstChanges { data, values, steps }
    }

    /// The median gap in steps, over the series in which `source` changes no later, if it may regulate `target`.
    pub fn lag(&self, source: usize, target: usize) -> Option<usize> {
        self.precedes(source, target).then(|| {
            let mut gaps: Vec<usize> = self.gaps(source, target).flatten().map(|gap| gap as usize).collect();
            gaps.sort_unstable();
            gaps[(gaps.len() - 1) / 2]
        })
    }

    /// For each series in which both change; `None` where the target changes first.
    fn gaps(&self, source: usize, target: usize) -> impl Iterator<Item = Option<u32>> {
        let both = self.steps.row(source).into_iter().zip(self.steps.row(target));
        both.filter_map(|(source, target)| Some((*target)?.checked_sub((*source)?)))
    }

    fn precedes(&self, source: usize, target: usize) -> bool {
        self.gaps(source, target).map(|gap| if gap.is_some() { 1 } else { -1 }).sum::<i32>() > 0
    }

    pub fn filter(&self, control: &Control) -> Result<Array2<bool>> {
        let n_genes = self.data.n_genes();
        let mut pairs = Array2::from_elem((n_genes, n_genes), false);
        for (source, mut row) in pairs.rows_mut().into_iter().enumerate() {
            control.check()?;
            row.indexed_iter_mut().for_each(|(target, allowed)| *allowed = self.precedes(source, target));
        }
        Ok(pairs)
    }

    /// Every potential regulation, weighted by the two genes' correlation at its lag.
    pub fn arcs(&self, candidates: &Candidates, control: &Control) -> Result<Vec<ScoredArc>> {
        let n_genes = self.data.n_genes() as u64;
        control.require_memory(
            n_genes * n_genes * 2 * size_of::<ScoredArc>() as u64,
            "Listing every potential regulator",
        )?;
        let stage = control.stage("Comparing first changes", self.data.n_genes());
        let arcs_into = |target| {
            stage.advance(1)?;
            let arc = |source| {
                let weight = self.correlation(source, target, self.lag(source, target)?);
                Some(ScoredArc { source, target, weight, confidence: weight.abs(), chosen: true, prior_backed: false })
            };
            Ok(candidates.regulators_of(target).filter_map(arc).collect::<Vec<_>>())
        };
        Ok(Spread::AllThreads.try_map(0..self.data.n_genes(), arcs_into)?.concat())
    }

    fn correlation(&self, source: usize, target: usize, lag: usize) -> f64 {
        let (from, to) = (self.values.row(source), self.values.row(target));
        let [mut n, mut x, mut y, mut xx, mut yy, mut xy] = [0.0; 6];
        for series in &self.data.series {
            for point in series.points.start + lag..series.points.end {
                // Measured from a typical value, so that a large offset cannot swamp the sums.
                let (a, b) = (from[point - lag] - from[0], to[point] - to[0]);
                [n, x, y, xx, yy, xy] = [n + 1.0, x + a, y + b, xx + a * a, yy + b * b, xy + a * b];
            }
        }
        let spread = (n * xx - x * x) * (n * yy - y * y);
        if spread > 0.0 { ((n * xy - x * y) / spread.sqrt()).clamp(-1.0, 1.0) } else { 0.0 }
    }
}
