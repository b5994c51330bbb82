//! Cross-validated prediction of a variable from its neighbours.

mod folds;
pub mod logistic;
mod survival;

use std::collections::BTreeSet;

use folds::{Fold, Folds, describe, feature_counts};
pub use folds::{PredictorFeature, stratified_folds};
use logistic::Logistic;
use ndarray::Axis;
use serde::Serialize;
pub use survival::{SurvivalPrediction, predict_survival};

use crate::analysis::priors::target;
use crate::analysis::{Analysis, Workspace};
use crate::control::Control;
use crate::data::{Code, Design, Note, Table, Values, Variable};
use crate::independence::{Columns, adjusted};
use crate::numeric::standardise::Moments;
use crate::{Result, refuse};

pub const DEFAULT_FOLDS: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Prediction {
    pub target: String,
    pub levels: Vec<String>,
    pub n_samples: usize,
    pub n_folds: usize,
    /// The accuracy of always guessing the commonest level.
    pub baseline_accuracy: f64,
    /// Without the priors, then with them if there are any.
    pub models: Vec<Predictor>,
    pub notes: Vec<Note>,
    #[serde(skip)]
    is_shortened: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Predictor {
    pub uses_priors: bool,
    /// The share of samples that were predicted right when held out.
    pub accuracy: f64,
    /// From the spread of the folds.
    pub standard_error: f64,
    /// Samples, with a row for each true level and a column for each predicted one.
    pub confusion: Vec<Vec<usize>>,
    /// The mean number of neighbours in a fold.
    pub n_features: f64,
    /// The mean Jaccard index of the neighbours in two folds.
    pub stability: f64,
    /// The most often used first.
    pub features: Vec<PredictorFeature>,
}

/// One model in one fold.
struct Trial {
    features: BTreeSet<String>,
    /// The true and the predicted level of each held-out sample.
    answers: Vec<(usize, usize)>,
}

impl Prediction {
    /// For the methods paragraph.
    pub fn summary(&self) -> String {
        let accuracies = self.models.iter().map(|model| {
            format!("{:.1}%{}", 100.0 * model.accuracy, if model.uses_priors { " with the priors" } else { "" })
        });
        format!(
            "{} was predicted from its neighbours by multinomial logistic regression, in {}. The accuracy was {}, against {:.1}% for guessing the commonest level.",
            self.target,
            describe(self.n_folds, self.is_shortened),
            accuracies.collect::<Vec<_>>().join(", and "),
            100.0 * self.baseline_accuracy
        )
    }
}

pub fn predict(
    workspace: &mut Workspace,
    analysis: &Analysis,
    variable: &str,
    n_folds: usize,
    control: &Control,
) -> Result<Prediction> {
    let analysis = &analysis.retargeted(variable, workspace, control)?;
    let table = workspace.table(analysis, control)?;
    let variable = &table.variables[target(analysis, &table)?];
    let Values::Categorical { levels, codes } = &variable.values else {
        refuse!("{} is continuous, and prediction needs a categorical or survival variable.", variable.name)
    };
    let classes: Vec<usize> = codes.iter().map(|&code| code.into()).collect();
    let try_model = |fold: &Fold, neighbours: &[&Variable]| {
        // A new subject's own mean is unknown, so only the covariates are taken out.
        let design = Design { subjects: None, ..fold.table.design.clone() };
        // An outcome is not known in advance.
        let variables = neighbours.iter().copied().filter(|variable| variable.survival().is_none()).cloned().collect();
        let features = Table { samples: fold.table.samples.clone(), variables, design };
        Trial::new(&adjusted(&features), &classes, levels.len(), [fold.training, fold.held_out], control)
    };
    let Folds { trials, is_shortened, mut notes } =
        Folds::run(workspace, analysis, &classes, n_folds, control, |fold| {
            fold.neighbours.iter().map(|neighbours| try_model(fold, neighbours)).collect()
        })?;
    if trials.iter().flatten().any(|trial| trial.features.is_empty()) {
        notes.push(Code::NoEdges.warning(format!(
            "In some folds {} has no neighbour, so the commonest level was predicted.",
            variable.name
        )));
    }
    let commonest = (0..levels.len()).map(|level| classes.iter().filter(|&&class| class == level).count()).max();
    Ok(Prediction {
        target: variable.name.clone(),
        levels: levels.clone(),
        n_samples: classes.len(),
        n_folds,
        baseline_accuracy: commonest.unwrap_or(0) as f64 / classes.len() as f64,
        models: trials
            .iter()
            .zip([false, true])
            .map(|(trials, uses_priors)| Predictor::new(trials, levels.len(), uses_priors))
            .collect(),
        notes,
        is_shortened,
    })
}

/// The mean, over every two sets, of their shared members over all their members. Two empty sets agree.
pub fn mean_jaccard(sets: &[&BTreeSet<String>]) -> f64 {
    let pairs = || sets.iter().enumerate().flat_map(|(index, a)| sets[..index].iter().map(move |b| (a, b)));
    let jaccard = |(a, b): (&&BTreeSet<String>, &&BTreeSet<String>)| match a.union(b).count() {
        0 => 1.0,
        all => a.intersection(b).count() as f64 / all as f64,
    };
    pairs().map(jaccard).sum::<f64>() / pairs().count() as f64
}

impl Trial {
    fn new(
        features: &Table,
        classes: &[usize],
        n_classes: usize,
        [training, held_out]: [&[usize]; 2],
        control: &Control,
    ) -> Result<Trial> {
        let mut values = Columns::new(features).values;
        // The training samples alone set each feature's centre and scale.
        for mut feature in values.rows_mut() {
            let seen = Moments::of(training.iter().map(|&row| feature[row]));
            feature.mapv_inplace(|value| seen.z_score(value));
        }
        let known: Vec<usize> = training.iter().map(|&row| classes[row]).collect();
        let model = Logistic::fit(values.select(Axis(1), training).view(), &known, n_classes, control)?;
        let predicted = model.predict(values.select(Axis(1), held_out).view());
        Ok(Trial {
            features: features.variables.iter().map(|variable| variable.name.clone()).collect(),
            answers: held_out.iter().map(|&row| classes[row]).zip(predicted).collect(),
        })
    }
}

impl Predictor {
    fn new(trials: &[Trial], n_levels: usize, uses_priors: bool) -> Predictor {
        let accuracy = |answers: &[(usize, usize)]| {
            answers.iter().filter(|(truth, guess)| truth == guess).count() as f64 / answers.len() as f64
        };
        let answers: Vec<(usize, usize)> = trials.iter().flat_map(|trial| trial.answers.iter().copied()).collect();
        let mut confusion = vec![vec![0; n_levels]; n_levels];
        answers.iter().for_each(|&(truth, guess)| confusion[truth][guess] += 1);
        let features = feature_counts(trials.iter().flat_map(|trial| &trial.features));
        let by_fold: ndarray::Array1<f64> = trials.iter().map(|trial| accuracy(&trial.answers)).collect();
        Predictor {
            uses_priors,
            accuracy: accuracy(&answers),
            standard_error: by_fold.std(1.0) / (trials.len() as f64).sqrt(),
            confusion,
            n_features: trials.iter().map(|trial| trial.features.len() as f64).sum::<f64>() / trials.len() as f64,
            stability: mean_jaccard(&trials.iter().map(|trial| &trial.features).collect::<Vec<_>>()),
            features,
        }
    }
}
