//! Cross-validated predictions as tab-separated tables.

use super::tables::{Tsv, numbers};
use crate::study::prediction::{Prediction, Predictor, SurvivalPrediction};

fn label(model: &Predictor) -> String {
    if model.uses_priors { "with" } else { "without" }.into()
}

/// A row for each model.
pub fn prediction_table(prediction: &Prediction) -> String {
    let mut table = Tsv::new(["priors", "accuracy", "standard_error", "baseline_accuracy", "features", "stability"]);
    for model in &prediction.models {
        let figures =
            [model.accuracy, model.standard_error, prediction.baseline_accuracy, model.n_features, model.stability];
        table.row([label(model)].into_iter().chain(numbers(Some(figures))));
    }
    table.finish()
}

pub fn risk_table(prediction: &SurvivalPrediction) -> String {
    let mut table = Tsv::new(["model", "c_index", "standard_error"]);
    for model in &prediction.models {
        table.row([model.name.clone()].into_iter().chain(numbers(Some([model.c_index, model.standard_error]))));
    }
    table.finish()
}

pub fn risk_feature_table(prediction: &SurvivalPrediction) -> String {
    let mut table = Tsv::new(["model", "feature", "folds"]);
    for model in &prediction.models {
        model
            .features
            .iter()
            .for_each(|used| table.row([model.name.clone(), used.name.clone(), used.n_folds.to_string()]));
    }
    table.finish()
}

/// A row for each model and true level, and a column for each predicted level.
pub fn confusion_table(prediction: &Prediction) -> String {
    let mut table = Tsv::new(["priors", "true_level"].into_iter().chain(prediction.levels.iter().map(String::as_str)));
    for model in &prediction.models {
        for (level, counts) in prediction.levels.iter().zip(&model.confusion) {
            table.row([label(model), level.clone()].into_iter().chain(counts.iter().map(usize::to_string)));
        }
    }
    table.finish()
}

pub fn feature_table(prediction: &Prediction) -> String {
    let mut table = Tsv::new(["priors", "feature", "folds"]);
    for model in &prediction.models {
        model
            .features
            .iter()
            .for_each(|feature| table.row([label(model), feature.name.clone(), feature.n_folds.to_string()]));
    }
    table.finish()
}
