//! Tab-separated tables.

use std::borrow::Cow;

use super::attributes::{EdgeColumns, N_USUAL, node_attributes, node_values, rounded, text};
use crate::analysis::Run;
use crate::data::{Network, Table};
use crate::outcome::{Findings, Outcome};

/// A tab-separated table in which users' text stays text, in a spreadsheet too.
pub struct Tsv(csv::Writer<Vec<u8>>);

impl Tsv {
    pub fn new<T: AsRef<str>>(header: impl IntoIterator<Item = T>) -> Tsv {
        let mut table = Tsv(csv::WriterBuilder::new().delimiter(b'\t').flexible(true).from_writer(Vec::new()));
        table.row(header);
        table
    }

    pub fn row<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) {
        for cell in cells {
            self.0.write_field(defuse(cell.as_ref()).as_bytes()).expect("memory can be written");
        }
        self.0.write_record(None::<&[u8]>).expect("memory can be written");
    }

    pub fn finish(self) -> String {
        String::from_utf8(self.0.into_inner().expect("memory can be written")).expect("the cells were text")
    }
}

/// Puts an apostrophe before a cell that a spreadsheet would run as a formula.
fn defuse(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !cell.parse().is_ok_and(f64::is_finite);
    // A level such as + or -/-, or the mark -->, has nothing to compute with.
    if is_formula && !cell.chars().all(|c| "+-/>".contains(c)) { format!("'{cell}").into() } else { cell.into() }
}

/// A value that does not apply is `NA`.
pub(super) fn numbers<const N: usize>(values: Option<[f64; N]>) -> [String; N] {
    let spell = |value: f64| if value != 0.0 && value.abs() < 1e-6 { format!("{value:e}") } else { value.to_string() };
    std::array::from_fn(|index| values.map_or("NA".into(), |values| spell(rounded(values[index]))))
}

/// One row per chosen edge, strongest first. With `all`, every other pair that has a score follows.
pub fn edge_table(outcome: &Outcome, findings: &Findings, all: bool) -> String {
    let network = &outcome.network;
    let columns = EdgeColumns::new(network, findings);
    let row = |ends: [&str; 2], chosen: String, mut cells: Vec<String>| {
        cells.insert(N_USUAL, chosen);
        ends.map(String::from).into_iter().chain(cells)
    };
    let names = columns.attributes().into_iter().map(|(name, _)| name).collect();
    let mut table = Tsv::new(row(["source", "target"], "chosen".into(), names));
    let unchosen = if all { &outcome.unchosen[..] } else { &[] };
    for (edges, chosen) in [(&network.edges[..], true), (unchosen, false)] {
        for (index, edge) in edges.iter().enumerate() {
            let ends = [edge.source, edge.target].map(|end| network.nodes[end].name.as_str());
            table.row(row(
                ends,
                chosen.to_string(),
                columns.values(edge, chosen.then_some(index)).iter().map(text).collect(),
            ));
        }
    }
    table.finish()
}

/// A row per sample.
pub fn data_table(table: &Table) -> String {
    let mut rows = table.text_rows();
    let mut text = Tsv::new(rows.next().unwrap_or_default());
    rows.for_each(|row| text.row(row));
    text.finish()
}

pub(super) fn node_table(run: &Run) -> String {
    let mut table = Tsv::new(node_attributes().into_iter().map(|(name, _)| name));
    node_values(run).for_each(|values| table.row(values.iter().map(text)));
    table.finish()
}

pub(super) fn adjacency_matrix(network: &Network) -> String {
    let mut rows = vec![Vec::new(); network.nodes.len()];
    for edge in &network.edges {
        let weight = rounded(edge.weight).to_string();
        if !edge.is_arrow() {
            rows[edge.target].push((edge.source, weight.clone()));
        }
        rows[edge.source].push((edge.target, weight));
    }
    let mut table = Tsv::new(["name"].into_iter().chain(network.nodes.iter().map(|node| &*node.name)));
    for (node, weights) in network.nodes.iter().zip(&rows) {
        let mut cells = vec!["0"; network.nodes.len() + 1];
        cells[0] = &node.name;
        weights.iter().for_each(|(column, weight)| cells[column + 1] = weight);
        table.row(cells);
    }
    table.finish()
}
