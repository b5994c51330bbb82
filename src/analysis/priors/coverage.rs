//! What each prior covers and what did not match, to be shown before a run.

use serde::Serialize;

use super::knowledge::MatchedFile;
use super::sources::{Constraints, link, why_unused};
use crate::analysis::inputs::Role;
use crate::analysis::{Analysis, Workspace};
use crate::control::Control;
use crate::data::Table;
use crate::data::prior::Source;
use crate::data::{Node, Order};
use crate::prepare::genes::{MatchedBy, NameIndex, readable};
use crate::{Error, Result};

/// The unmatched names listed for a file, and for each source in it.
const NAMES_PER_FILE: usize = 2000;
const NAMES_PER_SOURCE: usize = 8;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PriorCoverage {
    /// The clinical variables first.
    pub variables: Vec<String>,
    pub files: Vec<FileCoverage>,
    /// The genes that some prior mentions, and all genes.
    pub n_genes_covered: usize,
    pub n_genes: usize,
    /// What is wrong with the required and forbidden edges.
    pub constraint_problem: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct FileCoverage {
    pub file: String,
    pub is_gene_list: bool,
    pub link: Option<String>,
    pub n_names: usize,
    pub n_matched: usize,
    pub n_by_identifier: usize,
    /// The file's name for a gene, and the table's.
    pub aliases: Vec<[String; 2]>,
    pub unmatched: Vec<String>,
    /// The data's names for the file's genes that it has, but that were not chosen. They are not in `unmatched`.
    pub not_chosen: Vec<String>,
    pub notes: Vec<String>,
    /// Why the file cannot be read, or is set aside.
    pub problem: Option<String>,
    pub sources: Vec<SourceCoverage>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SourceCoverage {
    pub name: String,
    /// Its pairs, and those between two variables.
    pub n_stated: usize,
    pub n_edges: usize,
    pub n_names: usize,
    pub n_matched: usize,
    pub unmatched: Vec<String>,
}

/// A pathway or gene list, as nodes of a network.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct NodeSet {
    pub name: String,
    pub nodes: Vec<usize>,
}

pub fn prior_coverage(workspace: &mut Workspace, analysis: &Analysis, control: &Control) -> Result<PriorCoverage> {
    let table = workspace.table(analysis, control)?;
    let variables = NameIndex::of_table(&table, &analysis.preparation);
    let mut is_covered = vec![false; table.n_variables()];
    let mut files = Vec::new();
    for input in analysis.inputs.iter().filter(|input| input.role == Role::Prior) {
        control.check()?;
        files.push(match MatchedFile::new(workspace, input, &variables) {
            Ok(file) => {
                file.matches.iter().flatten().for_each(|found| is_covered[found.variable] = true);
                let unmatched: Vec<String> = file.unmatched().cloned().collect();
                let (not_chosen, mut absent) = workspace.plan(analysis, control)?.among_unchosen(unmatched)?;
                absent.truncate(NAMES_PER_FILE);
                FileCoverage {
                    not_chosen,
                    unmatched: readable(&absent)?,
                    ..file_coverage(&file, analysis, &table, &variables)?
                }
            }
            Err(Error::Input(problem) | Error::Limit(problem)) => {
                FileCoverage { file: input.file.clone(), problem: Some(problem), ..FileCoverage::default() }
            }
            Err(other) => return Err(other),
        });
    }
    let constraint_problem = match Constraints::new(analysis, &table) {
        Err(Error::Input(problem)) => Some(problem),
        constraints => constraints?.warning(),
    };
    let mut sorted: Vec<_> = table.variables.iter().collect();
    sorted.order_by_key(|variable| (variable.is_gene, &variable.name));
    let genes = || table.variables.iter().zip(&is_covered).filter(|(variable, _)| variable.is_gene);
    Ok(PriorCoverage {
        variables: sorted.iter().map(|variable| variable.name.clone()).collect(),
        files,
        n_genes_covered: genes().filter(|&(_, &is_covered)| is_covered).count(),
        n_genes: genes().count(),
        constraint_problem,
    })
}

/// The pathways and lists among the analysis's inputs that have one of the nodes.
pub fn node_sets(workspace: &mut Workspace, analysis: &Analysis, nodes: &[Node]) -> Result<Vec<NodeSet>> {
    let variables = NameIndex::of_nodes(nodes);
    let mut files = MatchedFile::all(workspace, analysis, Role::Prior, &variables)?;
    files.extend(MatchedFile::all(workspace, analysis, Role::GeneList, &variables)?);
    let sets = files.iter().flat_map(MatchedFile::members).filter(|(_, nodes)| !nodes.is_empty());
    Ok(sets.map(|(name, nodes)| NodeSet { name, nodes }).collect())
}

fn file_coverage(
    file: &MatchedFile,
    analysis: &Analysis,
    table: &Table,
    variables: &NameIndex,
) -> Result<FileCoverage> {
    let (read, is_gene_list) = (&file.contents.file, file.contents.lists.is_some());
    let link = if is_gene_list { link(&file.name, analysis, table, variables)? } else { None };
    let source = |((stated, matched), names): ((&Source, Source), Vec<usize>)| {
        let unmatched = || names.iter().filter(|&&name| file.matches[name].is_none());
        SourceCoverage {
            n_stated: if is_gene_list { names.len() } else { stated.n_edges() },
            n_edges: matched.n_edges(),
            n_names: names.len(),
            n_matched: names.len() - unmatched().count(),
            unmatched: unmatched().take(NAMES_PER_SOURCE).map(|&name| read.names[name].clone()).collect(),
            name: matched.name,
        }
    };
    let sources: Vec<SourceCoverage> =
        read.sources.iter().zip(file.sources(link)).zip(file.names_used()).map(source).collect();
    let matched = |by: MatchedBy| {
        let found = read.names.iter().zip(&file.matches).filter_map(|(name, found)| Some((name, (*found)?)));
        found.filter(move |(_, found)| found.by == by)
    };
    let is_unused = sources.iter().all(|source| source.n_edges == 0);
    Ok(FileCoverage {
        file: file.name.clone(),
        is_gene_list,
        link: link.map(|link| table.variables[link].name.clone()),
        n_names: read.names.len(),
        n_matched: file.matches.iter().flatten().count(),
        n_by_identifier: matched(MatchedBy::Identifier).count(),
        aliases: matched(MatchedBy::Alias)
            .map(|(name, found)| [name, &variables.names()[found.variable]].map(String::clone))
            .collect(),
        notes: read.notes.iter().map(|note| note.text.clone()).collect(),
        problem: is_unused.then(|| format!("Set aside: {}", why_unused(file, link, analysis, variables))),
        sources,
        ..FileCoverage::default()
    })
}
