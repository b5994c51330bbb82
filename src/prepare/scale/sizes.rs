//! Size factors: how much of each sample was measured, in a way that a few abundant genes cannot move.
//!
//! With many genes, a factor is the median of ratios (Anders and Huber 2010). With few, or with sparse counts, it is
//! a [`Panel`]'s weighted mean.

use super::detection::fill_with_expected;
use super::panel::{Model, Panel};
use super::{Matrix, Scale};
use crate::data::Order;
use crate::prepare::moments::{mean, median, present};
use crate::prepare::summary::descending;

/// From this many genes with a value in every sample, a median holds next to nothing of any one.
const MANY_GENES: usize = 200;
/// Ratios are held for this many samples at a time.
const BLOCK: usize = 64;
/// More intensities than this would add nothing to a mean.
const MOST_HELD: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Estimator {
    MedianOfRatios,
    WeightedMean,
    Totals,
}

/// Each sample's log2 size factor, which is NaN if it has no value. `None` if the genes are too few to tell.
pub fn levels(matrix: Matrix, scale: Scale) -> Option<(Vec<f64>, Estimator)> {
    let is_detected = |value: f64| if scale == Scale::Log { !value.is_nan() } else { value > 0.0 };
    let mut is_measured = vec![false; matrix.n_samples];
    let tally = |values: Vec<f64>| {
        is_measured.iter_mut().zip(&values).for_each(|(is, &value)| *is |= is_detected(value));
        (values.iter().filter(|&&value| is_detected(value)).count(), mean(present(&values)))
    };
    let (n_detected, means): (Vec<usize>, Vec<f64>) = matrix.genes().map(tally).unzip();
    let samples: Vec<usize> = (0..matrix.n_samples).filter(|&sample| is_measured[sample]).collect();
    // The most abundant come first, so that the order of the file's genes changes nothing.
    let by_abundance = descending(means.into_iter());
    let detected_in = |fewest: usize| -> Vec<usize> {
        by_abundance.iter().copied().filter(|&gene| n_detected[gene] >= fewest.max(1)).collect()
    };
    let (complete, common) = (detected_in(samples.len()), detected_in(samples.len().div_ceil(2)));
    let logs = |gene: usize, samples: &[usize]| {
        let log = |value: f64| if scale == Scale::Log { value } else { libm::log2(value) };
        let values = (matrix.values)(gene, samples).into_iter();
        values.map(|value| if is_detected(value) { log(value) } else { f64::NAN }).collect::<Vec<f64>>()
    };
    let (found, estimator) = if complete.len() >= MANY_GENES {
        (median_of_ratios(&complete, &samples, &logs), Estimator::MedianOfRatios)
    } else if scale == Scale::Counts {
        let mut genes = detected_in(1);
        genes.order_by_key(|&gene| n_detected[gene] * 2 < samples.len());
        let values = &|at: usize| (matrix.values)(genes[at], &samples);
        let panel = Panel {
            model: Model::Counts,
            n_genes: genes.len(),
            n_common: common.len(),
            n_samples: samples.len(),
            values,
        };
        (panel.levels()?, Estimator::WeightedMean)
    } else {
        let mut genes: Vec<Vec<f64>> = common.iter().take(MOST_HELD).map(|&gene| logs(gene, &samples)).collect();
        if matrix.gaps_are_low {
            fill_with_expected(&mut genes);
        }
        let values = &|at: usize| genes[at].clone();
        let panel =
            Panel { model: Model::Logs, n_genes: genes.len(), n_common: genes.len(), n_samples: samples.len(), values };
        (panel.levels()?, Estimator::WeightedMean)
    };
    let mut levels = vec![f64::NAN; matrix.n_samples];
    samples.iter().zip(found).for_each(|(&sample, level)| levels[sample] = level);
    Some((levels, estimator))
}

fn median_of_ratios(genes: &[usize], samples: &[usize], logs: &dyn Fn(usize, &[usize]) -> Vec<f64>) -> Vec<f64> {
    let centres: Vec<f64> = genes.iter().map(|&gene| mean(logs(gene, samples).into_iter())).collect();
    let mut levels = Vec::new();
    for block in samples.chunks(BLOCK) {
        let values: Vec<Vec<f64>> = genes.iter().map(|&gene| logs(gene, block)).collect();
        let ratios = |at: usize| values.iter().zip(&centres).map(move |(gene, centre)| gene[at] - centre);
        levels.extend((0..block.len()).map(|at| median(ratios(at))));
    }
    levels
}

/// The sum of each sample's counts.
pub fn totals(matrix: Matrix) -> Vec<f64> {
    let mut totals = vec![0.0; matrix.n_samples];
    for counts in matrix.genes() {
        totals.iter_mut().zip(counts).filter(|(_, count)| !count.is_nan()).for_each(|(total, count)| *total += count);
    }
    totals
}
