//! Cross-validated prediction of survival from its neighbours, beside that from the clinical variables alone.

use ndarray::{Array1, Axis};
use serde::Serialize;

use super::folds::{Fold, Folds, PredictorFeature, describe, feature_counts};
use crate::analysis::hazards::Regressors;
use crate::analysis::priors::target;
use crate::analysis::{Analysis, Workspace};
use crate::control::Control;
use crate::data::{Note, Variable};
use crate::survival::{Cox, concordance};
use crate::{Result, refuse};

/// The ridge for each column. It keeps a model of many clinical variables from fitting noise.
const RIDGE: f64 = 0.5;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SurvivalPrediction {
    pub target: String,
    pub n_samples: usize,
    pub n_events: usize,
    pub n_folds: usize,
    /// The clinical variables alone, then the neighbours without the priors, then with them if there are any.
    pub models: Vec<RiskModel>,
    pub notes: Vec<Note>,
    #[serde(skip)]
    is_shortened: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct RiskModel {
    pub name: String,
    /// Harrell's C, over the pairs of samples that were held out together.
    pub c_index: f64,
    /// From the spread of the folds.
    pub standard_error: f64,
    pub features: Vec<PredictorFeature>,
}

/// One model's features in one fold, and its concordant and comparable pairs.
type Trial = (Vec<String>, [f64; 2]);

impl SurvivalPrediction {
    /// For the methods paragraph.
    pub fn summary(&self) -> String {
        let scores: Vec<String> =
            self.models.iter().map(|model| format!("{:.2} for the {}", model.c_index, model.name)).collect();
        format!(
            "{} was predicted by Cox's model, in {}. Harrell's C was {}.",
            self.target,
            describe(self.n_folds, self.is_shortened),
            scores.join(" and ")
        )
    }
}

pub fn predict_survival(
    workspace: &mut Workspace,
    analysis: &Analysis,
    variable: &str,
    n_folds: usize,
    control: &Control,
) -> Result<SurvivalPrediction> {
    let analysis = &analysis.retargeted(variable, workspace, control)?;
    let table = workspace.table(analysis, control)?;
    let variable = &table.variables[target(analysis, &table)?];
    let Some(survival) = variable.survival() else { refuse!("{} is not a survival variable.", variable.name) };
    let n_events = survival.n_events();
    if n_events < 2 * n_folds {
        refuse!("{} has {n_events} events, and {n_folds} folds need {}.", variable.name, 2 * n_folds);
    }
    let classes: Vec<usize> = survival.events.iter().map(|&is_event| is_event.into()).collect();
    let score = |fold: &Fold, features: &[&Variable]| -> Result<Trial> {
        let features: Vec<&Variable> =
            features.iter().copied().filter(|feature| feature.survival().is_none()).collect();
        let Regressors { values, strata, .. } = Regressors::new(fold.table, features.iter().copied());
        let strata: Vec<Vec<usize>> = strata
            .into_iter()
            .map(|rows| rows.into_iter().filter(|row| fold.training.binary_search(row).is_ok()).collect())
            .collect();
        let ridge = RIDGE * values.ncols() as f64;
        let cox = if values.ncols() > 0 { Cox::fit(survival, values.view(), &strata, ridge, control)? } else { None };
        let coefficients = cox.map_or_else(|| Array1::zeros(values.ncols()), |cox| cox.coefficients);
        let risks = values.select(Axis(0), fold.held_out).dot(&coefficients).to_vec();
        Ok((
            features.iter().map(|feature| feature.name.clone()).collect(),
            concordance(&survival.select_rows(fold.held_out), &risks),
        ))
    };
    let Folds { trials, is_shortened, notes } = Folds::run(workspace, analysis, &classes, n_folds, control, |fold| {
        let clinical = fold.table.variables.iter().filter(|variable| !variable.is_gene).collect();
        [&clinical].into_iter().chain(&fold.neighbours).map(|features| score(fold, features)).collect()
    })?;
    let model = |(trials, name): (&Vec<Trial>, &str)| {
        let [right, all] = [0, 1].map(|count| trials.iter().map(|(_, counts)| counts[count]).sum::<f64>());
        let by_fold: Array1<f64> =
            trials.iter().filter(|(_, [_, all])| *all > 0.0).map(|(_, [right, all])| right / all).collect();
        RiskModel {
            name: name.into(),
            c_index: if all > 0.0 { right / all } else { 0.5 },
            standard_error: if by_fold.len() > 1 { by_fold.std(1.0) / (by_fold.len() as f64).sqrt() } else { 0.5 },
            features: feature_counts(trials.iter().flat_map(|(features, _)| features)),
        }
    };
    let names = ["clinical variables alone", "neighbours", "neighbours, with the priors"];
    let models = trials.iter().zip(names).map(model).collect();
    Ok(SurvivalPrediction {
        target: variable.name.clone(),
        n_samples: classes.len(),
        n_events,
        n_folds,
        models,
        notes,
        is_shortened,
    })
}
