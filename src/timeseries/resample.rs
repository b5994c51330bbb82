//! Bootstrap samples, and learning from many samples at once.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::control::{Control, Rng, Spread, stream};
use crate::data::series::{Series, TimeSeries};

/// Fewer series than this have too few distinct resamples to be drawn as wholes.
const ENOUGH_SERIES: usize = 4;

pub fn resamples_whole_series(data: &TimeSeries) -> bool {
    data.series.len() >= ENOUGH_SERIES
}

/// Draws whole series with replacement or, if they are few, blocks with as many transitions in all as the data.
pub fn bootstrap_sample(data: &TimeSeries, rng: &mut Rng) -> Vec<Series> {
    let mut draw = |count: usize| rng.random_range(0..count as u32) as usize;
    if resamples_whole_series(data) {
        return data.series.iter().map(|_| data.series[draw(data.series.len())].clone()).collect();
    }
    let mut remaining = data.n_transitions();
    let length = (remaining as f64).cbrt().ceil() as usize + 1;
    // A block may hang over either end of its series and be cut, so that every transition is as likely as any other.
    let ends: Vec<(&Series, usize)> = data
        .series
        .iter()
        .flat_map(|s| (s.points.start + 1..s.points.end + length - 1).map(move |end| (s, end)))
        .collect();
    let mut blocks = Vec::new();
    while remaining > 0 {
        let (series, end) = ends[draw(ends.len())];
        let first = end.saturating_sub(length).max(series.points.start);
        let last = end.min(series.points.end - 1).min(first + remaining);
        remaining -= last - first;
        blocks.push(Series { name: series.name.clone(), points: first..last + 1 });
    }
    blocks
}

/// The share of samples that choose each arc, by its source and target.
pub type Frequencies = FxHashMap<(usize, usize), f64>;

/// A method that gives the arcs that it chooses in a sample.
pub type Learn<'a> = dyn Fn(&[Series], Spread, &Control) -> Result<Vec<(usize, usize)>> + Sync + 'a;

/// `learn` needs `bytes_each` for a sample.
pub fn bootstrap(
    data: &TimeSeries,
    n_replicates: usize,
    seed: u32,
    bytes_each: u64,
    control: &Control,
    learn: &Learn,
) -> Result<Frequencies> {
    let stage = control.stage("Bootstrapping", n_replicates);
    let counts = Mutex::new(Frequencies::default());
    each_replicate(n_replicates, control.parallel_tasks(bytes_each), &|replicate, spread| {
        let arcs = learn(&bootstrap_sample(data, &mut stream(seed, "bootstrap", replicate)), spread, &control.quiet())?;
        let mut counts = counts.lock().expect("counting does not panic");
        arcs.into_iter().for_each(|arc| *counts.entry(arc).or_default() += 1.0);
        drop(counts);
        stage.advance(1)
    })?;
    let mut frequencies = counts.into_inner().expect("counting does not panic");
    frequencies.values_mut().for_each(|count| *count /= n_replicates as f64);
    Ok(frequencies)
}

/// Works on `n_tasks` replicates at once, each on one thread. Replicates too few or too large for that take turns,
/// each on all threads.
pub fn each_replicate(
    n_replicates: usize,
    n_tasks: usize,
    work: &(dyn Fn(usize, Spread) -> Result<()> + Sync),
) -> Result<()> {
    if n_tasks == 1 || n_replicates < n_tasks {
        return (0..n_replicates).try_for_each(|replicate| work(replicate, Spread::AllThreads));
    }
    let next = AtomicUsize::new(0);
    let task = |_| {
        let queue = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        queue
            .take_while(|&replicate| replicate < n_replicates)
            .try_for_each(|replicate| work(replicate, Spread::OneThread))
    };
    Spread::AllThreads.try_map(0..n_tasks, task).map(drop)
}
