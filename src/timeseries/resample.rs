//! Bootstrap samples, and data in which no gene depends on another.

use std::collections::BTreeMap;

use ndarray::Array2;
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::Result;
use crate::control::{Control, Rng, stream};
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

/// The share of bootstrap samples in which `learn` chooses each arc.
pub fn bootstrap(
    data: &TimeSeries,
    n_replicates: usize,
    seed: u32,
    control: &Control,
    learn: impl Fn(&[Series]) -> Result<Vec<(usize, usize)>> + Sync,
) -> Result<BTreeMap<(usize, usize), f64>> {
    let stage = control.stage("Bootstrapping", n_replicates);
    let counts = std::sync::Mutex::new(rustc_hash::FxHashMap::<(usize, usize), u32>::default());
    let next = std::sync::atomic::AtomicUsize::new(0);
    // One task per thread, so that a thread that waits inside a replicate cannot start many more and fill the memory.
    (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
        loop {
            let replicate = next.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            if replicate >= n_replicates {
                return Ok(());
            }
            let arcs = learn(&bootstrap_sample(data, &mut stream(seed, "bootstrap", replicate)))?;
            let mut counts = counts.lock().expect("counting does not panic");
            arcs.into_iter().for_each(|arc| *counts.entry(arc).or_default() += 1);
            drop(counts);
            stage.advance(1)?;
        }
    })?;
    let counts = counts.into_inner().expect("counting does not panic");
    Ok(counts.into_iter().map(|(arc, count)| (arc, f64::from(count) / n_replicates as f64)).collect())
}

/// The series, grouped by their times.
fn replicates(data: &TimeSeries) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<Vec<u64>, Vec<usize>> = BTreeMap::new();
    for (at, series) in data.series.iter().enumerate() {
        let times = data.times[series.points.clone()].iter().map(|time| time.to_bits());
        groups.entry(times.collect()).or_default().push(at);
    }
    groups.into_values().collect()
}

/// Whether most series have a replicate, so that shuffling keeps a course that the genes merely share.
pub fn is_replicated(data: &TimeSeries) -> bool {
    2 * replicates(data).iter().filter(|group| group.len() == 1).count() < data.series.len()
}

/// Data in which each gene was shuffled by itself, keeping its autocorrelation.
pub struct Shuffled {
    pub data: TimeSeries,
    /// Genes by series: the time point at which reading started, counting on past the end for reading backwards.
    origins: Array2<usize>,
}

impl Shuffled {
    /// Series with the same times trade places, which also keeps the course that they share. A series whose times no
    /// other has is read from a random start, turning back at its ends.
    pub fn new(data: &TimeSeries, seed: u32, replicate: usize) -> Shuffled {
        let groups = replicates(data);
        let mut shuffled = Shuffled { data: data.clone(), origins: Array2::zeros((data.n_genes(), data.series.len())) };
        for (gene, name) in data.genes.iter().enumerate() {
            let rng = &mut stream(seed, &format!("shuffle {name}"), replicate);
            for group in &groups {
                let mut donors = group.clone();
                donors.shuffle(rng);
                for (&series, donor) in group.iter().zip(donors) {
                    let (points, first) = (data.series[series].points.clone(), data.series[donor].points.start);
                    let last = points.len() - 1;
                    let start = if group.len() == 1 { rng.random_range(0..2 * last as u32) as usize } else { 0 };
                    shuffled.origins[[gene, series]] = first + start;
                    for (step, point) in points.enumerate() {
                        let at = last - last.abs_diff((start + step) % (2 * last));
                        shuffled.data.values[[gene, point]] = data.values[[gene, first + at]];
                    }
                }
            }
        }
        shuffled
    }

    /// Whether two genes were parted in every series.
    pub fn parts(&self, a: usize, b: usize) -> bool {
        self.origins.row(a).iter().zip(self.origins.row(b)).all(|(a, b)| a != b)
    }
}
