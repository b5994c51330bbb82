//! Mixed graphical models without priors, and the steps that those with priors share.

mod choose;
mod report;
mod settings;

pub use choose::{Chooser, Selection};
pub use report::{Fitted, weight_columns};
use serde::Serialize;
pub use settings::*;

use crate::control::{Control, Spread};
use crate::data::{PerEdgeType, Survival, Table, Values};
use crate::error::within;
use crate::independence::adjusted;
use crate::mixed::resampling::{PathSpec, Walks};
use crate::mixed::{Factors, ModelMatrix, Penalty, RowChoice, Solver};
use crate::outcome::Outcome;
use crate::{Result, refuse};

/// The edges at one lambda, in columns so that a long path crosses to the page quickly.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PathNetwork {
    pub lambda: f64,
    pub sources: Vec<usize>,
    pub targets: Vec<usize>,
    pub weights: Vec<f64>,
    pub signs: Vec<i8>,
}

/// Refuses a table that no model can be fitted to.
pub fn check_table(table: &Table) -> Result<()> {
    let (n_samples, n_variables) = (table.n_samples(), table.n_variables());
    if n_variables < 2 || n_samples <= MIN_SUBSAMPLE {
        refuse!(
            "A network needs at least 2 variables and {} samples, and the table has {n_variables} and {n_samples}.",
            MIN_SUBSAMPLE + 1
        );
    }
    for variable in &table.variables {
        let is_complete = match &variable.values {
            Values::Continuous(values) | Values::Survival(Survival { times: values, .. }) => {
                values.iter().all(|value| value.is_finite())
            }
            Values::Categorical { levels, codes } => codes.iter().all(|&code| usize::from(code) < levels.len()),
        };
        if !is_complete {
            refuse!("\"{}\" has missing or infinite values. Fill them in, or leave it out.", variable.name);
        }
    }
    Ok(())
}

/// The model matrix of a whole table, once the table and the memory needed have been checked.
pub fn checked_design(table: &Table, control: &Control) -> Result<ModelMatrix> {
    check_table(table)?;
    let work = format!("Learning from {} variables and {} samples", table.n_variables(), table.n_samples());
    control.require_memory(ModelMatrix::fit_bytes(table, table.n_samples()), &work)?;
    control.stage("Measuring every pair of variables", 1);
    Ok(ModelMatrix::new(table, RowChoice::All, Spread::AllThreads))
}

/// One fit at given lambdas.
pub(super) fn learn_at(
    table: &Table,
    lambda: PerEdgeType<f64>,
    subsampling: Option<Subsampling>,
    fixed: &Factors,
    seed: u32,
    walks: &mut Walks,
    control: &Control,
) -> Result<Outcome> {
    let (design, mut selection) = (&checked_design(table, control)?, Selection::fixed(lambda));
    if let Some(subsampling) = subsampling {
        let replicates = subsampling.of(table, seed)?;
        let spec = PathSpec { replicates, lambdas: vec![lambda], factors: fixed.clone() };
        selection.counts = walks.complete(table, spec, "Fitting subsamples", control)?;
        selection.subsample_size = replicates.n_samples(table);
    }
    Ok(selection.fit(table, design, fixed, control)?.into())
}

impl Stability {
    pub(super) fn learn(
        &self,
        table: &Table,
        fixed: &Factors,
        seed: u32,
        walks: &mut Walks,
        control: &Control,
    ) -> Result<Outcome> {
        let design = &checked_design(table, control)?;
        let chooser = Chooser::new(table, design, self, fixed, seed)?;
        Ok(chooser.choose(walks, control)?.fit(table, design, fixed, control)?.into())
    }
}

/// The whole table's network at each of some falling lambdas, without priors.
pub fn lambda_path(table: &Table, lambdas: &[f64], control: &Control) -> Result<Vec<PathNetwork>> {
    let table = &*adjusted(table);
    let design = checked_design(table, control)?;
    let stage = control.stage("Fitting the path", lambdas.len());
    let (mut solver, mut start) = (Solver::new(Spread::AllThreads), None);
    let step = |&lambda: &f64| {
        within("Lambda", lambda, LAMBDA_RANGE)?;
        let fit = solver.fit(&design, &Penalty::per_type(PerEdgeType::all(lambda)), start.take(), control)?;
        let edges = start.insert(fit).edges(&design, table);
        stage.advance(1)?;
        let (sources, targets, weights, signs) = edges.iter().map(|e| (e.source, e.target, e.weight, e.sign)).collect();
        Ok(PathNetwork { lambda, sources, targets, weights, signs })
    };
    lambdas.iter().map(step).collect()
}
