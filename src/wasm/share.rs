//! Exports and project files.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Reply, Thrown, work, work_raw};
use crate::analysis::Analysis;
use crate::analysis::evidence::Run;
use crate::export::{ExportFormat, export};
use crate::project::{Archive, ArchiveWriter, Project};

#[wasm_bindgen]
pub fn export_run(run: Ts<Run>, format: Ts<ExportFormat>) -> Result<String, Thrown> {
    Ok(export(&run.to_rust()?, format.to_rust()?))
}

#[wasm_bindgen]
pub fn empty_project() -> Reply<Project> {
    work(|_, _| Ok(Project::new(Analysis::default())))
}

/// Checks, and if need be migrates, a project from a link or the browser's storage.
#[wasm_bindgen]
pub fn read_project(name: &str, json: &str) -> Reply<Project> {
    work(|_, _| Project::from_json(name, json.as_bytes()))
}

/// A project file that holds the loaded files of these names.
#[wasm_bindgen]
pub fn save_project(json: &str, names: Option<Vec<String>>) -> Result<Vec<u8>, Thrown> {
    let names = names.unwrap_or_default();
    work_raw(|workspace, control| {
        let mut archive = ArchiveWriter::new(&Project::from_json("The project", json.as_bytes())?)?;
        let stage = control.stage("Packing the files", names.len());
        for name in &names {
            archive.add_file(&workspace.files.get(name)?.bytes()?)?;
            stage.advance(1)?;
        }
        archive.finish()
    })
}

#[wasm_bindgen]
pub fn open_project(name: &str, bytes: &[u8]) -> Reply<Project> {
    work(|_, _| Archive::open(name, bytes)?.project())
}

/// The input files that a project holds, by name. Of two with one name, the later version is given.
#[wasm_bindgen(unchecked_return_type = "Map<string, Uint8Array<ArrayBuffer>>")]
pub fn project_files(name: &str, bytes: &[u8]) -> Result<js_sys::Map, Thrown> {
    let mut archive = Archive::open(name, bytes)?;
    let project = archive.project()?;
    let files = js_sys::Map::new();
    for file in project.files.iter().chain(project.runs.iter().rev().flat_map(|run| &run.files)) {
        let key = JsValue::from(&file.name);
        if !files.has(&key)
            && let Some(bytes) = archive.file(file)?
        {
            files.set(&key, &js_sys::Uint8Array::from(&bytes[..]));
        }
    }
    Ok(files)
}
