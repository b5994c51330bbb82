//! Matching gene names by symbol, identifier and alias, and those of mouse and rat by their human orthologs.

mod identifiers;
mod labels;
mod spelling;

use std::cell::OnceCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use identifiers::Identifiers;
pub use labels::{labels, readable};

use super::Preparation;
use crate::Result;
use crate::data::Table;
use crate::data::{Node, NodeRole};
use identifiers::Gene;
use spelling::{Identifier, Spelling, fold, spell};

/// The ways in which a name can match, in the order they are tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum MatchedBy {
    Symbol,
    Identifier,
    Alias,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Match {
    pub variable: usize,
    pub by: MatchedBy,
}

/// Variables by some key. The surest claim to a key wins, and a tie leaves the key unusable, so that
/// the order of the columns never decides.
struct Claims<Key>(FxHashMap<Key, (MatchedBy, Option<usize>)>);

impl<Key: Hash + Eq> Claims<Key> {
    fn new(claims: impl Iterator<Item = (Key, Match)>) -> Self {
        let mut best: FxHashMap<Key, (MatchedBy, Option<usize>)> = FxHashMap::default();
        for (key, Match { variable, by }) in claims {
            let held = best.entry(key).or_insert((by, Some(variable)));
            if by < held.0 {
                *held = (by, Some(variable));
            } else if by == held.0 && held.1 != Some(variable) {
                held.1 = None;
            }
        }
        Claims(best)
    }

    fn get(&self, key: &Key) -> Option<Match> {
        let &(by, variable) = self.0.get(key)?;
        Some(Match { variable: variable?, by })
    }
}

/// The variables of a table or series, ready to be found by the names in other files.
pub struct NameIndex {
    names: Vec<String>,
    exact: FxHashMap<String, usize>,
    whole: Claims<String>,
    symbols: Claims<String>,
    identifiers: Claims<Identifier>,
    genes: Vec<(usize, Spelling)>,
    by_gene: OnceCell<Claims<Gene>>,
}

