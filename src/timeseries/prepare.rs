//! From the series as read to those that a method learns from.

use ndarray::{Array2, ArrayView1};

use crate::data::Order;
use crate::data::series::{Series, TimeSeries, natural_order};
use crate::numeric::standardise::standardise;
use crate::{Result, refuse};

/// The genes that were left out, by reason.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LeftOut {
    pub mostly_missing: Vec<String>,
    pub constant: Vec<String>,
    pub n_least_variable: usize,
    /// Series with a single time point.
    pub n_short_series: usize,
}

/// Keeps the series that have a transition, and up to `most_genes` genes that vary, in order of name. Regulators
/// that the user named are kept first, then the genes that vary most in proportion to their level.
pub fn select(data: &TimeSeries, is_log: bool, most_genes: usize, named: &[bool]) -> Result<(TimeSeries, LeftOut)> {
    let long: Vec<Series> = data.series.iter().filter(|series| series.points.len() > 1).cloned().collect();
    if long.is_empty() {
        refuse!(
            "Every series has a single time point, so nothing is seen to change. A network needs at least two time \
             points in a series. If the times are in the sample names, the rest of the name must be the same \
             throughout a series, as in 0h_rep1 and 2h_rep1."
        );
    }
    let mut left_out = LeftOut { n_short_series: data.series.len() - long.len(), ..LeftOut::default() };
    let data = data.select_series(&long);
    // The typical level matters only to the choice among too many genes.
    let floor = if is_log || data.n_genes() <= most_genes { 1.0 } else { typical_level(&data) };
    let mut kept = Vec::new();
    for (gene, values) in data.values.rows().into_iter().enumerate() {
        let seen: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
        if seen.len() * 2 < values.len() {
            left_out.mostly_missing.push(data.genes[gene].clone());
        } else if seen.iter().all(|&value| value == seen[0]) {
            left_out.constant.push(data.genes[gene].clone());
        } else {
            let seen = ArrayView1::from(&seen);
            let level = if is_log { 1.0 } else { seen.mean().unwrap_or(0.0).abs() + floor };
            kept.push((gene, seen.std(0.0) / level));
        }
    }
    if kept.len() < 2 {
        refuse!(
            "A network needs at least two genes that change over time, and these series have {}. Genes that are \
             constant or more than half missing are left out.",
            kept.len()
        );
    }
    let by_name = |a: usize, b: usize| natural_order(&data.genes[a], &data.genes[b]);
    kept.order_by(|a, b| named[b.0].cmp(&named[a.0]).then(b.1.total_cmp(&a.1)).then_with(|| by_name(a.0, b.0)));
    left_out.n_least_variable = kept.len().saturating_sub(most_genes);
    let mut genes: Vec<usize> = kept.iter().take(most_genes).map(|gene| gene.0).collect();
    genes.order_by(|&a, &b| by_name(a, b));
    Ok((data.select_genes(&genes), left_out))
}

/// The median of the values above zero. Added to a gene's mean, it keeps barely expressed genes from seeming variable.
fn typical_level(data: &TimeSeries) -> f64 {
    let mut values: Vec<f64> = data.values.iter().copied().filter(|&value| value > 0.0).collect();
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(1.0)
}

/// The values with each gap bridged by a straight line in time. A gap at the end of a series repeats the nearest
/// value, and a series with no value at all takes the gene's mean.
pub fn filled(data: &TimeSeries) -> Array2<f64> {
    let mut filled = data.values.as_standard_layout().into_owned();
    for mut values in filled.rows_mut().into_iter().filter(|values| values.iter().any(|value| value.is_nan())) {
        let seen: Vec<usize> = (0..values.len()).filter(|&point| !values[point].is_nan()).collect();
        let mean = seen.iter().map(|&point| values[point]).sum::<f64>() / seen.len().max(1) as f64;
        for series in &data.series {
            for point in series.points.clone() {
                let Err(next) = seen.binary_search(&point) else { continue };
                let within = |at: usize| seen.get(at).copied().filter(|near| series.points.contains(near));
                values[point] = match (next.checked_sub(1).and_then(within), within(next)) {
                    (Some(a), Some(b)) => {
                        let share = (data.times[point] - data.times[a]) / (data.times[b] - data.times[a]);
                        values[a] + share * (values[b] - values[a])
                    }
                    (Some(near), None) | (None, Some(near)) => values[near],
                    (None, None) => mean,
                };
            }
        }
    }
    filled
}

/// Standardises each gene of what [`filled`] gives, and returns their standard deviations.
pub fn standardise_genes(values: &mut Array2<f64>) -> Vec<f64> {
    let genes = values.rows_mut().into_iter();
    genes.map(|gene| standardise(gene.into_slice().expect("a gene's values are contiguous")).spread).collect()
}

/// The least and the greatest value.
pub fn extent(values: ArrayView1<f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &value| (low.min(value), high.max(value)))
}
