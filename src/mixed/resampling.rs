//! Replicates of a table, each fitted down the same path of lambdas, with their edges counted at every step.

use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use rand::seq::index::sample;
use rayon::prelude::*;

use super::design::{Design, Rows};
use super::penalty::{Factors, Pair, Penalty};
use super::solver::{Fit, Solver};
use crate::Result;
use crate::control::{Control, Spread, Stage, stream};
use crate::data::{Table, Values};

/// Walks kept for reuse: enough for every path of one table, with and without priors.
const KEPT_WALKS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Replicates {
    /// Rows drawn without replacement.
    Subsamples { count: usize, size: usize, seed: u32 },
    /// The table with each column shuffled on its own.
    Shuffled { count: usize, seed: u32 },
    /// The table itself.
    Whole,
}

impl Replicates {
    /// `10 sqrt(n)` rows, as StARS has it, but at most three quarters: in larger subsamples every edge looks stable.
    pub fn usual_subsample_size(n_samples: usize) -> usize {
        ((10.0 * (n_samples as f64).sqrt()) as usize).min(3 * n_samples / 4)
    }

    pub fn count(self) -> usize {
        match self {
            Replicates::Subsamples { count, .. } | Replicates::Shuffled { count, .. } => count,
            Replicates::Whole => 1,
        }
    }

    fn n_samples(self, table: &Table) -> usize {
        if let Replicates::Subsamples { size, .. } = self { size } else { table.n_samples() }
    }

    fn design(self, table: &Table, replicate: usize, spread: Spread) -> Design {
        match self {
            Replicates::Subsamples { size, seed, .. } => {
                let mut rows = sample(&mut stream(seed, "subsample", replicate), table.n_samples(), size).into_vec();
                rows.sort_unstable();
                Design::new(table, Rows::Picked(&rows), spread)
            }
            Replicates::Shuffled { seed, .. } => Design::new(table, Rows::Shuffled { seed, replicate }, spread),
            Replicates::Whole => Design::new(table, Rows::All, spread),
        }
    }
}

/// How many replicates selected each pair, at one step of the path.
#[derive(Debug, Clone, Default)]
pub struct Counts {
    pub n_replicates: usize,
    pub n_unconverged: usize,
    /// Sorted by pair, and only those selected at least once.
    selected: Vec<([u32; 2], u32)>,
}

impl Counts {
    /// Counts from their sorted pairs.
    pub fn new(n_replicates: usize, counts: impl IntoIterator<Item = (Pair, usize)>) -> Counts {
        let selected = counts.into_iter().map(|((a, b), count)| ([a as u32, b as u32], count as u32)).collect();
        Counts { n_replicates, n_unconverged: 0, selected }
    }

    /// The pairs selected at least once, in order, with how often.
    pub fn iter(&self) -> impl Iterator<Item = (Pair, usize)> {
        self.selected.iter().map(|&([a, b], count)| ((a as usize, b as usize), count as usize))
    }

    pub fn count(&self, (a, b): Pair) -> usize {
        let found = self.selected.binary_search_by_key(&[a as u32, b as u32], |&(pair, _)| pair);
        found.map_or(0, |index| self.selected[index].1 as usize)
    }

    pub fn frequency(&self, pair: Pair) -> f64 {
        self.count(pair) as f64 / self.n_replicates as f64
    }

    /// The sum of `term(count)` over the selected pairs of each type.
    pub fn sum_by_type(&self, table: &Table, term: impl Fn(usize) -> usize) -> [f64; 3] {
        let mut sums = [0_u64; 3];
        for (pair, count) in self.iter() {
            sums[table.edge_type(pair) as usize] += term(count) as u64;
        }
        sums.map(|sum| sum as f64)
    }

    /// The mean number of edges of each type in a replicate.
    pub fn mean_edges(&self, table: &Table) -> [f64; 3] {
        self.sum_by_type(table, |count| count).map(|sum| sum / self.n_replicates as f64)
    }
}

/// Everything that decides a walk's counts, besides the table.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub replicates: Replicates,
    /// Falling, each with a lambda per edge type.
    pub lambdas: Vec<[f64; 3]>,
    pub factors: Factors,
}

#[derive(Default)]
struct Walker {
    fit: Option<Fit>,
    /// Kept between steps if memory allows, and otherwise built again.
    design: Option<Design>,
}

/// A plan, carried out as far as it has been needed.
pub struct Walk {
    pub plan: Plan,
    /// One for each step taken so far.
    pub counts: Vec<Counts>,
    table_fingerprint: u64,
    walkers: Vec<Walker>,
    solvers: Mutex<Vec<Solver>>,
}

impl Walk {
    /// The counts at step `index`, after taking every step up to it. `stage` advances by one per fit.
    pub fn reach(&mut self, index: usize, table: &Table, stage: &Stage, control: &Control) -> Result<&Counts> {
        while self.counts.len() <= index {
            let stepped = self.step(table, stage, control);
            if stepped.is_err() {
                // Some replicates are a step ahead or have lost their place, so the walk starts over.
                self.counts.clear();
                self.walkers.fill_with(Walker::default);
            }
            self.counts.push(stepped?);
        }
        Ok(&self.counts[index])
    }

