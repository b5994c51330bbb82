//! The series in the form that the model reads.

use std::ops::Range;

use ndarray::Array2;

use crate::data::series::{Series, TimeSeries};
use crate::timeseries::prepare::{extent, filled, standardise_genes};

/// The share of an undeclared disturbance that lasts over a typical step.
const DISTURBANCE_MEMORY: f64 = 0.9;
/// Steps are taken to be within this factor of the typical one, which keeps the arithmetic finite.
const STEP_RANGE: f64 = 1e3;
/// A gene's levels are stretched to span at least this, so that a large offset cannot hide its changes.
const LEAST_SPAN: f64 = 0.4;
/// Log values are squeezed to span at most this many doublings, so that one peak cannot hide the rest.
const MOST_DOUBLINGS: f64 = 8.0;

pub struct Transition {
    /// The time point that it starts from.
    pub from: usize,
    /// Whether it starts a series.
    pub is_first: bool,
    /// Its length, in median steps.
    pub step: f64,
    /// How much of the series' disturbance acts on it, and how much lasts until the next.
    pub exposure: f64,
    pub lasting: f64,
}

pub struct Course {
    pub transitions: Vec<Transition>,
    /// Each series' stretch of the transitions.
    pub series: Vec<Range<usize>>,
    /// Genes by time points, with gaps filled.
    pub standardised: Array2<f64>,
    pub levels: Array2<f64>,
    pub missing: Array2<bool>,
    pub is_log: bool,
    pub has_window: bool,
}

impl Course {
    pub fn new(data: &TimeSeries, is_log: bool, perturbed_until: Option<f64>) -> Course {
        let steps = data.sorted_steps();
        let (mut transitions, mut series) = (Vec::new(), Vec::new());
        for starts in data.series.iter().map(Series::transitions) {
            series.push(transitions.len()..transitions.len() + starts.len());
            transitions.extend(starts.clone().map(|from| {
                let (start, length) = (data.times[from], data.times[from + 1] - data.times[from]);
                let step = (length / steps[steps.len() / 2]).clamp(1.0 / STEP_RANGE, STEP_RANGE);
                let (exposure, lasting) = match perturbed_until {
                    Some(end) => (((end - start) / length).clamp(0.0, 1.0), 1.0),
                    None => (1.0, libm::pow(DISTURBANCE_MEMORY, step)),
                };
                Transition { from, is_first: from == starts.start, step, exposure, lasting }
            }));
        }
        let mut standardised = filled(data);
        let levels = relative_levels(&standardised, is_log);
        standardise_genes(&mut standardised);
        let missing = data.values.mapv(f64::is_nan);
        Course { transitions, series, standardised, levels, missing, is_log, has_window: perturbed_until.is_some() }
    }

    pub fn n_genes(&self) -> usize {
        self.levels.nrows()
    }
}

/// Each gene's expression as a share of its highest, on a linear scale.
fn relative_levels(values: &Array2<f64>, is_log: bool) -> Array2<f64> {
    let mut levels = values.clone();
    for mut row in levels.rows_mut() {
        let (low, high) = extent(row.view());
        if is_log {
            let squeeze = (MOST_DOUBLINGS / (high - low)).min(1.0);
            row.mapv_inplace(|value| libm::exp2((value - high) * squeeze));
        } else {
            let zero = low.min(0.0);
            row.mapv_inplace(|value| (value - zero) / (high - zero).max(f64::MIN_POSITIVE));
        }
        let stretch = (LEAST_SPAN / (1.0 - extent(row.view()).0).max(1e-300)).max(1.0);
        row.mapv_inplace(|level| 1.0 - (1.0 - level) * stretch);
    }
    levels
}
