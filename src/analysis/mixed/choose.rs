//! Walks down the lambda grid until the method has chosen.

use super::settings::Stability;
use crate::Result;
use crate::control::Control;
use crate::data::{EdgeType, Pair, PerEdgeType, Table};
use crate::mixed::grid::LambdaGrid;
use crate::mixed::resampling::{Counts, PathSpec, Replicates, Walks};
use crate::mixed::selection::{Rule, count_pairs};
use crate::mixed::{Factors, ModelMatrix};
use crate::outcome::{Decider, NoiseStep, PathStep};

/// The lambdas chosen, and the evidence for them.
#[derive(Debug, Clone)]
pub struct Selection {
    pub lambda: PerEdgeType<f64>,
    pub deciders: PerEdgeType<Decider>,
    pub path: Vec<PathStep>,
    /// The subsamples' counts at each step of the path. Empty for a single fit without frequencies.
    pub counts: Vec<Counts>,
    /// The step of the path that each edge type's lambda comes from.
    pub steps: PerEdgeType<usize>,
    /// The mean number of edges that shuffled data gives at these lambdas.
    pub false_edges: Option<f64>,
    /// Zero without subsamples.
    pub subsample_size: usize,
    pub noise_floor: Option<f64>,
}

impl Selection {
    /// Lambdas that nothing chose.
    pub fn fixed(lambda: PerEdgeType<f64>) -> Selection {
        let (path, counts, steps) = Default::default();
        Selection {
            lambda,
            deciders: PerEdgeType::all(Decider::User),
            path,
            counts,
            steps,
            false_edges: None,
            subsample_size: 0,
            noise_floor: None,
        }
    }

    /// The share of subsamples that selected a pair at its type's lambda.
    pub fn frequency(&self, pair: Pair, edge_type: EdgeType) -> Option<f64> {
        self.counts.get(self.steps[edge_type]).map(|counts| counts.frequency(pair))
    }
}

pub struct Chooser<'a> {
    table: &'a Table,
    design: &'a ModelMatrix,
    stability: &'a Stability,
    subsamples: Replicates,
    factors: &'a Factors,
    seed: u32,
}

impl<'a> Chooser<'a> {
    pub fn new(
        table: &'a Table,
        design: &'a ModelMatrix,
        stability: &'a Stability,
        factors: &'a Factors,
        seed: u32,
    ) -> Result<Chooser<'a>> {
        Ok(Chooser { table, design, stability, subsamples: stability.subsampling.of(table, seed)?, factors, seed })
    }

    pub fn choose(&self, walks: &mut Walks, control: &Control) -> Result<Selection> {
        let table = self.table;
        let mut selection = self.walk_down(walks, control)?;
        let plan = self.plan(self.shuffled(), vec![selection.lambda]);
        let counts = walks.complete(table, plan, "Counting the edges of shuffled data", control)?;
        selection.false_edges = Some(counts[0].mean_edges(table).sum());
        Ok(selection)
    }

    fn walk_down(&self, walks: &mut Walks, control: &Control) -> Result<Selection> {
        let Chooser { table, stability, subsamples, .. } = *self;
        let has_floor = stability.noise_floor.is_some();
        let subsample_size = subsamples.n_samples(table);
        let rule = Rule {
            is_pooled: stability.is_pooled,
            max_instability: stability.max_instability,
            max_false_share: stability.noise_floor,
            n_pairs: count_pairs(table),
            // With a neighbour for every three rows, a fit mostly reproduces its subsample. Among thousands of
            // variables that happens while the edges are still too small a share of all pairs to look unstable.
            saturating_edges: (table.n_variables() * subsample_size) as f64 / 6.0,
        };
        let grid = self.grid();
        // The largest fits go first, so that the smaller ones can fill the end of a step.
        let noise = if has_floor { &[Replicates::Whole, self.shuffled()][..] } else { &[] };
        let replicates = [noise, &[subsamples]].concat();
        let plans = replicates.iter().map(|&replicates| self.plan(replicates, grid.for_every_type())).collect();
        let n_fits = replicates.iter().map(|replicates| replicates.count()).sum();

        let mut done = 0.0;
        let mut stage_after = |path: &[PathStep]| {
            // Nobody knows where the walk will end, so the bar follows how near the rule is to stopping it.
            let span = done..(done + (1.0 - done) * 0.03_f64).max(rule.nearness(path));
            done = span.end;
            let name = format!("Fitting subsamples at lambda {:.3}", grid.lambdas[path.len()]);
            control.part_of_stage(&name, n_fits, span)
        };
        let (mut path, mut counts, first_stage) = (Vec::new(), Vec::new(), stage_after(&[]));
        let mut after_step = |walked: &[&Counts]| {
            let noise = has_floor
                .then(|| NoiseStep { edges: walked[0].mean_edges(table), false_edges: walked[1].mean_edges(table) });
            let subsamples = walked[walked.len() - 1];
            path.push(PathStep { noise, ..PathStep::new(grid.lambdas[path.len()], subsamples, table) });
            counts.push(subsamples.clone());
            rule.choose(&grid, &path).is_none().then(|| stage_after(&path))
        };
        walks.follow(table, plans, first_stage, &mut after_step, control)?;

        let choices = rule.choose(&grid, &path).expect("the end of the grid decides, if nothing else has");
        // A type without pairs takes another's lambda, which reads better than the grid's top.
        let any_step = choices.values().map(|choice| choice.step).max().unwrap_or(0);
        let steps = choices.map(|choice| if choice.decider == Decider::NoPairs { any_step } else { choice.step });
        let (lambda, deciders) = (steps.map(|step| grid.lambdas[step]), choices.map(|choice| choice.decider));
        Ok(Selection {
            lambda,
            deciders,
            counts,
            path,
            steps,
            false_edges: None,
            subsample_size,
            noise_floor: stability.noise_floor,
        })
    }

    fn grid(&self) -> LambdaGrid {
        LambdaGrid::new(
            self.design.lambda_max(),
            self.table.n_samples(),
            self.table.n_variables(),
            self.stability.n_lambdas,
        )
    }

    /// The subsamples' walk down the whole grid, of which [`Self::choose`] takes the first part.
    pub fn subsample_plan(&self) -> PathSpec {
        self.plan(self.subsamples, self.grid().for_every_type())
    }

    /// An edge type with few pairs needs more shuffles to see a false edge, and a small table can afford them.
    fn shuffled(&self) -> Replicates {
        let fewest_pairs = count_pairs(self.table).values().filter(|&pairs| pairs > 0.0).fold(f64::MAX, f64::min);
        let (wanted, affordable) = ((1000.0 / fewest_pairs) as usize, 4000 / self.table.n_variables());
        Replicates::Shuffled { count: wanted.min(affordable).clamp(4, 20), seed: self.seed }
    }

    fn plan(&self, replicates: Replicates, lambdas: Vec<PerEdgeType<f64>>) -> PathSpec {
        // A required edge is no false one, nor evidence of signal, so only subsamples have it.
        let is_subsample = matches!(replicates, Replicates::Subsamples { .. });
        let factors = self
            .factors
            .iter()
            .map(|(&pair, &factor)| (pair, if factor == 0.0 && !is_subsample { f64::INFINITY } else { factor }));
        PathSpec { replicates, lambdas, factors: factors.collect() }
    }
}
