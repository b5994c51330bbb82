//! The only randomness that does not derive from a seed.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn new_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|error| JsError::new(&format!("The browser gave no random number: {error}.")))
}
