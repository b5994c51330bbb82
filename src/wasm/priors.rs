//! Prior sources, pathways and prediction.

use wasm_bindgen::prelude::*;

use super::Thrown;
use crate::prepare::genes::Identifiers;

#[wasm_bindgen]
pub fn load_identifiers(compressed: &[u8]) -> Result<(), Thrown> {
    Ok(Identifiers::load(compressed)?)
}
