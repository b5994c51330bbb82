//! Formats that network programs read.

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use rustc_hash::FxHashSet;
use serde_json::{Map, Value, json};

use super::attributes::{Attribute, EdgeColumns, node_attributes, node_values, rounded, text};
use super::positions::{Placed, positions};
use crate::analysis::Run;
use crate::data::{Edge, EndMark, Network, NetworkKind};

type Xml = Writer<Vec<u8>>;

/// What a reader needs to interpret the numbers and to repeat the run.
fn graph_attributes() -> Vec<Attribute> {
    let words = ["weight_meaning", "confidence_meaning", "edgewise_version"].map(|name| (name.into(), "string"));
    words.into_iter().chain([("seed".into(), "long")]).collect()
}

fn graph_values(run: &Run) -> [Value; 4] {
    let network = &run.outcome.network;
    [json!(network.weight_meaning()), json!(network.confidence_meaning()), json!(run.version), json!(run.analysis.seed)]
}

/// Neither XML nor SIF can hold control characters.
fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), " ")
}

/// Each node's name as XML and SIF can hold it, with a number where that would be another node's.
fn printable_names(network: &Network) -> Vec<String> {
    distinct_names(network, printable)
}

fn distinct_names(network: &Network, spell: impl Fn(&str) -> String) -> Vec<String> {
    let mut taken: FxHashSet<String> = network.nodes.iter().map(|node| node.name.clone()).collect();
    let distinct = |name: &String| {
        let plain = spell(name);
        let mut offers = std::iter::once(plain.clone()).chain((2..).map(|number| format!("{plain} ({number})")));
        offers.find(|offer| offer == name || taken.insert(offer.clone())).expect("the numbers do not run out")
    };
    network.nodes.iter().map(|node| &node.name).map(distinct).collect()
}

/// Graphs have further attributes. Algorithms such as Louvain and PageRank need a weight that is never negative.
///
/// A causal graph mixes arrows with links that have no direction. GraphML has `directed="false"` for those, but
/// networkx refuses such a file and igraph ignores it, and Cytoscape JSON has nothing of the kind. So it is data.
fn graph_edge_attributes(network: &Network, columns: &EdgeColumns) -> Vec<Attribute> {
    let direction = network.kind.is_causal().then(|| ("is_directed".into(), "boolean"));
    columns.attributes().into_iter().chain([("abs_weight".into(), "double")]).chain(direction).collect()
}

/// The last goes unused where it has no attribute.
fn graph_edge_values(columns: &EdgeColumns, edge: &Edge, index: usize) -> Vec<Value> {
    [columns.values(edge, Some(index)), vec![json!(rounded(edge.weight.abs())), json!(edge.is_arrow())]].concat()
}

fn columns(run: &Run) -> EdgeColumns<'_> {
    EdgeColumns::new(&run.outcome.network, &run.findings)
}

fn position_attributes() -> Vec<Attribute> {
    ["x", "y"].map(|name| (name.into(), "double")).to_vec()
}

/// An undirected edge gets a word that claims no cause, and a causal one its mark.
fn interaction(network: &Network, edge: &Edge) -> String {
    if network.kind.is_causal() {
        return edge.as_drawn(network.kind).mark();
    }
    let words = match edge.marks {
        [EndMark::Tail, EndMark::Arrow] => ["represses", "regulates", "activates"],
        _ => ["negative_association", "association", "positive_association"],
    };
    words[(edge.sign.signum() + 1) as usize].into()
}

pub fn graphml(run: &Run, placed: &[Placed]) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None))).expect("memory can be written");
    let root = xml.create_element("graphml").with_attribute(("xmlns", "http://graphml.graphdrawing.org/xmlns"));
    root.write_inner_content(|xml| {
        for (owner, keys) in [
            ("graph", graph_attributes()),
            ("node", [node_attributes(), position_attributes()].concat()),
            ("edge", graph_edge_attributes(&run.outcome.network, &columns(run))),
        ] {
            for (name, kind) in keys {
                let attributes = [("id", &*name), ("for", owner), ("attr.name", &name), ("attr.type", kind)];
                xml.create_element("key").with_attributes(attributes).write_empty()?;
            }
        }
        let direction = if run.outcome.network.kind.has_direction() { "directed" } else { "undirected" };
        let graph = xml.create_element("graph").with_attribute(("edgedefault", direction));
        graph.write_inner_content(|xml| write_graph(xml, run, placed)).map(drop)
    })
    .expect("memory can be written");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
}