impl NameIndex {
    /// Takes each variable's name and whether it is a gene. Others match by name only: the clinical columns
    /// `ER` and `OS` are aliases of genes too.
    pub fn new<'a>(variables: impl IntoIterator<Item = (&'a str, bool)>) -> NameIndex {
        NameIndex::with_former_names(variables.into_iter().collect(), &[])
    }

    fn with_former_names(variables: Vec<(&str, bool)>, former: &[(usize, &str)]) -> NameIndex {
        let current = || variables.iter().map(|&(name, _)| name).enumerate();
        // The current names come last, and so win in `exact`.
        let names = || former.iter().copied().chain(current());
        let (positions, gene_names): (Vec<usize>, Vec<&str>) = names().filter(|&(i, _)| variables[i].1).unzip();
        let genes: Vec<(usize, Spelling)> = positions.into_iter().zip(spell(&gene_names)).collect();
        let by_symbol = |variable| Match { variable, by: MatchedBy::Symbol };
        let by_identifier = |variable| Match { variable, by: MatchedBy::Identifier };
        NameIndex {
            names: current().map(|(_, name)| name.into()).collect(),
            exact: names().map(|(i, name)| (name.into(), i)).collect(),
            whole: Claims::new(names().map(|(i, name)| (fold(name), by_symbol(i)))),
            symbols: Claims::new(genes.iter().filter_map(|(i, gene)| Some((gene.symbol.clone()?, by_symbol(*i))))),
            identifiers: Claims::new(genes.iter().filter_map(|(i, gene)| Some((gene.identifier?, by_identifier(*i))))),
            genes,
            by_gene: OnceCell::new(),
        }
    }

    pub fn of_nodes(nodes: &[Node]) -> NameIndex {
        NameIndex::new(nodes.iter().map(|node| (node.name.as_str(), node.role == NodeRole::Gene)))
    }

    /// A variable that the user renamed is found by the name in its file too.
    pub fn of_table(table: &Table, preparation: &Preparation) -> NameIndex {
        let renamed = preparation
            .variables
            .iter()
            .filter_map(|edit| Some((table.position(edit.rename.as_deref()?.trim())?, edit.name.as_str())));
        let variables = table.variables.iter().map(|variable| (variable.name.as_str(), variable.is_gene));
        NameIndex::with_former_names(variables.collect(), &renamed.collect::<Vec<_>>())
    }

    /// The variables' names, in order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The variable that each of one file's names stands for. The identifier table is loaded only if a name
    /// is left after matching by spelling.
    pub fn find_all(&self, names: &[impl AsRef<str>]) -> Result<Vec<Option<Match>>> {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let find = |(name, spelling): (&&str, Spelling)| match self.find_by_spelling(name, &spelling) {
            None if !self.genes.is_empty() => Ok(self.find_by_gene(&spelling, Identifiers::get()?)),
            found => Ok(found),
        };
        names.iter().zip(spell(&names)).map(find).collect()
    }

    /// Of the variables that are taken for genes, those that are a gene's symbol or identifier.
    pub fn share_of_known_genes(&self) -> Result<f64> {
        let identifiers = Identifiers::get()?;
        let is_known = |(_, spelling): &&(usize, Spelling)| {
            resolve(spelling, identifiers).is_some_and(|(_, by)| by != MatchedBy::Alias)
        };
        Ok(self.genes.iter().filter(is_known).count() as f64 / self.genes.len().max(1) as f64)
    }

    fn find_by_spelling(&self, name: &str, spelling: &Spelling) -> Option<Match> {
        let exact = self.exact.get(name).map(|&variable| Match { variable, by: MatchedBy::Symbol });
        exact
            .or_else(|| self.whole.get(&spelling.whole))
            .or_else(|| self.symbols.get(spelling.symbol.as_ref()?))
            .or_else(|| self.identifiers.get(&spelling.identifier?))
    }

    fn find_by_gene(&self, spelling: &Spelling, identifiers: &Identifiers) -> Option<Match> {
        let by_gene = self.by_gene.get_or_init(|| {
            Claims::new(self.genes.iter().filter_map(|(variable, spelling)| {
                resolve(spelling, identifiers).map(|(gene, by)| (gene, Match { variable: *variable, by }))
            }))
        });
        let (gene, by) = resolve(spelling, identifiers)?;
        by_gene.get(&gene).map(|found| Match { by: found.by.max(by), ..found })
    }
}

/// Whether a name is a gene's official symbol, and so starts with a capital and has no space.
pub fn is_symbol(name: &str) -> Result<bool> {
    let is_shaped = name.starts_with(char::is_uppercase)
        && !name.contains(' ')
        && (!name.contains(char::is_lowercase) || name.contains(char::is_numeric));
    Ok(is_shaped && Identifiers::get()?.by_symbol(&fold(name)).is_some())
}

/// An identifier outranks the symbol beside it, which may be out of date.
fn resolve(spelling: &Spelling, identifiers: &Identifiers) -> Option<(Gene, MatchedBy)> {
    let symbol = spelling.symbol.as_deref();
    let by_identifier = || Some((identifiers.by_identifier(spelling.identifier?)?, MatchedBy::Identifier));
    let by_symbol = || Some((identifiers.by_symbol(symbol?)?, MatchedBy::Symbol));
    let by_alias = || Some((identifiers.by_alias(symbol?)?, MatchedBy::Alias));
    let by_ortholog = || {
        let gene = identifiers.by_rodent_symbol(symbol?)?;
        Some(by_symbol().filter(|(same, _)| *same == gene).unwrap_or((gene, MatchedBy::Alias)))
    };
    let as_rodent = || spelling.has_lower_case.then(by_ortholog)?;
    by_identifier().or_else(as_rodent).or_else(by_symbol).or_else(by_alias).or_else(by_ortholog)
}
