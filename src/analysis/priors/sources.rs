//! An analysis's prior sources and its required and forbidden edges, as a method takes them.

use rustc_hash::FxHashSet;

use super::knowledge::{MatchedFile, some_of};
use super::settings::{ListLink, NamedPair};
use crate::analysis::inputs::Role;
use crate::analysis::{Analysis, Workspace};
use crate::control::Control;
use crate::data::prior::Source;
use crate::data::{Code, Kind, Node, Note, Order, Table, pair};
use crate::library::Matched;
use crate::mixed::Factors;
use crate::prepare::genes::NameIndex;
use crate::read::counted;
use crate::{Result, refuse};

/// Files that are set aside get a warning each, up to this many.
const MOST_WARNINGS: usize = 5;

#[derive(Debug, Clone, Default)]
pub struct Priors {
    /// Without direction, with distinct names, and each with a statement.
    pub sources: Vec<Source>,
    /// The file of each source.
    pub files: Vec<String>,
    pub set_aside: Vec<String>,
    /// The required and forbidden edges.
    pub fixed: Factors,
    pub notes: Vec<Note>,
}

/// The variable that a file's gene lists are linked to.
pub fn link(file: &str, analysis: &Analysis, table: &Table, variables: &NameIndex) -> Result<Option<usize>> {
    if let Some(link) = analysis.priors.links.iter().find(|link| link.file == file) {
        return Ok(variables.find_all(&[&link.variable])?[0].map(|found| found.variable));
    }
    let only = |test: &dyn Fn(usize) -> bool| {
        let mut passing = (0..table.n_variables()).filter(|&variable| test(variable));
        passing.next().filter(|_| passing.next().is_none())
    };
    Ok(match &analysis.preparation.target {
        Some(target) => variables.find_all(&[target])?[0].map(|found| found.variable),
        None => {
            only(&|v| !table.variables[v].is_gene).or_else(|| only(&|v| table.variables[v].kind() == Kind::Categorical))
        }
    })
}

/// Why none of a file's sources covers a pair.
pub fn why_unused(file: &MatchedFile, link: Option<usize>, analysis: &Analysis, variables: &NameIndex) -> String {
    let n_matched = file.matches.iter().flatten().count();
    let chosen = analysis.priors.links.iter().find(|link| link.file == file.name);
    match (n_matched, &file.contents.lists, link, chosen) {
        (0, ..) if file.matches.is_empty() => "it has no edges.".into(),
        (0, ..) => format!("none of its names is a variable. {}", file.mismatch(variables)),
        (_, Some(_), None, Some(chosen)) if !chosen.variable.is_empty() => {
            format!("it is linked to \"{}\", which is not a variable.", chosen.variable)
        }
        (_, Some(_), None, _) => "a gene list has no edges until it is linked to a variable.".into(),
        _ => format!("none of its edges joins two of the variables. {}", file.mismatch(variables)),
    }
}

impl Analysis {
    /// [`Analysis::with_target`], with each gene list linked as it was, or to nothing.
    pub fn retargeted(&self, variable: &str, workspace: &mut Workspace, control: &Control) -> Result<Analysis> {
        if self.inputs.iter().all(|input| input.role != Role::Prior) {
            return Ok(self.with_target(variable));
        }
        let (table, mut analysis) = (workspace.table(self, control)?, self.clone());
        let variables = NameIndex::of_table(&table, &self.preparation);
        for input in self.inputs.iter().filter(|input| input.role == Role::Prior) {
            let variable = link(&input.file, self, &table, &variables)?.map_or("", |link| &table.variables[link].name);
            analysis.priors.links.push(ListLink { file: input.file.clone(), variable: variable.into() });
        }
        Ok(analysis.with_target(variable))
    }

    /// The same analysis about another variable. Gene lists stay linked to an earlier target.
    pub fn with_target(&self, variable: &str) -> Analysis {
        let mut analysis = self.clone();
        if let Some(earlier) = analysis.preparation.target.replace(variable.into()) {
            let files = self.inputs.iter().filter(|input| input.role == Role::Prior);
            analysis
                .priors
                .links
                .extend(files.map(|input| ListLink { file: input.file.clone(), variable: earlier.clone() }));
        }
        analysis
    }
}

/// Where a prepared table has the analysis's target.
pub fn target(analysis: &Analysis, table: &Table) -> Result<usize> {
    if let Some(target) = table.design.target.as_ref().and_then(|name| table.position(name)) {
        return Ok(target);
    }
    let name = analysis.preparation.target.as_deref().unwrap_or_default();
    match NameIndex::of_table(table, &analysis.preparation).find_all(&[name])?[0] {
        Some(found) => Ok(found.variable),
        None => refuse!("\"{name}\" is not among the variables that the network is learned from."),
    }
}

