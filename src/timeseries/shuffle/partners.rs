//! Which series may trade places.

use ndarray::{Array1, Array2, ArrayView1};

use crate::data::Order;
use crate::data::series::{Series, TimeSeries};

/// Series in a group have at least this share of their span in common, and of the first one's number of points.
const OVERLAP: f64 = 2.0 / 3.0;
/// Series are replicates of one condition if their departures from the group's course correlate above this.
const SAME_CONDITION: f64 = 0.5;
/// A series is compared with this many sets at most, which keeps the work linear.
const MOST_COMPARED: usize = 64;

/// A time within a series: `share` of the way from `point` to the next.
#[derive(Clone, Copy)]
pub struct Moment {
    point: usize,
    share: f64,
}

impl Moment {
    /// The time of `point`, in another series. `None` if that series does not reach it.
    pub fn in_series(data: &TimeSeries, series: &Series, point: usize) -> Option<Moment> {
        let (times, time) = (&data.times[series.points.clone()], data.times[point]);
        let at = times.partition_point(|&other| other <= time).checked_sub(1)?;
        let share = if times[at] == time { 0.0 } else { (time - times[at]) / (times.get(at + 1)? - times[at]) };
        Some(Moment { point: series.points.start + at, share })
    }

    pub fn of(self, values: ArrayView1<f64>) -> f64 {
        let value = values[self.point];
        if self.share == 0.0 { value } else { value + self.share * (values[self.point + 1] - value) }
    }

    fn of_each(self, values: &Array2<f64>) -> Array1<f64> {
        values.rows().into_iter().map(|values| self.of(values)).collect()
    }
}

/// Puts each series in the latest set whose first member it is like, or in a new one.
fn gather<'a>(all: &[&'a Series], is_like: &dyn Fn(&Series, &Series) -> bool) -> Vec<Vec<&'a Series>> {
    let mut sets: Vec<Vec<&Series>> = Vec::new();
    for &series in all {
        match sets.iter_mut().rev().take(MOST_COMPARED).find(|set| is_like(set[0], series)) {
            Some(set) => set.push(series),
            None => sets.push(vec![series]),
        }
    }
    sets
}

/// Series measured over much the same times. The first of a group has the most points.
pub fn groups(data: &TimeSeries) -> Vec<Vec<&Series>> {
    let times = |series: &Series| &data.times[series.points.clone()];
    let mut all: Vec<&Series> = data.series.iter().collect();
    all.order_by_key(|series| std::cmp::Reverse(series.points.len()));
    let overlaps = |first: &Series, other: &Series| {
        let [(start, end), (from, to)] = [first, other].map(times).map(|times| (times[0], times[times.len() - 1]));
        end.min(to) - start.max(from) >= OVERLAP * (end - start).max(to - from)
            && other.points.len() as f64 >= OVERLAP * first.points.len() as f64
    };
    let mut groups = Vec::new();
    for group in gather(&all, &overlaps) {
        match group[..] {
            // The mean of two series with different times is no estimate of a common course.
            [a, b] if times(a) != times(b) => groups.extend([vec![a], vec![b]]),
            _ => groups.push(group),
        }
    }
    groups
}

/// Takes the group's mean at each time from `values`, which holds genes by time points.
pub fn remove_common_course(data: &TimeSeries, group: &[&Series], values: &mut Array2<f64>) {
    let first = &group[0].points;
    let mut course = Array2::zeros((values.nrows(), first.len()));
    for (point, mut mean) in first.clone().zip(course.columns_mut()) {
        let moments: Vec<Moment> = group.iter().filter_map(|series| Moment::in_series(data, series, point)).collect();
        moments.iter().for_each(|moment| mean.scaled_add(1.0 / moments.len() as f64, &moment.of_each(values)));
    }
    for point in group.iter().flat_map(|series| series.points.clone()) {
        let end = if data.times[point] < data.times[first.start] { first.start } else { first.end - 1 };
        let moment = Moment::in_series(data, group[0], point).unwrap_or(Moment { point: end, share: 0.0 });
        values
            .column_mut(point)
            .scaled_add(-1.0, &Moment { point: moment.point - first.start, ..moment }.of_each(&course));
    }
}

/// The group's series by condition, such as wild type and mutant. A condition's replicates must move together: they
/// repeat each chance likeness between two genes, which a shuffle that split them up would not.
pub fn conditions<'a>(data: &TimeSeries, group: &[&'a Series], departures: &Array2<f64>) -> Vec<Vec<&'a Series>> {
    gather(group, &|first, other| {
        let [mut xx, mut yy, mut xy] = [0.0; 3];
        let shared = other.points.clone().filter_map(|point| Some((point, Moment::in_series(data, first, point)?)));
        let shared: Vec<(usize, Moment)> = shared.collect();
        for values in departures.rows() {
            for &(point, moment) in &shared {
                let (x, y) = (moment.of(values), values[point]);
                [xx, yy, xy] = [xx + x * x, yy + y * y, xy + x * y];
            }
        }
        xy > SAME_CONDITION * f64::sqrt(xx * yy)
    })
}
