//! Telling the series of a file apart.

use rustc_hash::FxHashMap;

use crate::data::Order;
use crate::data::series::{Series, TimeSeries, natural_order};

/// More lone samples than this are no replicates of one experiment.
const MOST_BASELINES: usize = 200;

/// One time point of one series, as the file has it.
pub struct Point {
    /// Empty if the file names no series.
    pub label: String,
    pub time: f64,
    /// Whether an empty row or a repeated header comes before it.
    pub follows_break: bool,
}

/// Each series' name and points. Series are in order of name, and points in order of time, ties as in the file.
pub fn split(points: &[Point]) -> Vec<(String, Vec<usize>)> {
    let mut series: Vec<(String, Vec<usize>)> = if points.iter().all(|point| point.label.is_empty()) {
        (1..).zip(at_restarts(points)).map(|(number, points): (usize, _)| (number.to_string(), points)).collect()
    } else {
        let mut by_label: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        points.iter().enumerate().for_each(|(at, point)| by_label.entry(&point.label).or_default().push(at));
        by_label
            .into_iter()
            .map(|(label, points)| (if label.is_empty() { "0" } else { label }.into(), points))
            .collect()
    };
    series.order_by(|a, b| natural_order(&a.0, &b.0).then(a.1.cmp(&b.1)));
    series.iter_mut().for_each(|series| series.1.order_by(|&a, &b| points[a].time.total_cmp(&points[b].time)));
    series
}

/// Samples taken before any treatment, such as `0h_rep1` before `LPS_1h_rep1`, start every series of their replicate.
/// Says whether there were any.
pub fn share_baselines(series: &mut Vec<(String, Vec<usize>)>, points: &[Point]) -> bool {
    let start = |members: &[usize]| points[members[0]].time;
    let first = series.iter().map(|(_, members)| start(members)).fold(f64::INFINITY, f64::min);
    let (baselines, mut later): (Vec<_>, Vec<_>) =
        series.iter().cloned().partition(|(_, members)| start(members) == first);
    // Where a series has its own baseline, a lone sample is a subject who dropped out.
    if later.is_empty() || baselines.len() > MOST_BASELINES || baselines.iter().any(|(_, members)| members.len() > 1) {
        return false;
    }
    let parts = |label: &str| -> Vec<String> { label.split([' ', '_', '-', '.']).map(str::to_lowercase).collect() };
    let baseline_parts: Vec<Vec<String>> = baselines.iter().map(|(label, _)| parts(label)).collect();
    let mut is_used = vec![false; baselines.len()];
    for (label, members) in later.iter_mut().filter(|(_, members)| members.len() > 1) {
        let own = parts(label);
        let shared: Vec<usize> =
            baseline_parts.iter().map(|parts| parts.iter().filter(|part| own.contains(part)).count()).collect();
        let most = shared.iter().max();
        if let [only] = (0..shared.len()).filter(|&at| shared.get(at) == most).collect::<Vec<_>>()[..] {
            members.insert(0, baselines[only].1[0]);
            is_used[only] = true;
        }
    }
    if is_used.contains(&true) {
        later.extend(baselines.into_iter().zip(&is_used).filter(|(_, is_used)| !**is_used).map(|(alone, _)| alone));
        *series = later;
    }
    is_used.contains(&true)
}

/// The series end to end with no genes yet, and the index in `points` of each of their time points.
pub fn laid_out(series: Vec<(String, Vec<usize>)>, points: &[Point]) -> (TimeSeries, Vec<usize>) {
    let (mut data, mut order) = (TimeSeries::default(), Vec::new());
    for (name, members) in series {
        data.series.push(Series { name, points: order.len()..order.len() + members.len() });
        order.extend(members);
    }
    data.times = order.iter().map(|&at| points[at].time).collect();
    (data, order)
}

/// Sampling slows down or keeps its pace, while the gaps between sorted survival times, or patients' numbers, go up
/// and down. Takes distinct times in order.
pub fn is_erratic(times: &[f64]) -> bool {
    let n_quickenings = times.windows(3).filter(|three| three[2] - three[1] < 0.99 * (three[1] - three[0])).count();
    n_quickenings > 1 + times.len().saturating_sub(1) / 20
}

/// A series starts where time goes back after a break, or returns to the earliest time of the series before. Any
/// other step back is a row out of order, and an empty row alone ends nothing.
fn at_restarts(points: &[Point]) -> Vec<Vec<usize>> {
    let (mut series, mut earliest): (Vec<Vec<usize>>, f64) = (Vec::new(), f64::INFINITY);
    for (at, point) in points.iter().enumerate() {
        let restarts = at.checked_sub(1).map(|last| points[last].time).is_none_or(|last| {
            let returns = point.time == earliest && (point.time < last || point.follows_break);
            returns || (point.follows_break && point.time < last)
        });
        if restarts {
            series.push(Vec::new());
            earliest = point.time;
        }
        earliest = earliest.min(point.time);
        series.last_mut().expect("the first point starts a series").push(at);
    }
    series
}