impl Priors {
    pub fn of(workspace: &mut Workspace, analysis: &Analysis, table: &Table) -> Result<Priors> {
        let variables = NameIndex::of_table(table, &analysis.preparation);
        let mut priors = Priors::default();
        let (mut names, mut unused_files, mut unused_sources) = (FxHashSet::default(), Vec::new(), Vec::new());
        let files = MatchedFile::all(workspace, analysis, Role::Prior, &variables)?;
        for file in &files {
            let link =
                if file.contents.lists.is_some() { link(&file.name, analysis, table, &variables)? } else { None };
            let (empty, covering): (Vec<_>, Vec<_>) =
                file.sources(link).into_iter().partition(|s| s.statements.is_empty());
            priors.set_aside.extend(empty.iter().map(|source| source.name.clone()));
            priors.notes.extend(
                file.contents
                    .file
                    .notes
                    .iter()
                    .map(|note| Note { text: format!("{}: {}", file.name, note.text), ..note.clone() }),
            );
            if covering.is_empty() {
                unused_files.push((&file.name, why_unused(file, link, analysis, &variables)));
                continue;
            }
            unused_sources.extend(empty.into_iter().map(|source| source.name));
            if files.len() <= MOST_WARNINGS {
                priors.notes.push(Code::PriorMatched.note(matching_note(file, link, table)));
            }
            for mut source in covering.iter().map(Source::undirected) {
                if !names.insert(source.name.clone()) {
                    source.name = format!("{} ({})", source.name, file.name);
                }
                priors.sources.push(source);
                priors.files.push(file.name.clone());
            }
        }
        if analysis.priors.library {
            priors.add_library(table, &names)?;
        }
        let (explained, others) = unused_files.split_at(unused_files.len().min(MOST_WARNINGS));
        priors.notes.extend(
            explained.iter().map(|(file, why)| Code::PriorSetAside.warning(format!("{file} was set aside: {why}"))),
        );
        unused_sources.extend(others.iter().map(|(file, _)| file.to_string()));
        if !unused_sources.is_empty() {
            priors.notes.push(
                Code::PriorSetAside.note(format!(
                    "Set aside, since they cover no pair of the variables: {}.",
                    some_of(&unused_sources)
                )),
            );
        }
        let constraints = Constraints::new(analysis, table)?;
        priors.notes.extend(constraints.note().map(|text| Code::FixedEdges.note(text)));
        priors.notes.extend(constraints.warning().map(|text| Code::FixedEdges.warning(text)));
        Ok(Priors { fixed: constraints.factors, ..priors })
    }

    /// `names` are those of the other sources.
    fn add_library(&mut self, table: &Table, names: &FxHashSet<String>) -> Result<()> {
        let library = Matched::new(&Node::all_of(table))?;
        let sources = library.sources();
        self.notes.push(match sources.len() {
            0 => Code::PriorSetAside.warning("The built-in library covers no pair of the variables. It has human and mouse genes."),
            count => Code::PriorMatched.note(format!(
                "The built-in library has {} of the variables, and gave {} (STRING, BioGRID, IntAct and Reactome's pathways).",
                library.n_listed(),
                counted(count, "source")
            )),
        });
        for mut source in sources {
            if names.contains(&source.name) {
                source.name += " (library)";
            }
            self.sources.push(source);
            self.files.push("built-in library".into());
        }
        Ok(())
    }

    /// A factor of zero requires a pair, and an infinite one forbids it.
    pub fn constraints(analysis: &Analysis, table: &Table) -> Result<Factors> {
        Ok(Constraints::new(analysis, table)?.factors)
    }

    /// Only the required and forbidden edges.
    pub fn without_sources(&self) -> Priors {
        Priors { fixed: self.fixed.clone(), ..Priors::default() }
    }
}

fn matching_note(file: &MatchedFile, link: Option<usize>, table: &Table) -> String {
    let unmatched: Vec<&String> = file.unmatched().collect();
    let n_names = file.matches.len();
    let linked = link.map_or(String::new(), |link| format!(", each linked to {}", table.variables[link].name));
    let rest = if unmatched.is_empty() { String::new() } else { format!(" Not matched: {}.", some_of(&unmatched)) };
    format!("In {}, {} of {n_names} names are variables{linked}.{rest}", file.name, n_names - unmatched.len())
}

/// Required and forbidden edges.
#[derive(Debug, Clone, Default)]
pub struct Constraints {
    pub factors: Factors,
    /// The names in them that are no variable.
    pub unknown: Vec<String>,
}

impl Constraints {
    pub fn new(analysis: &Analysis, table: &Table) -> Result<Constraints> {
        let mut constraints = Constraints::default();
        let variables = NameIndex::of_table(table, &analysis.preparation);
        for (pairs, factor) in [(&analysis.priors.required, 0.0), (&analysis.priors.forbidden, f64::INFINITY)] {
            let names: Vec<&String> = pairs.iter().flat_map(|pair| [&pair.source, &pair.target]).collect();
            let matches = variables.find_all(&names)?;
            let unknown = names.iter().zip(&matches).filter(|(_, found)| found.is_none());
            constraints.unknown.extend(unknown.map(|(name, _)| name.to_string()));
            for (NamedPair { source, target }, ends) in pairs.iter().zip(matches.chunks(2)) {
                let [Some(a), Some(b)] = ends else { continue };
                if a.variable == b.variable {
                    refuse!(
                        "A required or forbidden edge needs two variables, and \"{source}\" and \"{target}\" are one."
                    );
                }
                if constraints.factors.insert(pair(a.variable, b.variable), factor).is_some_and(|other| other != factor)
                {
                    refuse!("The edge between \"{source}\" and \"{target}\" is both required and forbidden.");
                }
            }
        }
        constraints.unknown.order();
        constraints.unknown.dedup();
        Ok(constraints)
    }

    pub fn note(&self) -> Option<String> {
        let n_required = self.factors.values().filter(|&&factor| factor == 0.0).count();
        let n_forbidden = self.factors.len() - n_required;
        (!self.factors.is_empty())
            .then(|| format!("Edges fixed beforehand: {n_required} required and {n_forbidden} forbidden."))
    }

    pub fn warning(&self) -> Option<String> {
        let names = (!self.unknown.is_empty()).then(|| some_of(&self.unknown))?;
        Some(format!("Some required or forbidden edges were not applied, since these are not variables: {names}."))
    }
}
