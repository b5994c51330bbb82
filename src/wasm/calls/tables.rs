//! Loading files, and looking at tables before a run.

use std::io::{self, BufRead, BufReader, Read};

use js_sys::Uint8Array;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Reply, Thrown, work, work_raw};
use edgewise::analysis::Analysis;
use edgewise::analysis::inputs::Input;
use edgewise::analysis::questions::{Question, next_question};
use edgewise::analysis::roles::{keep_samples, mark_samples, settle_roles};
use edgewise::analysis::tables::{FileSummary, summarise};
use edgewise::export::data_table;
use edgewise::prepare::genes::NameIndex;
use edgewise::prepare::overview::{Overview, VariableDetail};
use edgewise::prepare::sample_plot::{SampleColours, SamplePlot};
use edgewise::read::{File, limits, workbook};

/// A file that arrives a piece at a time, so that its text is never whole in memory.
struct Pieces {
    next: js_sys::Function,
    piece: io::Cursor<Vec<u8>>,
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            let piece = self.next.call0(&JsValue::NULL).map_err(|_| io::Error::other("it was moved or changed"))?;
            self.piece = io::Cursor::new(piece.unchecked_into::<Uint8Array>().to_vec());
        }
        self.piece.read(buffer)
    }
}

/// `next_piece` gives the file's next bytes, and none at its end. Only this thread can call it.
/// A zip archive's bytes are handed back, to be unpacked for [`load_workbook`].
#[wasm_bindgen]
pub fn load_file(name: &str, size: f64, next_piece: js_sys::Function) -> Result<Option<Vec<u8>>, Thrown> {
    let mut pieces = BufReader::new(Pieces { next: next_piece, piece: io::Cursor::default() });
    // A failure to read comes again below, where it is reported.
    let is_zip = pieces.fill_buf().is_ok_and(workbook::is_zip);
    if is_zip && size as u64 > limits::HELD_BYTES {
        return Err(limits::too_large(name, limits::HELD_BYTES, " as a workbook").into());
    }
    let file = File::from_stream(name, size as u64, pieces)?;
    if is_zip { Ok(Some(file.bytes()?.into_owned())) } else { insert(file).map(|()| None) }
}

#[wasm_bindgen]
pub fn load_workbook(name: &str, stored: Vec<u8>, unpacked: Vec<u8>) -> Result<(), Thrown> {
    insert(File::of_workbook(name, stored, unpacked))
}

fn insert(file: File) -> Result<(), Thrown> {
    work_raw(|workspace, _| {
        workspace.files.insert(file);
        Ok(())
    })
}

#[wasm_bindgen]
pub fn unload_file(name: &str) -> Result<(), Thrown> {
    work_raw(|workspace, _| {
        workspace.unload(name);
        Ok(())
    })
}

#[wasm_bindgen]
pub fn guess_input(name: &str) -> Reply<Input> {
    work(|workspace, _| workspace.files.guess(name, None))
}

#[wasm_bindgen]
pub fn guess_sheet(name: &str, sheet: String) -> Reply<Input> {
    work(|workspace, _| workspace.files.guess(name, Some(sheet)))
}

#[wasm_bindgen]
pub fn sheet_names(name: &str) -> Result<Vec<String>, Thrown> {
    work_raw(|workspace, _| workspace.files.get(name)?.sheets())
}

#[wasm_bindgen]
pub fn summarise_file(input: Ts<Input>, others: Vec<Ts<Input>>) -> Reply<FileSummary> {
    let input = input.to_rust()?;
    let others = others.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
    work(|workspace, control| summarise(workspace, &input, &others, control))
}

#[wasm_bindgen]
pub fn with_settled_roles(analysis: Ts<Analysis>) -> Reply<Analysis> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| Ok(Analysis { inputs: settle_roles(workspace, &analysis, control)?, ..analysis.clone() }))
}

/// The names of those of a folder's files that are a sample each.
#[wasm_bindgen]
pub fn sample_files(inputs: Vec<Ts<Input>>) -> Result<Vec<String>, Thrown> {
    let mut inputs = inputs.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
    work_raw(|workspace, _| {
        mark_samples(&workspace.files, &mut inputs);
        keep_samples(&mut inputs);
        Ok(inputs.iter().map(|input| input.file.clone()).collect())
    })
}

#[wasm_bindgen]
pub fn open_question(analysis: Ts<Analysis>) -> Result<Option<Ts<Question>>, Thrown> {
    let analysis = analysis.to_rust()?;
    let question = work_raw(|workspace, control| next_question(workspace, &analysis, control))?;
    Ok(question.map(|question| question.into_ts()).transpose()?)
}

#[wasm_bindgen]
pub fn table_overview(analysis: Ts<Analysis>) -> Reply<Overview> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| workspace.plan(&analysis, control)?.overview())
}

#[wasm_bindgen]
pub fn variable_detail(analysis: Ts<Analysis>, name: &str) -> Reply<VariableDetail> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| workspace.plan(&analysis, control)?.detail(name))
}

#[wasm_bindgen]
pub fn sample_plot(analysis: Ts<Analysis>) -> Reply<SamplePlot> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| workspace.plan(&analysis, control)?.sample_plot())
}

#[wasm_bindgen]
pub fn sample_colours(analysis: Ts<Analysis>, name: &str) -> Reply<SampleColours> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| workspace.plan(&analysis, control)?.sample_colours(name))
}

/// The prepared table's variable that a typed name stands for.
#[wasm_bindgen]
pub fn find_variable(analysis: Ts<Analysis>, name: &str) -> Result<Option<String>, Thrown> {
    let analysis = analysis.to_rust()?;
    work_raw(|workspace, control| {
        let variables = NameIndex::of_table(&*workspace.table(&analysis, control)?, &analysis.preparation);
        Ok(variables.find_all(&[name])?[0].map(|found| variables.names()[found.variable].clone()))
    })
}

/// The table that models are fitted to, as TSV.
#[wasm_bindgen]
pub fn prepared_table(analysis: Ts<Analysis>) -> Result<String, Thrown> {
    let analysis = analysis.to_rust()?;
    work_raw(|workspace, control| Ok(data_table(&*workspace.table(&analysis, control)?)))
}

/// The gene names in pasted text.
#[wasm_bindgen]
pub fn pasted_names(text: &str) -> Vec<String> {
    edgewise::read::names::split_list(text)
}
