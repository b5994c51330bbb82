//! The folds of a cross-validation. Each chooses its own genes and learns its own network, so the held-out samples
//! inform nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::seq::SliceRandom;
use serde::Serialize;

use crate::Result;
use crate::analysis::priors::{Priors, target};
use crate::analysis::support::Setting;
use crate::analysis::{Analysis, Method, Workspace, learn_table};
use crate::control::{Control, Spread, stream};
use crate::data::{Code, Note, Order, Table, Variable};
use crate::error::within;
use crate::independence::Strata;
use crate::mixed::resampling::Walks;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PredictorFeature {
    pub name: String,
    pub n_folds: usize,
}

pub struct Fold<'a> {
    pub table: &'a Table,
    /// Sorted rows.
    pub training: &'a [usize],
    pub held_out: &'a [usize],
    /// The target's, in the network without the priors, and then with them if there are any.
    pub neighbours: Vec<Vec<&'a Variable>>,
}

pub struct Folds<T> {
    /// For each model, its trial in each fold.
    pub trials: Vec<Vec<T>>,
    /// Whether the networks came from a shortened run of the default method.
    pub is_shortened: bool,
    pub notes: Vec<Note>,
}

impl<T: Send> Folds<T> {
    /// The folds are alike in their `classes`. `try_fold` gives a trial of each model.
    pub fn run(
        workspace: &mut Workspace,
        analysis: &Analysis,
        classes: &[usize],
        n_folds: usize,
        control: &Control,
        try_fold: impl Fn(&Fold) -> Result<Vec<T>> + Sync,
    ) -> Result<Folds<T>> {
        let table = workspace.table(analysis, control)?;
        let units = table.design.units(classes.len());
        within("The number of folds", n_folds, 2..=units.len().min(100))?;
        let fold_of = stratified_folds(classes, &units, n_folds, analysis.seed);
        let Priors { sources, mut notes, .. } = Priors::of(workspace, analysis, &table)?;
        notes.retain(Note::is_warning);
        let method = Method::of(analysis)?.sketched();
        let takes_priors = analysis.mixed.method.reads(Setting::Priors);
        if !sources.is_empty() && !takes_priors {
            notes.push(
                Code::PriorsUnused.warning("This method does not use priors, so there is only the model without them."),
            );
        }

        let n_networks = 1 + usize::from(takes_priors && !sources.is_empty());
        let (stage, control) = (control.stage("Learning the network of each fold", n_folds), &control.quiet());
        let try_models = |(training, held_out, table, priors): (Vec<usize>, Vec<usize>, Arc<Table>, Priors)| {
            let (target, training_table) = (target(analysis, &table)?, table.select_rows(&training));
            // The fold's two networks share their fits, which must not push the whole table's out of the cache.
            let walks = &mut Walks::default();
            let neighbours_with = |priors: Priors| {
                let edges =
                    learn_table(&training_table, &priors, &method, analysis.seed, walks, control)?.network.edges;
                let touching = edges.iter().filter(|edge| edge.source == target || edge.target == target);
                Ok(touching.map(|edge| &table.variables[edge.source + edge.target - target]).collect())
            };
            let neighbours = [priors.without_sources(), priors]
                .into_iter()
                .take(n_networks)
                .map(neighbours_with)
                .collect::<Result<_>>()?;
            let trials = try_fold(&Fold { table: &table, training: &training, held_out: &held_out, neighbours })?;
            stage.advance(1).map(|()| trials)
        };
        let is_shortened = matches!(method, Method::Posterior(_));
        // The lasso methods spread their own subsamples over the threads.
        let n_at_once = if is_shortened { Strata::n_at_once(&table, control) } else { 1 };
        let mut trials: Vec<Vec<T>> = Vec::new();
        for first in (0..n_folds).step_by(n_at_once) {
            let prepare = |fold: usize| {
                let (held_out, training): (Vec<usize>, Vec<usize>) =
                    (0..classes.len()).partition(|&row| fold_of[row] == fold);
                let table = workspace.table_trained_on(analysis, &training, control)?;
                let priors = Priors::of(workspace, analysis, &table)?;
                Ok((training, held_out, table, priors))
            };
            let prepared = (first..n_folds).take(n_at_once).map(prepare).collect::<Result<Vec<_>>>()?;
            for of_fold in Spread::AllThreads.try_map(prepared.into_iter(), try_models)? {
                trials.resize_with(of_fold.len(), Vec::new);
                trials.iter_mut().zip(of_fold).for_each(|(trials, trial)| trials.push(trial));
            }
        }
        Ok(Folds { trials, is_shortened, notes })
    }
}

/// For the methods paragraph.
pub fn describe(n_folds: usize, is_shortened: bool) -> String {
    let how = if is_shortened { ", by a shortened run of the default method" } else { "" };
    format!("a {n_folds}-fold cross-validation that chose the genes and learned the network inside each fold{how}")
}

/// Each sample's fold. Every class's units are dealt out in turn, so the folds are alike in size and makeup.
pub fn stratified_folds(classes: &[usize], units: &[Vec<usize>], n_folds: usize, seed: u32) -> Vec<usize> {
    let mut units: Vec<&Vec<usize>> = units.iter().collect();
    units.shuffle(&mut stream(seed, "folds", 0));
    units.order_by_key(|rows| classes[rows[0]]);
    let mut folds = vec![0; classes.len()];
    for (turn, rows) in units.into_iter().enumerate() {
        rows.iter().for_each(|&row| folds[row] = turn % n_folds);
    }
    folds
}

/// The most often used first.
pub fn feature_counts<'a>(used: impl Iterator<Item = &'a String>) -> Vec<PredictorFeature> {
    let mut uses: BTreeMap<&String, usize> = BTreeMap::new();
    used.for_each(|name| *uses.entry(name).or_default() += 1);
    let mut features: Vec<_> =
        uses.into_iter().map(|(name, n_folds)| PredictorFeature { name: name.clone(), n_folds }).collect();
    features.order_by_key(|feature| std::cmp::Reverse(feature.n_folds));
    features
}
