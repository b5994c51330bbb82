//! Walks down the lambda grid until the method has chosen.

use super::settings::{MixedMethod, MixedSettings};
use crate::Result;
use crate::control::Control;
use crate::data::{EdgeType, Table};
use crate::mixed::grid::Grid;
use crate::mixed::resampling::{Counts, Plan, Replicates, Walks};
use crate::mixed::selection::{Decider, NoiseStep, PathStep, Rule, count_pairs};
use crate::mixed::{Design, Factors, Pair};

/// The lambdas chosen, and the evidence for them.
#[derive(Debug, Clone)]
pub struct Selection {
    pub lambda: [f64; 3],
    pub deciders: [Decider; 3],
    pub path: Vec<PathStep>,
    /// The subsamples' counts at each step of the path. Empty for a single fit without frequencies.
    pub counts: Vec<Counts>,
    /// The step of the path that each edge type's lambda comes from.
    pub steps: [usize; 3],
    /// The mean number of edges that shuffled data gives at these lambdas.
    pub false_edges: Option<f64>,
}

impl Selection {
    /// The share of subsamples that selected a pair at its type's lambda.
    pub fn frequency(&self, pair: Pair, edge_type: EdgeType) -> Option<f64> {
        self.counts.get(self.steps[edge_type as usize]).map(|counts| counts.frequency(pair))
    }
}

pub struct Chooser<'a> {
    pub table: &'a Table,
    pub design: &'a Design,
    pub settings: &'a MixedSettings,
    pub factors: &'a Factors,
    pub seed: u32,
}

impl Chooser<'_> {
    /// The methods for priors choose as `auto` does.
    pub fn choose(&self, walks: &mut Walks, control: &Control) -> Result<Selection> {
        let Chooser { table, settings, .. } = *self;
        let subsamples = settings.subsamples(table, self.seed);
        if settings.method == MixedMethod::Mgm {
            let (lambda, mut counts) = (settings.lambda, Vec::new());
            if settings.frequencies {
                counts = walks.complete(table, self.plan(subsamples, vec![lambda]), "Fitting subsamples", control)?;
            }
            let deciders = [Decider::User; 3];
            return Ok(Selection { lambda, deciders, path: Vec::new(), counts, steps: [0; 3], false_edges: None });
        }
        let mut selection = self.walk_down(walks, control)?;
        let plan = self.plan(self.shuffled(), vec![selection.lambda]);
        let counts = walks.complete(table, plan, "Estimating false edges", control)?;
        selection.false_edges = Some(counts[0].mean_edges(table).iter().sum());
        Ok(selection)
    }

    fn walk_down(&self, walks: &mut Walks, control: &Control) -> Result<Selection> {
        let Chooser { table, settings, .. } = *self;
        let has_floor = !matches!(settings.method, MixedMethod::Stars | MixedMethod::Steps);
        let rule = Rule {
            is_pooled: settings.method == MixedMethod::Stars,
            max_instability: settings.max_instability,
            max_false_share: has_floor.then_some(settings.max_false_share),
            n_pairs: count_pairs(table),
            // With a neighbour for every three rows, a fit mostly reproduces its subsample. Among thousands of
            // variables that happens while the edges are still too small a share of all pairs to look unstable.
            saturating_edges: (table.n_variables() * settings.subsample_size_for(table)) as f64 / 6.0,
        };
        let grid = Grid::new(self.design.lambda_max(), table.n_samples(), table.n_variables(), settings.n_lambdas);
        let lambdas: Vec<[f64; 3]> = grid.lambdas.iter().map(|&lambda| [lambda; 3]).collect();
        let replicates = [settings.subsamples(table, self.seed), Replicates::Whole, self.shuffled()];
        let plans = replicates.map(|replicates| self.plan(replicates, lambdas.clone()));

        walks.with(table, plans, |[subsamples, whole, shuffled]| {
            let mut path: Vec<PathStep> = Vec::new();
            let mut done = 0.0;
            let choices = loop {
                if let Some(choices) = rule.choose(&grid, &path) {
                    break choices;
                }
                let (index, lambda) = (path.len(), grid.lambdas[path.len()]);
                // Nobody knows where the walk will end, so the bar follows how near the rule is to stopping it.
                let next = (done + (1.0 - done) * 0.03_f64).max(rule.nearness(&path));
                let name = format!("Fitting subsamples at lambda {lambda:.3}");
                let stage = control.part_of_stage(&name, settings.n_subsamples, done..next);
                done = next;
                let unreported = control.quiet().stage(&name, 1);
                let (counts, noise) = rayon::join(
                    || subsamples.reach(index, table, &stage, control),
                    || -> Result<_> {
                        if !has_floor {
                            return Ok(None);
                        }
                        let edges = whole.reach(index, table, &unreported, control)?.mean_edges(table);
                        let false_edges = shuffled.reach(index, table, &unreported, control)?.mean_edges(table);
                        Ok(Some(NoiseStep { edges, false_edges }))
                    },
                );
                path.push(PathStep { noise: noise?, ..PathStep::new(lambda, counts?, table) });
            };
            // A type without pairs takes another's lambda, which reads better than the grid's top.
            let any_step = choices.iter().map(|choice| choice.step).max().unwrap_or(0);
            let steps = choices.map(|choice| if choice.decider == Decider::NoPairs { any_step } else { choice.step });
            Ok(Selection {
                lambda: steps.map(|step| grid.lambdas[step]),
                deciders: choices.map(|choice| choice.decider),
                counts: subsamples.counts[..path.len()].to_vec(),
                path,
                steps,
                false_edges: None,
            })
        })
    }

    /// An edge type with few pairs needs more shuffles to see a false edge, and a small table can afford them.
    fn shuffled(&self) -> Replicates {
        let fewest_pairs = count_pairs(self.table).into_iter().filter(|&pairs| pairs > 0.0).fold(f64::MAX, f64::min);
        let (wanted, affordable) = ((1000.0 / fewest_pairs) as usize, 4000 / self.table.n_variables());
        Replicates::Shuffled { count: wanted.min(affordable).clamp(4, 20), seed: self.seed }
    }

    fn plan(&self, replicates: Replicates, lambdas: Vec<[f64; 3]>) -> Plan {
        // A required edge is no false one, nor evidence of signal, so only subsamples have it.
        let is_subsample = matches!(replicates, Replicates::Subsamples { .. });
        let factors = self
            .factors
            .iter()
            .map(|(&pair, &factor)| (pair, if factor == 0.0 && !is_subsample { f64::INFINITY } else { factor }));
        Plan { replicates, lambdas, factors: factors.collect() }
    }
}
