//! What every export says of a node and of an edge.

use serde_json::{Value, json};

use crate::analysis::evidence::Run;
use crate::data::{Edge, Network};

/// Names and GraphML types, in the order of [`node_values`].
pub const NODE_ATTRIBUTES: [(&str, &str); 6] = [
    ("name", "string"),
    ("kind", "string"),
    ("levels", "string"),
    ("degree", "int"),
    ("strength", "double"),
    ("community", "int"),
];

/// Names and GraphML types, in the order of [`edge_values`].
pub const EDGE_ATTRIBUTES: [(&str, &str); 7] = [
    ("weight", "double"),
    ("confidence", "double"),
    ("type", "string"),
    ("sign", "int"),
    ("partial_correlation", "double"),
    ("prior_backed", "boolean"),
    ("effects", "string"),
];

/// Six significant digits, which is more than any fit supports.
pub fn rounded(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
}

/// A value as a table's cell or an element's text.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

pub fn node_values(run: &Run) -> impl Iterator<Item = [Value; 6]> {
    let network = &run.outcome.network;
    let mut totals = vec![(0, 0.0); network.nodes.len()];
    for edge in &network.edges {
        for end in [edge.source, edge.target] {
            totals[end] = (totals[end].0 + 1, totals[end].1 + edge.weight.abs());
        }
    }
    network.nodes.iter().zip(totals).zip(&run.communities).map(|((node, (degree, strength)), community)| {
        let levels = node.levels.join("; ");
        [json!(node.name), json!(node.kind), json!(levels), json!(degree), json!(rounded(strength)), json!(community)]
    })
}

pub fn edge_values(network: &Network, edge: &Edge) -> [Value; 7] {
    [
        json!(rounded(edge.weight)),
        // Unrounded, since ranking by it must tell probabilities near 1 apart.
        json!(edge.confidence),
        json!(edge.edge_type),
        json!(edge.sign),
        json!(edge.partial_correlation.map(rounded)),
        json!(edge.prior_backed),
        json!(effects(network, edge)),
    ]
}

/// `Basal: 0.4; LumA: -0.4`, or `male/yes: 0.2; ...` when both ends have levels.
fn effects(network: &Network, edge: &Edge) -> String {
    let (rows, columns) = (&network.nodes[edge.source].levels, &network.nodes[edge.target].levels);
    let width = columns.len().max(1);
    let cells = edge.effects.iter().enumerate().map(|(cell, &effect)| {
        let levels = [rows.get(cell / width), columns.get(cell % width)];
        let levels: Vec<&str> = levels.into_iter().flatten().map(String::as_str).collect();
        format!("{}: {}", levels.join("/"), rounded(effect))
    });
    cells.collect::<Vec<_>>().join("; ")
}
