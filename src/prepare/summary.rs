//! What decides a variable's fate, and what its row in the table of variables shows.

use crate::data::{MISSING_CODE, Order};

pub const BARS: usize = 14;
/// The height of the tallest bar, which makes each height one digit.
const TALLEST: usize = 9;

#[derive(Debug, Clone, Default)]
pub struct Summary {
    pub n_missing: usize,
    /// Judged before a gene's logarithm is taken.
    pub is_hardly_expressed: bool,
    /// Zero for numbers.
    pub n_levels: usize,
    pub is_constant: bool,
    /// For categories, the chance that two samples differ.
    pub variance: f64,
    /// A histogram, or the share of each of the first levels.
    pub bars: [u8; BARS],
}

impl Summary {
    pub fn varies(values: &[f64]) -> bool {
        let mut present = values.iter().filter(|value| !value.is_nan());
        present.next().is_some_and(|first| present.any(|value| value != first))
    }

    pub fn of_numbers(values: &[f64]) -> Summary {
        let present = || values.iter().copied().filter(|value| !value.is_nan());
        let (mut count, mut sum, mut low, mut high) = (0, 0.0, f64::INFINITY, f64::NEG_INFINITY);
        for value in present() {
            (count, sum) = (count + 1, sum + value);
            low = if value < low { value } else { low };
            high = if value > high { value } else { high };
        }
        let (mean, per_unit) = (sum / count as f64, BARS as f64 / (high - low));
        let (mut squares, mut counts) = (0.0, [0; BARS]);
        for value in present() {
            squares += (value - mean) * (value - mean);
            counts[(((value - low) * per_unit) as usize).min(BARS - 1)] += 1;
        }
        let variance = squares / count.max(1) as f64;
        Summary {
            n_missing: values.len() - count,
            is_constant: high <= low || variance == 0.0,
            variance,
            bars: heights(&counts),
            ..Summary::default()
        }
    }

    pub fn of_codes(codes: &[u16], n_levels: usize) -> Summary {
        let counts = level_counts(codes, n_levels);
        let total: usize = counts.iter().sum();
        Summary {
            n_missing: codes.len() - total,
            is_hardly_expressed: false,
            n_levels,
            is_constant: counts.iter().filter(|&&count| count > 0).count() < 2,
            variance: 1.0 - counts.iter().map(|&count| (count as f64 / total as f64).powi(2)).sum::<f64>(),
            bars: heights(&counts),
        }
    }
}

pub fn level_counts(codes: &[u16], n_levels: usize) -> Vec<usize> {
    let mut counts = vec![0; n_levels];
    codes.iter().filter(|&&code| code != MISSING_CODE).for_each(|&code| counts[usize::from(code)] += 1);
    counts
}

fn heights(counts: &[usize]) -> [u8; BARS] {
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    std::array::from_fn(|bar| counts.get(bar).map_or(0, |count| (count * TALLEST).div_ceil(most) as u8))
}

/// The positions of the scores from the highest down, with ties in their given order.
pub fn descending(scores: impl Iterator<Item = f64>) -> Vec<usize> {
    let scores: Vec<f64> = scores.collect();
    let mut positions: Vec<usize> = (0..scores.len()).collect();
    positions.order_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    positions
}
