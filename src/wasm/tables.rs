//! Loading files, and looking at tables before a run.

use wasm_bindgen::prelude::*;

use super::{Reply, Thrown, work, work_raw};
use crate::analysis::inputs::Input;

#[wasm_bindgen]
pub fn load_file(name: &str, bytes: Vec<u8>) -> Result<(), Thrown> {
    work_raw(|workspace, _| {
        workspace.files.add(name, bytes);
        Ok(())
    })
}

#[wasm_bindgen]
pub fn unload_file(name: &str) -> Result<(), Thrown> {
    work_raw(|workspace, _| {
        workspace.files.remove(name);
        Ok(())
    })
}

#[wasm_bindgen]
pub fn guess_input(name: &str) -> Reply<Input> {
    work(|workspace, _| workspace.files.guess(name))
}
