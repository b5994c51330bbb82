//! Prior sources, gene lists and reference networks.

mod builder;
mod columns;
mod edge_list;
mod gene_lists;
mod graph_text;
mod kgml;
mod matrix;

pub use gene_lists::read_gene_lists;

use super::{File, Rows};
use crate::data::prior::{GeneList, PriorFile};
use crate::{Result, refuse};
use columns::Columns;

const REFERENCE_WORDS: [&str; 4] = ["gold", "truth", "true", "reference"];
const PRIOR_WORDS: [&str; 6] = ["prior", "edge", "network", "interaction", "pathway", "expert"];

/// What a file of knowledge is most likely meant as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Recognised {
    Prior,
    GeneList,
    Reference,
}

/// What a file that was given as a prior turns out to hold.
#[derive(Debug, Clone, PartialEq)]
pub enum Knowledge {
    Pairs(PriorFile),
    Lists(Vec<GeneList>),
}

/// `None` for anything else, such as a data table or a map of probes. `rows` are the file's first.
pub fn recognise(file: &File, rows: &Rows) -> Option<Recognised> {
    let is_named = |words: &[&str]| words.iter().any(|word| file.name.to_lowercase().contains(word));
    let text = file.first_text().unwrap_or_default();
    if graph_text::is_graph_text(&text) {
        return Some(Recognised::Reference);
    }
    if kgml::is_kgml(&text) {
        return Some(Recognised::Prior);
    }
    if gene_lists::is_gene_list(file, rows) {
        return Some(Recognised::GeneList);
    }
    let is_announced = is_named(&REFERENCE_WORDS) || is_named(&PRIOR_WORDS) || extension(file) == "sif";
    let holds_pairs = matrix::is_square(rows)
        || Columns::find(file, rows).is_some_and(|columns| columns.hold_edges(rows, is_announced));
    holds_pairs.then(|| if is_named(&REFERENCE_WORDS) { Recognised::Reference } else { Recognised::Prior })
}

/// Reads a file that is known to hold pairs or gene lists.
pub fn read_knowledge(file: &File, sheet: Option<&str>) -> Result<Knowledge> {
    let text = file.first_text()?;
    if kgml::is_kgml(&text) {
        return kgml::read(file).map(Knowledge::Pairs);
    }
    if graph_text::is_graph_text(&text) {
        return graph_text::read(file).map(Knowledge::Pairs);
    }
    if text.trim_start().starts_with("<?xml") {
        refuse!("{} is XML, but not a KEGG pathway (KGML). Export it as an edge list or SIF.", file.name);
    }
    let rows = file.first_rows(sheet)?;
    if rows.rows.is_empty() {
        refuse!("{} is empty.", file.name);
    }
    if matrix::is_square(&rows) {
        return matrix::read(file, sheet, &rows).map(Knowledge::Pairs);
    }
    if gene_lists::is_gene_list(file, &rows) {
        return read_gene_lists(file, sheet).map(Knowledge::Lists);
    }
    match Columns::find(file, &rows) {
        Some(columns) => edge_list::read(file, sheet, &rows, &columns).map(Knowledge::Pairs),
        None if gene_lists::has_gene_column(&rows) && !matrix::holds_probabilities(&rows) => {
            read_gene_lists(file, sheet).map(Knowledge::Lists)
        }
        None if matrix::is_numeric(&rows) => matrix::read(file, sheet, &rows).map(Knowledge::Pairs),
        None => refuse!(
            "{} has no two columns of names. A prior is an edge list (source, target and an optional \
             probability), a matrix, SIF, KGML or a gene list.",
            file.name
        ),
    }
}

fn unpacked_name(file: &File) -> &str {
    file.name.strip_suffix(".gz").unwrap_or(&file.name)
}

fn extension(file: &File) -> String {
    unpacked_name(file).rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_lowercase())
}

/// The name of a source that has no other.
fn stem(file: &File) -> String {
    let name = unpacked_name(file);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name).into()
}

/// A probability or a score, which may be a percentage. Typed ones may mix the decimal marks.
fn share(rows: &Rows, cell: &str) -> Option<f64> {
    let number = rows.decimal.number(cell).or_else(|| rows.decimal.number_with_either_mark(cell))?;
    Some(if cell.ends_with('%') { number / 100.0 } else { number })
}