    fn step(&mut self, table: &Table, stage: &Stage, control: &Control) -> Result<Counts> {
        let Plan { replicates, lambdas, factors } = &self.plan;
        let penalty = Penalty { lambda: lambdas[self.counts.len()], factors };
        let design_bytes = Design::bytes(table, replicates.n_samples(table));
        let n_kept = (control.memory_budget / 8 / design_bytes.max(1)) as usize;
        let degree = self.counts.last().map_or(0.0, |counts| counts.mean_edges(table).iter().sum::<f64>()) * 2.0
            / table.n_variables() as f64;
        // A fit holds its design, as much again while building it and for gradients, and each node's Gram block.
        let fit_bytes = 3 * design_bytes + (16.0 * degree * degree) as u64 * table.n_variables() as u64;
        let n_tasks = control.parallel_tasks(fit_bytes);
        let spread = if n_tasks.min(self.walkers.len()) == 1 { Spread::AllThreads } else { Spread::OneThread };

        let solvers = &self.solvers;
        solvers.lock().unwrap().truncate(n_tasks);
        let queue = Mutex::new(self.walkers.iter_mut().enumerate());
        let task = |_| {
            let mut solver = solvers.lock().unwrap().pop().unwrap_or_else(|| Solver::new(spread));
            solver.spread = spread;
            let mut selected = Vec::new();
            while let Some((replicate, walker)) = { queue.lock().unwrap().next() } {
                let design = walker.design.take().unwrap_or_else(|| replicates.design(table, replicate, spread));
                let fit = solver.fit(&design, &penalty, walker.fit.take(), control)?;
                selected.extend(fit.pairs(&design).map(|(a, b)| [a as u32, b as u32]));
                *walker = Walker { fit: Some(fit), design: (replicate < n_kept).then_some(design) };
                stage.advance(1)?;
            }
            solvers.lock().unwrap().push(solver);
            selected.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
            Ok(selected)
        };
        let tasks = (0..n_tasks.min(replicates.count())).into_par_iter().with_max_len(1);
        let mut selected = tasks.map(task).collect::<Result<Vec<_>>>()?.concat();
        // A stable sort merges the tasks' sorted runs.
        selected.sort_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        let fits = self.walkers.iter().flat_map(|walker| &walker.fit);
        Ok(Counts {
            n_replicates: self.walkers.len(),
            n_unconverged: fits.filter(|fit| !fit.convergence.converged).count(),
            selected: selected.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect(),
        })
    }
}

/// Earlier walks, so that a change of priors, thresholds or chosen lambda repeats no fit.
#[derive(Default)]
pub struct Walks(Vec<Walk>);

impl Walks {
    /// Lends the walks of `plans` on `table` to `work`, as far as they have come, and keeps them afterwards.
    pub fn with<const N: usize, T>(
        &mut self,
        table: &Table,
        plans: [Plan; N],
        work: impl FnOnce(&mut [Walk; N]) -> T,
    ) -> T {
        let table_fingerprint = fingerprint(table);
        let mut walks = plans.map(|plan| {
            match self.0.iter().position(|walk| walk.table_fingerprint == table_fingerprint && walk.plan == plan) {
                Some(index) => self.0.remove(index),
                None => {
                    let walkers = (0..plan.replicates.count()).map(|_| Walker::default()).collect();
                    Walk { plan, counts: Vec::new(), table_fingerprint, walkers, solvers: Mutex::default() }
                }
            }
        });
        let result = work(&mut walks);
        for mut walk in walks {
            walk.solvers = Mutex::default();
            walk.walkers.iter_mut().for_each(|walker| walker.design = None);
            self.0.push(walk);
        }
        self.0.drain(..self.0.len().saturating_sub(KEPT_WALKS));
        result
    }

    /// The counts at every step of a plan, with a stage of progress under `name`.
    pub fn complete(&mut self, table: &Table, plan: Plan, name: &str, control: &Control) -> Result<Vec<Counts>> {
        let n_steps = plan.lambdas.len();
        let stage = control.stage(name, n_steps * plan.replicates.count());
        self.with(table, [plan], |[walk]| {
            (0..n_steps).map(|index| walk.reach(index, table, &stage, control).cloned()).collect()
        })
    }
}

fn fingerprint(table: &Table) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    for variable in &table.variables {
        (&variable.name, variable.levels()).hash(&mut hasher);
        match &variable.values {
            Values::Continuous(values) => {
                values.iter().map(|value| value.to_bits()).collect::<Vec<_>>().hash(&mut hasher)
            }
            Values::Categorical { codes, .. } => codes.hash(&mut hasher),
        }
    }
    hasher.finish()
}
