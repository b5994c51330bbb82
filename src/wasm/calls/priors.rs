//! Prior sources, pathways and prediction.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Reply, Thrown, work};
use edgewise::analysis::Analysis;
use edgewise::analysis::inputs::{Input, Role};
use edgewise::analysis::priors::{self, NodeSet, PriorCoverage};
use edgewise::data::Node;
use edgewise::export::predictions::{confusion_table, feature_table, prediction_table, risk_feature_table, risk_table};
use edgewise::export::priors::{pathway_edge_table, pathway_table};
use edgewise::prepare::genes::Identifiers;
use edgewise::read::File;
use edgewise::read::priors::read_gene_lists;
use edgewise::study::groups::Grouping;
use edgewise::study::pathways::{self, PathwayStudy};
use edgewise::study::prediction::{self, DEFAULT_FOLDS, Prediction, SurvivalPrediction};

#[wasm_bindgen]
pub fn load_identifiers(compressed: &[u8]) -> Result<(), Thrown> {
    Ok(Identifiers::load(compressed)?)
}

#[wasm_bindgen]
pub fn prior_coverage(analysis: Ts<Analysis>) -> Reply<PriorCoverage> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| priors::prior_coverage(workspace, &analysis, control))
}

/// A prior and the text of its file.
#[derive(Serialize, Tsify)]
pub struct PastedList {
    input: Input,
    text: String,
}

/// Writes the list as one column, which no reader takes for edges.
#[wasm_bindgen]
pub fn pasted_gene_list(name: String, text: String) -> Reply<PastedList> {
    work(|_, _| {
        let lists = read_gene_lists(&File::new(&name, text.into_bytes()), None)?;
        let genes =
            lists.iter().flat_map(|list| &list.genes).map(|gene| format!("\"{}\"\n", gene.replace('"', "\"\"")));
        Ok(PastedList { input: Input::new(&name, Role::Prior), text: genes.collect() })
    })
}

#[derive(Serialize, Tsify)]
pub struct NodeSets {
    sets: Vec<NodeSet>,
}

#[wasm_bindgen]
pub fn gene_sets(analysis: Ts<Analysis>, nodes: Vec<Ts<Node>>) -> Reply<NodeSets> {
    let (analysis, nodes) = (analysis.to_rust()?, nodes.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?);
    work(|workspace, _| Ok(NodeSets { sets: priors::node_sets(workspace, &analysis, &nodes)? }))
}

/// A study, and its tables as TSV.
#[derive(Serialize, Tsify)]
pub struct ScoredPathways {
    study: PathwayStudy,
    summary: String,
    pathway_table: String,
    edge_table: String,
}

#[wasm_bindgen]
pub fn score_pathways(analysis: Ts<Analysis>, grouping: Option<Ts<Grouping>>) -> Reply<ScoredPathways> {
    let (analysis, grouping) = (analysis.to_rust()?, grouping.map(|grouping| grouping.to_rust()).transpose()?);
    work(|workspace, control| {
        let study = pathways::score_pathways(workspace, &analysis, grouping.as_ref(), control)?;
        Ok(ScoredPathways {
            summary: study.summary(),
            pathway_table: pathway_table(&study),
            edge_table: pathway_edge_table(&study),
            study,
        })
    })
}

/// A prediction, and its tables as TSV.
#[derive(Serialize, Tsify)]
pub struct Predicted {
    prediction: Prediction,
    summary: String,
    summary_table: String,
    confusion_table: String,
    feature_table: String,
}

#[wasm_bindgen]
pub fn predict(analysis: Ts<Analysis>, variable: String) -> Reply<Predicted> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| {
        let prediction = prediction::predict(workspace, &analysis, &variable, DEFAULT_FOLDS, control)?;
        Ok(Predicted {
            summary: prediction.summary(),
            summary_table: prediction_table(&prediction),
            confusion_table: confusion_table(&prediction),
            feature_table: feature_table(&prediction),
            prediction,
        })
    })
}

/// A prediction of survival, and its tables as TSV.
#[derive(Serialize, Tsify)]
pub struct PredictedSurvival {
    prediction: SurvivalPrediction,
    summary: String,
    summary_table: String,
    feature_table: String,
}

#[wasm_bindgen]
pub fn predict_survival(analysis: Ts<Analysis>, variable: String) -> Reply<PredictedSurvival> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| {
        let prediction = prediction::predict_survival(workspace, &analysis, &variable, DEFAULT_FOLDS, control)?;
        Ok(PredictedSurvival {
            summary: prediction.summary(),
            summary_table: risk_table(&prediction),
            feature_table: risk_feature_table(&prediction),
            prediction,
        })
    })
}
