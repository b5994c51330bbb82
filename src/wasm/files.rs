//! The browser's module for workbooks, project files and exports. They need no workspace, and their libraries would be a third of the engine's
//! download.

mod allocator;
mod faults;
mod reply;

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use crate::reply::{Reply, Thrown};
use edgewise::Error;
use edgewise::analysis::Fingerprint;
use edgewise::export::{ExportFormat, Placed, export_placed, methods_text, priors};
use edgewise::outcome::PriorReport;
use edgewise::project::{Archive, ArchiveWriter, Project, entry_name};
use edgewise::read::xlsx;

const PIECE_BYTES: usize = 1 << 22;

/// There is one thread here, so a fault is already where the page hears it.
fn pass_on_fault(_: &str) {}

#[wasm_bindgen(start)]
fn start() {
    faults::watch_for_panics();
}

/// What the engine's `load_workbook` needs.
#[wasm_bindgen]
pub fn unpack_workbook(name: &str, bytes: &[u8]) -> Result<Vec<u8>, Thrown> {
    Ok(xlsx::unpack(name, bytes)?)
}

/// Large results come back as JSON, which is quicker for the page than cloning them.
fn parse<T: serde::de::DeserializeOwned>(json: &str) -> edgewise::Result<T> {
    serde_json::from_slice(json.as_bytes())
        .map_err(|error| Error::Input(format!("The result cannot be read: {error}.")))
}

#[wasm_bindgen]
pub fn export_run(run_json: &str, format: Ts<ExportFormat>, placed_json: Option<String>) -> Result<String, Thrown> {
    let placed: Vec<Placed> = parse(placed_json.as_deref().unwrap_or("[]"))?;
    Ok(export_placed(&parse(run_json)?, format.to_rust()?, &placed))
}

/// `studies` are the summaries of the run's saved studies.
#[wasm_bindgen]
pub fn methods_of(run_json: &str, studies: Vec<String>) -> Result<String, Thrown> {
    Ok(methods_text(&parse(run_json)?, &studies))
}

#[wasm_bindgen]
pub fn source_table(report: Ts<PriorReport>) -> Result<String, Thrown> {
    Ok(priors::source_table(&report.to_rust()?))
}

/// Checks, and if need be migrates, a project from a link or the browser's storage.
#[wasm_bindgen]
pub fn read_project(name: &str, json: &str) -> Reply<Project> {
    Ok(Project::from_json(name, json.as_bytes())?.into_ts()?)
}

/// A project file with these inputs. They are read from `blobs`, since the engine keeps no large file's text.
#[wasm_bindgen]
pub fn save_project(json: &str, files: Vec<Ts<Fingerprint>>, blobs: Vec<Blob>) -> Result<Vec<u8>, Thrown> {
    // What cannot be opened again must not look saved.
    Project::from_json("The project", json.as_bytes())?;
    let mut archive = ArchiveWriter::of_json(json.as_bytes())?;
    let reader = FileReaderSync::new().expect("the module runs in a worker");
    for (file, blob) in files.iter().zip(&blobs) {
        let file = file.to_rust()?;
        let gone = |_| Error::Input(format!("{} was moved or changed. Add it again before saving.", file.name));
        let pieces = (0..file.bytes).step_by(PIECE_BYTES).map(|start| {
            let piece = blob.slice_with_f64_and_f64(start as f64, start as f64 + PIECE_BYTES as f64);
            let piece = piece.and_then(|piece| reader.read_as_array_buffer(&piece)).map_err(gone)?;
            Ok(js_sys::Uint8Array::new(&piece).to_vec())
        });
        archive.add_file(&file, pieces)?;
    }
    Ok(archive.finish()?)
}

#[wasm_bindgen]
pub fn open_project(name: &str, bytes: &[u8]) -> Reply<Project> {
    Ok(Archive::open(name, bytes)?.project()?.into_ts()?)
}

/// The input files that a project holds, by the names of their entries.
#[wasm_bindgen(unchecked_return_type = "Map<string, Uint8Array<ArrayBuffer>>")]
pub fn project_files(name: &str, bytes: &[u8]) -> Result<js_sys::Map, Thrown> {
    let mut archive = Archive::open(name, bytes)?;
    let project = archive.project()?;
    let files = js_sys::Map::new();
    for file in project.files.iter().chain(project.runs.iter().flat_map(|run| &run.files)) {
        let key = JsValue::from(entry_name(file));
        if !files.has(&key)
            && let Some(bytes) = archive.file(file)?
        {
            files.set(&key, &js_sys::Uint8Array::from(&bytes[..]));
        }
    }
    Ok(files)
}

/// Tells one version of a project file from another.
#[wasm_bindgen]
pub fn checksum(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}
