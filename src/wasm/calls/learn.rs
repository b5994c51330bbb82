//! Running an analysis, and simulating a table for one.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Reply, Thrown, work};
use edgewise::analysis::Analysis;
use edgewise::analysis::mixed::{self, PathNetwork};
use edgewise::export::data_table;
use edgewise::outcome::Outcome;
use edgewise::simulate::causes::circuits;
use edgewise::simulate::genes::GeneSimulation;
use edgewise::simulate::mixed::{Experts, MixedSimulation, sources_text};

#[wasm_bindgen]
pub fn default_analysis() -> Reply<Analysis> {
    work(|_, _| Ok(Analysis::default()))
}

#[wasm_bindgen]
pub fn learn(analysis: Ts<Analysis>) -> Reply<Outcome> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| analysis.learn(workspace, control))
}

#[derive(Serialize, Tsify)]
pub struct LambdaPath {
    networks: Vec<PathNetwork>,
}

#[wasm_bindgen]
pub fn lambda_path(analysis: Ts<Analysis>, lambdas: Vec<f64>) -> Reply<LambdaPath> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| {
        Ok(LambdaPath { networks: mixed::lambda_path(&*workspace.table(&analysis, control)?, &lambdas, control)? })
    })
}

#[derive(Default, Serialize, Deserialize, Tsify)]
pub struct MixedSimulator {
    simulation: MixedSimulation,
    experts: Experts,
}

/// The text of three TSV files.
#[derive(Serialize, Tsify)]
pub struct SimulatedFiles {
    data: String,
    truth: String,
    experts: String,
}

#[wasm_bindgen]
pub fn default_mixed_simulator() -> Reply<MixedSimulator> {
    work(|_, _| Ok(MixedSimulator::default()))
}

#[derive(Serialize, Tsify)]
pub struct SimulatedGenes {
    data: String,
    truth: String,
}

#[wasm_bindgen]
pub fn simulate_genes(simulation: Ts<GeneSimulation>, seed: u32) -> Reply<SimulatedGenes> {
    let simulation = simulation.to_rust()?;
    work(|_, control| {
        let simulated = simulation.run(seed, control)?;
        Ok(SimulatedGenes { data: data_table(&simulated.table), truth: simulated.truth_text() })
    })
}

/// As TSV.
#[wasm_bindgen]
pub fn simulate_circuits(n_samples: usize, seed: u32) -> Result<String, Thrown> {
    Ok(data_table(&circuits(n_samples, seed)?))
}

#[wasm_bindgen]
pub fn simulate_mixed(simulator: Ts<MixedSimulator>, seed: u32) -> Reply<SimulatedFiles> {
    let MixedSimulator { simulation, experts } = simulator.to_rust()?;
    work(|_, control| {
        let simulated = simulation.run(seed, control)?;
        let experts = sources_text(&simulated.experts(&experts, seed)?, &simulated.table);
        Ok(SimulatedFiles { data: simulated.data_text(), truth: simulated.truth_text(), experts })
    })
}
