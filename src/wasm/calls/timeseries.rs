//! Time series.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Reply, work};
use edgewise::analysis::timeseries::views::{self, GeneModel, SeriesPreview};
use edgewise::analysis::{Analysis, verdict};
use edgewise::data::{Edge, Network};
use edgewise::outcome::{ArcScores, SliceArc};
use edgewise::simulate::timeseries::SeriesSimulation;
use edgewise::study::methods::{self, MethodScores};

#[wasm_bindgen]
pub fn preview_series(analysis: Ts<Analysis>, genes: Vec<String>) -> Reply<SeriesPreview> {
    let analysis = analysis.to_rust()?;
    work(|workspace, _| views::preview_series(workspace, &analysis, &genes))
}

#[derive(Deserialize, Tsify)]
pub struct GeneFamily {
    gene: String,
    parents: Vec<SliceArc>,
}

#[wasm_bindgen]
pub fn gene_model(analysis: Ts<Analysis>, family: Ts<GeneFamily>) -> Reply<GeneModel> {
    let (analysis, GeneFamily { gene, parents }) = (analysis.to_rust()?, family.to_rust()?);
    work(|workspace, _| views::gene_model(workspace, &analysis, &gene, parents))
}

#[derive(Serialize, Tsify)]
pub struct ScoredOutcome {
    scores: Option<ArcScores>,
}

/// The part of an outcome that is scored.
#[derive(Deserialize, Tsify)]
pub struct RankedArcs {
    network: Network,
    unchosen: Vec<Edge>,
}

#[wasm_bindgen]
pub fn score_arcs(analysis: Ts<Analysis>, arcs: Ts<RankedArcs>) -> Reply<ScoredOutcome> {
    let (analysis, RankedArcs { network, unchosen }) = (analysis.to_rust()?, arcs.to_rust()?);
    work(|workspace, _| Ok(ScoredOutcome { scores: verdict::score_arcs(workspace, &analysis, &network, &unchosen)? }))
}

#[derive(Serialize, Tsify)]
pub struct MethodComparison {
    methods: Vec<MethodScores>,
}

#[wasm_bindgen]
pub fn compare_methods(analysis: Ts<Analysis>) -> Reply<MethodComparison> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| {
        Ok(MethodComparison { methods: methods::compare_methods(workspace, &analysis, control)? })
    })
}

#[derive(Serialize, Tsify)]
pub struct SimulatedSeriesFiles {
    data: String,
    truth: String,
    perturbed_until: f64,
}

#[wasm_bindgen]
pub fn simulate_series(simulation: Ts<SeriesSimulation>, seed: u32) -> Reply<SimulatedSeriesFiles> {
    let simulation = simulation.to_rust()?;
    work(|_, control| {
        let made = simulation.run(None, seed, control)?;
        Ok(SimulatedSeriesFiles {
            data: made.data_text(),
            truth: made.truth_text(),
            perturbed_until: made.perturbed_until,
        })
    })
}
