//! `edgewise predict`.

use edgewise::analysis::{Analysis, priors};
use edgewise::export::predictions::{confusion_table, feature_table, prediction_table, risk_feature_table, risk_table};
use edgewise::study::prediction::{DEFAULT_FOLDS, predict, predict_survival};
use edgewise::{Result, refuse};

use crate::destination::Destination;
use crate::model::ModelArguments;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folds of the cross-validation
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FOLDS)]
    folds: usize,
    /// Write the confusion matrices as TSV [default: print them with the notes]
    #[arg(long, value_name = "FILE")]
    confusion: Option<Destination>,
    /// Write each feature, and the number of folds that used it, as TSV
    #[arg(long, value_name = "FILE")]
    features: Option<Destination>,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(arguments: Arguments, mut analysis: Analysis, terminal: &Terminal) -> Result<()> {
    let Arguments { folds, confusion, features, model } = arguments;
    let mut workspace = model.load(&mut analysis)?;
    let Some(target) = &analysis.preparation.target.clone() else {
        refuse!("Name the variable to predict with --target.")
    };
    model.prepare(&mut workspace, &analysis, terminal)?;
    let table = workspace.table(&analysis, &terminal.control)?;
    if table.variables[priors::target(&analysis, &table)?].survival().is_some() {
        let prediction = predict_survival(&mut workspace, &analysis, target, folds, &terminal.control)?;
        terminal.notes(&prediction.notes);
        features.map_or(Ok(()), |path| path.write(risk_feature_table(&prediction)))?;
        return terminal.print(&risk_table(&prediction));
    }
    let prediction = predict(&mut workspace, &analysis, target, folds, &terminal.control)?;
    terminal.notes(&prediction.notes);
    match confusion {
        Some(path) => path.write(confusion_table(&prediction))?,
        None => terminal.note(&confusion_table(&prediction)),
    }
    features.map_or(Ok(()), |path| path.write(feature_table(&prediction)))?;
    terminal.print(&prediction_table(&prediction))
}
