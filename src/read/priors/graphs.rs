//! The networks of other programs, and our own exports: GraphML and Cytoscape JSON.

use roxmltree::Node;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::builder::Builder;
use super::columns::is_symmetric;
use super::xml::{children, parse};
use crate::data::prior::{PriorFile, Statement};
use crate::read::File;
use crate::{Error, Result, refuse};

pub fn is_graphml(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<graphml")
}

/// An object, or a list of them. As rows of text, it would pass for a list of genes.
pub fn is_json(text: &str) -> bool {
    let inside = text.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with('"'))
}

/// `names` gives the name of each node that has one besides its identifier, and each edge is its ends and whether it
/// has a direction.
fn network<'a>(
    file: &File,
    format: &'static str,
    names: &FxHashMap<&str, &str>,
    edges: impl Iterator<Item = Option<([&'a str; 2], bool)>>,
) -> Result<PriorFile> {
    let mut builder = Builder::new(file);
    let source = builder.source("");
    for edge in edges {
        let lacks_an_end = || Error::Input(format!("{} has an edge without a source or a target.", file.name));
        let (ends, is_directed) = edge.ok_or_else(lacks_an_end)?;
        let [from, to] = ends.map(|id| builder.variable(names.get(id).unwrap_or(&id)));
        builder.state(source, Statement::new(from, to, 1.0), is_directed)?;
    }
    Ok(builder.finish(format))
}

fn datum<'a>(element: Node<'a, '_>, key: Option<&str>) -> Option<&'a str> {
    children(element, "data").find(|data| key.is_some() && data.attribute("key") == key)?.text()
}

pub fn read_graphml(file: &File) -> Result<PriorFile> {
    let text = file.text()?;
    let document = parse(file, &text, "GraphML")?;
    let root = document.root_element();
    let key_of = |owner, name| {
        let is_named = |key: &Node| key.attribute("attr.name") == Some(name) && key.attribute("for") == Some(owner);
        children(root, "key").find(is_named)?.attribute("id")
    };
    let (name, direction) = (key_of("node", "name").or_else(|| key_of("node", "label")), key_of("edge", "is_directed"));
    let graphs = || children(root, "graph");
    let names = graphs()
        .flat_map(|graph| children(graph, "node"))
        .filter_map(|node| node.attribute("id").zip(datum(node, name)));
    let edges = graphs().flat_map(|graph| {
        let by_default = graph.attribute("edgedefault") == Some("directed");
        children(graph, "edge").map(move |edge| {
            let stated = edge.attribute("directed").or(datum(edge, direction));
            let is_directed =
                stated.map_or(by_default, |directed| directed == "1" || directed.eq_ignore_ascii_case("true"));
            Some(([edge.attribute("source")?, edge.attribute("target")?], is_directed))
        })
    });
    network(file, "GraphML", &names.collect(), edges)
}

pub fn read_cytoscape_json(file: &File) -> Result<PriorFile> {
    let document: Value = serde_json::from_str(&file.text()?)
        .map_err(|error| Error::Input(format!("{} is not whole Cytoscape JSON: {error}.", file.name)))?;
    // Cytoscape.js takes nodes and edges in two lists, or in one.
    let elements = document.get("elements").unwrap_or(&document);
    let lists = [elements, &elements["nodes"], &elements["edges"]].into_iter().filter_map(Value::as_array);
    let all = lists.flatten().filter_map(|element| element.get("data"));
    let (edges, nodes): (Vec<&Value>, Vec<&Value>) =
        all.partition(|data| data.get("target").is_some() || data.get("id").is_none());
    if nodes.is_empty() && edges.is_empty() {
        refuse!("{} is JSON, but no Cytoscape network. Export it as an edge list, SIF or GraphML.", file.name);
    }
    let names = nodes.into_iter().filter_map(|node| node["id"].as_str().zip(node["name"].as_str()));
    let edges = edges.into_iter().map(|edge| {
        let is_directed = document["directed"] != false && !edge["interaction"].as_str().is_some_and(is_symmetric);
        Some(([edge["source"].as_str()?, edge["target"].as_str()?], is_directed))
    });
    network(file, "Cytoscape JSON", &names.collect(), edges)
}
