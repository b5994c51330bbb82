//! The time and the series of each record.

use rustc_hash::FxHashSet;

use super::layout::{SeriesLayout, Times};
use super::split::Point;
use super::time::{Stamp, in_one_unit, shortest_unit};
use super::unit::TimeUnit;
use super::words::Heading;
use crate::data::{Code, Guess, Note, Order};
use crate::read::names::words;
use crate::{Result, refuse};

/// What a file's times are counted in.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Clock {
    /// Absent if nothing says.
    pub unit: Option<TimeUnit>,
    /// The unit of the times that are written without one, if others have one.
    pub bare_unit: Option<Guess<TimeUnit>>,
}

/// A point for each record. `chosen` is the user's unit for times that have none.
pub fn points(
    file: &str,
    layout: &SeriesLayout,
    chosen: Option<TimeUnit>,
    notes: &mut Vec<Note>,
) -> Result<(Vec<Point>, Clock)> {
    let SeriesLayout { grid, records, .. } = layout;
    let (mut stamps, headed) = match &layout.times {
        Times::Names(stamps) => (stamps.clone(), None),
        &Times::Field(field) => {
            let stamps = layout.stamps_in(field);
            if let Some(&record) = stamps.iter().position(Option::is_none).map(|at| &records[at]) {
                let (place, cell) = (grid.place(record), grid.cell(record, field));
                refuse!("The time at {place} of {file} is \"{cell}\". Write a number, such as 30 or 2h.");
            }
            (
                stamps.into_iter().flatten().collect(),
                words(&grid.name(field)).iter().find_map(|word| TimeUnit::spelled(word)),
            )
        }
    };
    let bare_unit = chosen.or(headed).map(Guess::chosen).or_else(|| guess_bare_unit(&stamps));
    for stamp in stamps.iter_mut().filter(|stamp| stamp.unit.is_none() && stamp.value != 0.0) {
        stamp.unit = bare_unit.as_ref().map(|guess| guess.value);
    }
    if let Some(Guess { value, reason, .. }) = bare_unit.as_ref().filter(|guess| !guess.is_sure()) {
        notes.push(Code::UnsureGuess.warning(format!("Took the bare times of {file} for {}. {reason}", value.name())));
    }
    let (unit, times) = (shortest_unit(stamps.iter()), in_one_unit(stamps.iter()));
    let point = |(at, stamp): (usize, Stamp)| {
        let follows_break = grid.follows_blank(records[at]) || (at > 0 && records[at - 1] + 1 < records[at]);
        Point { label: plain(&stamp.series), time: times[at], follows_break }
    };
    let mut points: Vec<Point> = stamps.into_iter().enumerate().map(point).collect();
    let names: Vec<_> = label(layout, &mut points).into_iter().map(|field| grid.name(field)).collect();
    if !names.is_empty() {
        notes.push(Code::SeriesLayout.note(format!("Series are told apart by {}.", names.join(" and "))));
    }
    Ok((points, Clock { unit, bare_unit }))
}

/// `0, 2, 4, 8h` is in hours. `30min, 1, 2` is not in minutes, and `30min, 1h, 2` does not say.
fn guess_bare_unit(stamps: &[Stamp]) -> Option<Guess<TimeUnit>> {
    let timed: Vec<&Stamp> = stamps.iter().filter(|stamp| stamp.value != 0.0).collect();
    let first_bare = timed.iter().position(|stamp| stamp.unit.is_none())?;
    let nearest = timed[..first_bare].iter().rev().chain(&timed).find_map(|stamp| stamp.unit)?;
    let mut units: Vec<TimeUnit> = timed.iter().filter_map(|stamp| stamp.unit).collect();
    units.order();
    units.dedup();
    let steps_back = |pair: &[&Stamp]| {
        let (before, after) = (pair[0], pair[1]);
        before.unit != after.unit
            && before.series == after.series
            && after.value < before.value
            && after.value != timed[0].value
    };
    if units.len() == 1 && !timed.windows(2).any(steps_back) {
        return Some(Guess::sure(nearest, "Its other times have that unit."));
    }
    let rivals = if units.len() == 1 { nearest.with_neighbours().collect() } else { units };
    let rivals = rivals.into_iter().filter(|&unit| unit != nearest);
    Some(Guess::unsure(nearest, rivals, "Some of its times have a unit, and others have none."))
}

/// Labels that look alike are alike: a pasted one may have another kind of space.
fn plain(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Labels the points by the fields that tell series apart, and gives those fields.
fn label(layout: &SeriesLayout, points: &mut [Point]) -> Vec<usize> {
    let SeriesLayout { grid, records, .. } = layout;
    // An empty cell repeats the one above.
    let extend = |points: &mut [Point], field: usize| {
        let mut label = Default::default();
        for (point, &record) in points.iter_mut().zip(records) {
            label = Some(grid.cell(record, field)).filter(|cell| !cell.is_empty()).unwrap_or(label);
            point.label = plain(&format!("{} {label}", point.label));
        }
    };
    let mut fields: Vec<usize> = layout.fields_with(Heading::Series).collect();
    fields.iter().for_each(|&field| extend(points, field));

    // Another column, such as a condition, tells series apart if times would repeat without it.
    let n_distinct = |points: &[Point], field: Option<usize>| {
        let cell = |record: usize, field: Option<usize>| field.map(|field| grid.cell(record, field));
        let gene = layout.long.map(|long| long.0);
        let keys =
            points.iter().zip(records).map(|(p, &at)| (&p.label, p.time.to_bits(), cell(at, gene), cell(at, field)));
        keys.collect::<FxHashSet<_>>().len()
    };
    let mut n_found = n_distinct(points, None);
    for field in grid.fields().filter(|_| matches!(layout.times, Times::Field(_))) {
        let may_label = match layout.headings[field] {
            Heading::Annotation => true,
            Heading::Other => n_found < points.len() && !grid.is_numeric(field, records),
            _ => false,
        };
        if !may_label || n_found == points.len() {
            continue;
        }
        let values: FxHashSet<_> = records.iter().map(|&record| grid.cell(record, field)).collect();
        let n_points: FxHashSet<_> =
            records.iter().zip(&*points).map(|(&at, p)| (grid.cell(at, field), p.time.to_bits())).collect();
        let n_with = n_distinct(points, Some(field));
        if n_with > n_found && 2 * values.len() <= n_points.len() {
            extend(points, field);
            fields.push(field);
            n_found = n_with;
        }
    }
    fields
}
