//! Running an analysis.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Reply, work};
use crate::analysis::{Analysis, Outcome};

#[wasm_bindgen]
pub fn default_analysis() -> Reply<Analysis> {
    work(|_, _| Ok(Analysis::default()))
}

#[wasm_bindgen]
pub fn learn(analysis: Ts<Analysis>) -> Reply<Outcome> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| workspace.learn(&analysis, control))
}
