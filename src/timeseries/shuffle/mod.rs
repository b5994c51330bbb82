//! Data in which no gene regulates another, and which is otherwise as like the real data as can be.
//!
//! Each gene is shuffled by itself, in whole series, which keeps its autocorrelation. What links genes without any
//! regulation must survive too, or it would pass for evidence: the course that series have in common, the likeness of
//! a condition's replicates ([`partners`]), and the rhythms and trends that many genes follow ([`shared`]).

mod partners;
mod shared;

use ndarray::{Array2, ArrayView1, ArrayViewMut1};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::prepare::{filled, standardise_genes};
use crate::control::{Rng, stream};
use crate::data::series::{Series, TimeSeries};
use partners::{Moment, conditions, groups, remove_common_course};
use shared::Shared;

/// Among replicated series, a course that fills less than this share of them is taken for a regulator's doing.
const LEAST_EVENNESS: f64 = 0.7;

pub struct Shuffler<'a> {
    data: &'a TimeSeries,
    seed: u32,
    /// The series that trade places, by group and then by condition.
    groups: Vec<Vec<Vec<&'a Series>>>,
    /// Genes by time points: the part of each value that stays where it is.
    staying: Array2<f64>,
    /// The rhythms and trends that stay.
    pub n_shared: usize,
    /// Whether most series have another to trade places with.
    pub is_replicated: bool,
}

pub struct Shuffled {
    pub data: TimeSeries,
    /// For each gene and condition: the condition that its values came from, or the point at which reading started.
    origins: Vec<Vec<usize>>,
}

impl<'a> Shuffler<'a> {
    pub fn new(data: &'a TimeSeries, seed: u32) -> Self {
        let mut departures = filled(data);
        let mut units = standardise_genes(&mut departures);
        let (groups, mut freedom) = (groups(data), data.n_points());
        for group in groups.iter().filter(|group| group.len() > 1) {
            remove_common_course(data, group, &mut departures);
            freedom -= group.iter().map(|series| series.points.len()).sum::<usize>() / group.len();
        }
        for (mut values, unit) in departures.rows_mut().into_iter().zip(&mut units) {
            // A gene that is the same in every series departs from their course by rounding alone.
            let spread = values.std(0.0);
            values *= if spread > 1e-9 { 1.0 / spread } else { 0.0 };
            *unit *= spread;
        }
        let is_replicated = 2 * groups.iter().filter(|group| group.len() == 1).count() < data.series.len();
        // Shifting a series in time keeps no common course by itself, so there every strong one must stay.
        let least_evenness = if is_replicated { LEAST_EVENNESS } else { 0.0 };
        let Shared { values: mut staying, count: n_shared } =
            Shared::new(&departures, &data.series, freedom, least_evenness);
        staying.rows_mut().into_iter().zip(units).for_each(|(mut values, unit)| values *= unit);
        let groups = groups.iter().map(|group| conditions(data, group, &departures)).collect();
        Shuffler { data, seed, groups, staying, n_shared, is_replicated }
    }

    pub fn draw(&self, replicate: usize) -> Shuffled {
        let mut shuffled = Shuffled { data: self.data.clone(), origins: Vec::new() };
        for (gene, mut values) in shuffled.data.values.rows_mut().into_iter().enumerate() {
            let rng = &mut stream(self.seed, &format!("shuffle {}", self.data.genes[gene]), replicate);
            values -= &self.staying.row(gene);
            let (moving, mut origins) = (values.to_owned(), Vec::new());
            for group in &self.groups {
                match alone(group) {
                    Some(series) => origins.push(shift(series, moving.view(), &mut values, rng)),
                    None => origins.extend(self.trade(group, moving.view(), &mut values, rng)),
                }
            }
            values += &self.staying.row(gene);
            shuffled.origins.push(origins);
        }
        shuffled
    }

    /// Gives each condition another's values at its own times, and returns the donors. At a time that the donor does
    /// not reach, the donor's donor stands in.
    fn trade(
        &self,
        conditions: &[Vec<&Series>],
        from: ArrayView1<f64>,
        to: &mut ArrayViewMut1<f64>,
        rng: &mut Rng,
    ) -> Vec<usize> {
        let mut donors: Vec<usize> = (0..conditions.len()).collect();
        donors.shuffle(rng);
        let mut mixed = conditions.to_vec();
        mixed.iter_mut().for_each(|replicates| replicates.shuffle(rng));
        for (own, replicates) in conditions.iter().enumerate() {
            for (rank, series) in replicates.iter().enumerate() {
                for point in series.points.clone() {
                    let cycle =
                        std::iter::successors(Some(donors[own]), |&donor| (donor != own).then(|| donors[donor]));
                    let mut offered = cycle.map(|donor| mixed[donor][rank % mixed[donor].len()]);
                    if let Some(moment) = offered.find_map(|donor| Moment::in_series(self.data, donor, point)) {
                        to[point] = moment.of(from);
                    }
                }
            }
        }
        donors
    }
}

fn alone<'a>(group: &[Vec<&'a Series>]) -> Option<&'a Series> {
    (group.len() == 1 && group[0].len() == 1).then(|| group[0][0])
}

/// Reads a series from a random start, turning back at its ends. Returns the start, which counts on past the end
/// for reading backwards.
fn shift(series: &Series, from: ArrayView1<f64>, to: &mut ArrayViewMut1<f64>, rng: &mut Rng) -> usize {
    let last = series.points.len() - 1;
    let start = rng.random_range(0..2 * last as u32) as usize;
    for (step, point) in series.points.clone().enumerate() {
        to[point] = from[series.points.start + last - last.abs_diff((start + step) % (2 * last))];
    }
    start
}

impl Shuffled {
    /// Whether two genes were parted in every series.
    pub fn parts(&self, a: usize, b: usize) -> bool {
        self.origins[a].iter().zip(&self.origins[b]).all(|(a, b)| a != b)
    }
}