fn write_graph(xml: &mut Xml, run: &Run, placed: &[Placed]) -> std::io::Result<()> {
    let network = &run.outcome.network;
    let columns = &columns(run);
    let (node_keys, edge_keys) = (node_attributes(), graph_edge_attributes(network, columns));
    let ids = printable_names(network);
    write_data(xml, &graph_attributes(), &graph_values(run))?;
    for ((id, mut values), [x, y]) in ids.iter().zip(node_values(run)).zip(positions(run, placed)) {
        // igraph finds a node by its name.
        values[0] = json!(id);
        let node = xml.create_element("node").with_attribute(("id", id.as_str()));
        node.write_inner_content(|xml| {
            write_data(xml, &node_keys, &values)?;
            // Gephi and plotting libraries count y upwards.
            write_data(xml, &position_attributes(), &[json!(x), json!(-y)])
        })?;
    }
    for (index, edge) in network.edges.iter().enumerate() {
        let ends = [("source", ids[edge.source].as_str()), ("target", ids[edge.target].as_str())];
        let element = xml.create_element("edge").with_attributes(ends);
        element.write_inner_content(|xml| write_data(xml, &edge_keys, &graph_edge_values(columns, edge, index)))?;
    }
    Ok(())
}

fn write_data(xml: &mut Xml, keys: &[Attribute], values: &[Value]) -> std::io::Result<()> {
    for ((key, _), value) in keys.iter().zip(values.iter().map(text)).filter(|(_, value)| !value.is_empty()) {
        xml.create_element("data")
            .with_attribute(("key", key.as_str()))
            .write_text_content(BytesText::new(&printable(&value)))?;
    }
    Ok(())
}

pub fn sif(network: &Network) -> String {
    let names = printable_names(network);
    let mut has_edge = vec![false; network.nodes.len()];
    let mut lines = Vec::new();
    for edge in &network.edges {
        lines.push(format!("{}\t{}\t{}\n", names[edge.source], interaction(network, edge), names[edge.target]));
        (has_edge[edge.source], has_edge[edge.target]) = (true, true);
    }
    // In a file without any tab, spaces would split names.
    let end = if lines.is_empty() { "\t\n" } else { "\n" };
    lines.extend((0..has_edge.len()).filter(|&node| !has_edge[node]).map(|node| names[node].clone() + end));
    lines.concat()
}

pub fn cytoscape_json(run: &Run, placed: &[Placed]) -> String {
    let network = &run.outcome.network;
    let columns = &columns(run);
    let (node_keys, edge_keys) = (node_attributes(), graph_edge_attributes(network, columns));
    let data = |keys: &[Attribute], values: &[Value], more: &[(&str, &str)]| {
        let given = keys.iter().zip(values).filter(|(_, value)| !value.is_null());
        let given = given.map(|((key, _), value)| (key.to_string(), value.clone()));
        given.chain(more.iter().map(|(key, value)| (key.to_string(), json!(value)))).collect::<Map<_, _>>()
    };
    let nodes =
        network.nodes.iter().zip(node_values(run)).zip(positions(run, placed)).map(|((node, values), [x, y])| {
            let data = data(&node_keys, &values, &[("id", &node.name), ("value", &node.name)]);
            json!({ "data": data, "position": { "x": x, "y": y } })
        });
    let edges = network.edges.iter().enumerate().map(|(index, edge)| {
        let [source, target] = [edge.source, edge.target].map(|end| network.nodes[end].name.as_str());
        let more = [("source", source), ("target", target), ("interaction", &interaction(network, edge))];
        json!({ "data": data(&edge_keys, &graph_edge_values(columns, edge, index), &more) })
    });
    let document = json!({
        "data": data(&graph_attributes(), &graph_values(run), &[("name", "Edgewise network")]),
        "directed": network.kind.has_direction(),
        "multigraph": false,
        "elements": { "nodes": nodes.collect::<Value>(), "edges": edges.collect::<Value>() },
    });
    format!("{document}\n")
}

/// For Graphviz, or for dagitty, which has its own words for the kinds of graph and link.
pub fn dot(network: &Network, is_for_dagitty: bool) -> String {
    // Neither language has a way to put a backslash at the end of a name, and dagitty has no escapes.
    let names = distinct_names(network, |name| printable(name).replace('\\', "/").replace('"', "'"));
    let names: Vec<String> = names.iter().map(|name| format!("\"{name}\"")).collect();
    let link = |edge: &Edge| {
        let (edge, [source, target]) = (edge.as_drawn(network.kind), [edge.source, edge.target].map(|end| &names[end]));
        let [tail, head] = edge.marks.map(|mark| match mark {
            EndMark::Tail => "none",
            EndMark::Arrow => "normal",
            EndMark::Circle => "odot",
        });
        match is_for_dagitty {
            true => format!("  {source} {} {target}\n", edge.mark().replace("--", "-").replace('o', "@")),
            false => format!("  {source} -> {target} [dir=both, arrowtail={tail}, arrowhead={head}]\n"),
        }
    };
    let kind = match network.kind {
        _ if !is_for_dagitty => "digraph",
        NetworkKind::PartialAncestral => "pag",
        _ => "pdag",
    };
    let lines = names.iter().map(|name| format!("  {name}\n")).chain(network.edges.iter().map(link));
    format!("{kind} {{\n{}}}\n", lines.collect::<String>())
}
