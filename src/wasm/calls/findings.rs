//! Modules, known edges, replication and differences.

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Reply, Thrown, work, work_raw};
use edgewise::analysis::causal::{CausalSettings, suggested_tiers};
use edgewise::analysis::inputs::Input;
use edgewise::analysis::{Analysis, evidence};
use edgewise::data::{Network, Node};
use edgewise::explore::PairPlot;
use edgewise::export::data_table;
use edgewise::library::{Library, Matched};
use edgewise::outcome::{Differences, Findings, Replication};
use edgewise::prepare::genes::NameIndex;
use edgewise::study::groups::Grouping;
use edgewise::study::known::known_edges;
use edgewise::study::modules::{self, USUAL_SUBSAMPLES};
use edgewise::study::{differences, replication};

/// The parts of a run that findings start from.
#[derive(Deserialize, Tsify)]
pub struct Learned {
    analysis: Analysis,
    network: Network,
    communities: Vec<u32>,
}

#[wasm_bindgen]
pub fn load_library(compressed: &[u8]) -> Result<(), Thrown> {
    Ok(Library::load(compressed)?)
}

/// Gives the modules and the known edges.
#[wasm_bindgen]
pub fn annotate(learned: Ts<Learned>) -> Reply<Findings> {
    let Learned { analysis, network, communities } = learned.to_rust()?;
    work(|workspace, control| {
        let library = Matched::new(&network.nodes)?;
        let modules =
            modules::find_modules(&*workspace.table(&analysis, control)?, &network, &communities, &library, control)?;
        Ok(Findings { modules: Some(modules), known: known_edges(&network, &library), ..Findings::default() })
    })
}

#[wasm_bindgen]
pub fn module_stability(learned: Ts<Learned>) -> Reply<Findings> {
    let Learned { analysis, network, communities } = learned.to_rust()?;
    work(|workspace, control| {
        let table = workspace.table(&analysis, control)?;
        let stability =
            modules::module_stability(&table, &network, &communities, USUAL_SUBSAMPLES, analysis.seed, control)?;
        Ok(Findings { stability, ..Findings::default() })
    })
}

/// As TSV.
#[wasm_bindgen]
pub fn module_scores(learned: Ts<Learned>) -> Result<String, Thrown> {
    let Learned { analysis, network, communities } = learned.to_rust()?;
    work_raw(|workspace, control| {
        Ok(data_table(&modules::module_scores(&*workspace.table(&analysis, control)?, &network, &communities)?))
    })
}

/// The score of a module's genes against a clinical variable.
#[wasm_bindgen]
pub fn module_plot(analysis: Ts<Analysis>, genes: Vec<usize>, variable: usize) -> Reply<PairPlot> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| {
        let scores = modules::score_beside(&*workspace.table(&analysis, control)?, genes, variable)?;
        evidence::pair_plot(&scores, [1, 0].map(|at| scores.variables[at].name.as_str()))
    })
}

#[wasm_bindgen]
pub fn second_cohort(analysis: Ts<Analysis>, inputs: Vec<Ts<Input>>) -> Reply<Analysis> {
    let (analysis, inputs) = (analysis.to_rust()?, inputs.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?);
    work(|_, _| Ok(analysis.second_cohort(inputs)))
}

#[wasm_bindgen]
pub fn replicate(learned: Ts<Learned>, cohort: Ts<Analysis>) -> Reply<Replication> {
    let (Learned { analysis, network, .. }, cohort) = (learned.to_rust()?, cohort.to_rust()?);
    work(|workspace, control| replication::replicate(workspace, &analysis, &network, &cohort, control))
}

#[wasm_bindgen]
pub fn differ(analysis: Ts<Analysis>, grouping: Ts<Grouping>) -> Reply<Differences> {
    let (analysis, grouping) = (analysis.to_rust()?, grouping.to_rust()?);
    work(|workspace, control| differences::differ(workspace, &analysis, &grouping, control))
}

/// With the tiers that are plain from these nodes' names.
#[wasm_bindgen]
pub fn default_directions(nodes: Vec<Ts<Node>>) -> Reply<CausalSettings> {
    let nodes = nodes.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
    work(|_, _| Ok(CausalSettings { tiers: Some(suggested_tiers(&nodes)), ..CausalSettings::default() }))
}

/// The nodes that these symbols, aliases or identifiers stand for.
#[wasm_bindgen]
pub fn find_nodes(nodes: Vec<Ts<Node>>, names: Vec<String>) -> Result<Vec<usize>, Thrown> {
    let nodes = nodes.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
    work_raw(|_, _| {
        Ok(NameIndex::of_nodes(&nodes).find_all(&names)?.into_iter().flatten().map(|found| found.variable).collect())
    })
}
