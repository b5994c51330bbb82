//! Prior sources, gene lists and reference networks.

mod builder;
mod columns;
mod edge_list;
mod gene_lists;
mod graph_text;
mod graphs;
mod kgml;
mod matrix;
mod sif;
mod xml;

pub use gene_lists::read_gene_lists;

use super::names::has_word;
use super::{File, Rows};
use crate::data::prior::{GeneList, PriorFile};
use crate::{Result, refuse};
use columns::{Columns, missing_end};

const REFERENCE_WORDS: &str = "gold goldstandard truth groundtruth true truenetwork truegraph reference";
const PRIOR_WORDS: [&str; 6] = ["prior", "edge", "network", "interaction", "pathway", "expert"];

type Reader = fn(&File) -> Result<PriorFile>;

/// The reader of a format that its text declares.
fn declared(file: &File, text: &str, rows: &Rows) -> Option<Reader> {
    let is_headed = || Columns::find(file, rows).is_some_and(|columns| columns.has_header);
    Some(match () {
        _ if kgml::is_kgml(text) => kgml::read,
        _ if graph_text::is_graph_text(text) => graph_text::read,
        _ if graphs::is_graphml(text) => graphs::read_graphml,
        _ if graphs::is_json(text) => graphs::read_cytoscape_json,
        _ if sif::is_sif(file, text) && !is_headed() => sif::read,
        _ => return None,
    })
}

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
    let text = file.first_text().unwrap_or_default();
    // Goldberg is no gold, and DREAM4GoldStandard is.
    let name = file.name.replace(|c: char| c.is_ascii_digit(), " ");
    let is_reference =
        graph_text::is_graph_text(&text) || (has_word(&name, REFERENCE_WORDS) && !has_word(&name, "prior priors"));
    let pairs = if is_reference { Recognised::Reference } else { Recognised::Prior };
    if declared(file, &text, rows).is_some() || missing_end(rows).is_some() {
        return Some(pairs);
    }
    if gene_lists::is_gene_list(file, rows) {
        return Some(Recognised::GeneList);
    }
    let is_announced =
        is_reference || PRIOR_WORDS.iter().any(|word| name.to_lowercase().contains(word)) || extension(file) == "sif";
    let holds_pairs = matrix::is_square(rows)
        || Columns::find(file, rows).is_some_and(|columns| columns.hold_edges(rows, is_announced));
    holds_pairs.then_some(pairs)
}

/// Reads a file that is known to hold pairs or gene lists.
pub fn read_knowledge(file: &File, sheet: Option<&str>) -> Result<Knowledge> {
    let (text, rows) = (file.first_text()?, file.first_rows(sheet)?);
    if let Some(read) = declared(file, &text, &rows) {
        return read(file).map(Knowledge::Pairs);
    }
    if text.trim_start().starts_with("<?xml") {
        refuse!(
            "{} is XML, but neither a KEGG pathway (KGML) nor GraphML. Export it as an edge list or SIF.",
            file.name
        );
    }
    if let Some([found, missing]) = missing_end(&rows) {
        refuse!(
            "{} has a column \"{found}\", but its column \"{missing}\" is missing. An edge needs both ends.",
            file.name
        );
    }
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
