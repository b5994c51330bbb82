//! Formats that network programs read.

use serde_json::{Map, Value, json};

use super::attributes::{EDGE_ATTRIBUTES, NODE_ATTRIBUTES, edge_values, node_values};
use crate::analysis::evidence::Run;
use crate::data::{Edge, Network};


/// What a reader needs to interpret the numbers and to repeat the run.
const GRAPH_ATTRIBUTES: [(&str, &str); 4] =
    [("weight_meaning", "string"), ("confidence_meaning", "string"), ("edgewise_version", "string"), ("seed", "long")];

fn graph_values(run: &Run) -> [Value; 4] {
    let network = &run.outcome.network;
    [json!(network.weight_meaning), json!(network.confidence_meaning), json!(run.version), json!(run.analysis.seed)]
}

/// Neither XML nor SIF can hold control characters.
fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), " ")
}

/// An undirected edge gets a word that claims no cause.
fn interaction(network: &Network, edge: &Edge) -> &'static str {
    let words = match network.directed {
        true => ["represses", "regulates", "activates"],
        false => ["negative_association", "association", "positive_association"],
    };
    words[(edge.sign.signum() + 1) as usize]
}

pub fn sif(network: &Network) -> String {
    let name = |node: usize| printable(&network.nodes[node].name);
    let mut has_edge = vec![false; network.nodes.len()];
    let mut lines = Vec::new();
    for edge in &network.edges {
        lines.push(format!("{}\t{}\t{}\n", name(edge.source), interaction(network, edge), name(edge.target)));
        (has_edge[edge.source], has_edge[edge.target]) = (true, true);
    }
    // In a file without any tab, spaces would split names.
    let end = if lines.is_empty() { "\t\n" } else { "\n" };
    lines.extend((0..has_edge.len()).filter(|&node| !has_edge[node]).map(|node| name(node) + end));
    lines.concat()
}

pub fn cytoscape_json(run: &Run) -> String {
    let network = &run.outcome.network;
    let data = |keys: &[(&str, &str)], values: &[Value], more: &[(&str, &str)]| {
        let given = keys.iter().zip(values).filter(|(_, value)| !value.is_null());
        let given = given.map(|((key, _), value)| (key.to_string(), value.clone()));
        given.chain(more.iter().map(|(key, value)| (key.to_string(), json!(value)))).collect::<Map<_, _>>()
    };
    let nodes = network.nodes.iter().zip(node_values(run)).map(|(node, values)| {
        json!({ "data": data(&NODE_ATTRIBUTES, &values, &[("id", &node.name), ("value", &node.name)]) })
    });
    let edges = network.edges.iter().map(|edge| {
        let [source, target] = [edge.source, edge.target].map(|end| network.nodes[end].name.as_str());
        let more = [("source", source), ("target", target), ("interaction", interaction(network, edge))];
        json!({ "data": data(&EDGE_ATTRIBUTES, &edge_values(network, edge), &more) })
    });
    let document = json!({
        "data": data(&GRAPH_ATTRIBUTES, &graph_values(run), &[("name", "Edgewise network")]),
        "directed": network.directed,
        "multigraph": false,
        "elements": { "nodes": nodes.collect::<Value>(), "edges": edges.collect::<Value>() },
    });
    format!("{document}\n")
}
