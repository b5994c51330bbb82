//! Tab-separated tables.

use std::borrow::Cow;

use crate::analysis::Outcome;
use crate::data::{Edge, Network};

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
pub(super) fn defuse(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !cell.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{cell}").into() } else { cell.into() }
}

/// Six significant digits, which is more than any fit supports.
pub(super) fn rounded(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
}

/// One row per chosen edge, strongest first. With `all`, every other pair that has a score follows.
pub fn edge_table(outcome: &Outcome, all: bool) -> String {
    let network = &outcome.network;
    let columns = ["source", "target", "weight", "confidence", "type", "sign", "prior_backed", "chosen", "effects"];
    let mut table = Tsv::new(columns);
    let unchosen = if all { &outcome.unchosen[..] } else { &[] };
    for (edges, chosen) in [(&network.edges[..], true), (unchosen, false)] {
        for edge in edges {
            table.row([
                &network.nodes[edge.source].name,
                &network.nodes[edge.target].name,
                &rounded(edge.weight).to_string(),
                &edge.confidence.to_string(),
                edge.edge_type.name(),
                &edge.sign.to_string(),
                &edge.prior_backed.to_string(),
                &chosen.to_string(),
                &effects(network, edge),
            ]);
        }
    }
    table.finish()
}

/// `Basal: 0.4; LumA: -0.4`, or `male/yes: 0.2; ...` when both ends have levels.
pub(super) fn effects(network: &Network, edge: &Edge) -> String {
    let (rows, columns) = (&network.nodes[edge.source].levels, &network.nodes[edge.target].levels);
    let width = columns.len().max(1);
    let cells = edge.effects.iter().enumerate().map(|(cell, &effect)| {
        let levels = [rows.get(cell / width), columns.get(cell % width)];
        let levels: Vec<&str> = levels.into_iter().flatten().map(String::as_str).collect();
        format!("{}: {}", levels.join("/"), rounded(effect))
    });
    cells.collect::<Vec<_>>().join("; ")
}
