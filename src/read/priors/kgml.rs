//! KEGG's pathway files.

use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::FxHashMap;

use super::builder::Builder;
use crate::data::prior::{PriorFile, Statement};
use crate::read::File;
use crate::{Error, Result};

pub fn is_kgml(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<pathway")
}

fn children<'a, 'input>(parent: Node<'a, 'input>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |child| child.has_tag_name(tag))
}

/// A relation joins every gene of one box to every gene of another. A box's label shows only its first
/// gene, so the genes come from its identifiers.
pub fn read(file: &File) -> Result<PriorFile> {
    let text = file.text()?;
    let document =
        Document::parse_with_options(text.trim_start(), ParsingOptions { allow_dtd: true, ..Default::default() })
            .map_err(|error| Error::Input(format!("{} is not whole KGML: {error}.", file.name)))?;
    let pathway = document.root_element();
    let mut builder = Builder::new(file);
    let source = builder.source(pathway.attribute("title").unwrap_or_default().trim());
    let entries = |kind| children(pathway, "entry").filter(move |entry| entry.attribute("type") == Some(kind));

    let mut boxes: FxHashMap<Option<&str>, Vec<usize>> = FxHashMap::default();
    for entry in entries("gene") {
        // After the organism's code comes an Entrez number or, in yeast and others, the gene's systematic name.
        let names = entry.attribute("name").unwrap_or_default().split_whitespace();
        let genes = names.map(|name| builder.variable(name.split_once(':').map_or(name, |(_, gene)| gene)));
        boxes.insert(entry.attribute("id"), genes.collect());
    }
    for group in entries("group") {
        let members = children(group, "component").filter_map(|member| boxes.get(&member.attribute("id")));
        let mut genes: Vec<usize> = members.flatten().copied().collect();
        genes.sort_unstable();
        genes.dedup();
        boxes.insert(group.attribute("id"), genes);
    }

    // A map link leads to another pathway, and is no interaction.
    for relation in children(pathway, "relation").filter(|relation| relation.attribute("type") != Some("maplink")) {
        let genes = |end| boxes.get(&relation.attribute(end)).into_iter().flatten();
        let mut kinds = children(relation, "subtype").map(|subtype| subtype.attribute("name"));
        let is_directed = kinds.any(|kind| !matches!(kind, Some("binding/association" | "dissociation")));
        for &from in genes("entry1") {
            for &to in genes("entry2") {
                builder.state(source, Statement::new(from, to, 1.0), is_directed)?;
            }
        }
    }
    Ok(builder.finish("kgml"))
}
