//! One list of distinctly named variables from all the files, with probes mapped and the user's edits attached.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::content::Content;
use super::{DuplicateGenes, LevelMerge, Preparation, TypedTable, VariableType};
use crate::data::{Code, Kind, Note, Order};
use crate::read::table::probe_map::{self, unversioned};
use crate::read::{File, counted, listed};
use crate::{Result, refuse};

/// Beside a real assay, a file with fewer measured columns than this is clinical, whatever their names.
const FEW_MEASUREMENTS: usize = 30;

#[derive(Debug, Clone)]
pub struct Entry {
    /// The name before any renaming.
    pub name: String,
    pub rename: Option<String>,
    pub source: usize,
    pub field: usize,
    /// Further rows of the same gene, to average with `field`.
    pub averaged: Vec<usize>,
    pub content: Content,
    pub is_gene: bool,
    /// Whether it was taken for a gene before the user retyped it.
    pub was_gene: bool,
    pub is_unmapped: bool,
    pub is_retyped: bool,
    pub include: Option<bool>,
    pub merges: Vec<LevelMerge>,
    pub reference: Option<String>,
    /// Makes it a survival variable, whose times are in `field`.
    pub timing: Option<Timing>,
    /// The survival variable that it is part of, or whose outcome it tells.
    pub restates: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Timing {
    /// Of the columns of times and of events.
    pub headings: [String; 2],
    pub event_field: usize,
    /// The times of those without the event, if they have a column of their own.
    pub follow_up_field: Option<usize>,
    /// The values of the column of events, and those of them that mean an event.
    pub states: Vec<String>,
    pub event_values: Vec<String>,
}

impl Entry {
    /// A survival variable also answers to the heading of its times.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.timing.as_ref().is_some_and(|timing| timing.headings[0] == name)
    }

    pub fn shown_name(&self) -> &str {
        self.rename.as_deref().unwrap_or(&self.name)
    }
}

pub struct ProbeMap {
    file: String,
    symbols: FxHashMap<String, String>,
}

impl ProbeMap {
    /// Keeps only the probes that the sources have.
    pub fn read(file: &File, sheet: Option<&str>, sources: &[Arc<TypedTable>]) -> Result<ProbeMap> {
        let names = || {
            sources
                .iter()
                .flat_map(|source| source.table.axes.fields.iter().zip(&source.is_gene))
                .filter(|(_, is_gene)| **is_gene)
                .map(|(field, _)| field.name.as_str())
        };
        let Some(symbols) = probe_map::read(file, sheet, &names().map(unversioned).collect())? else {
            let rows = file.first_rows(sheet)?;
            refuse!(
                "{} maps none of the genes or probes in the data. It has {}; the data has {}. Use the table of the platform that the data came from, or remove this one.",
                file.name,
                listed(rows.table().skip(1).map(|row| row.cell(0)), 3),
                listed(names(), 3)
            )
        };
        Ok(ProbeMap { file: file.name.clone(), symbols })
    }
}

pub fn entries(
    sources: &[Arc<TypedTable>],
    maps: &[Arc<ProbeMap>],
    preparation: &Preparation,
    notes: &mut Vec<Note>,
) -> Vec<Entry> {
    let most_genes = sources.iter().map(|source| source.n_genes()).max().unwrap_or(0);
    let mut entries = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let is_assay = source.n_genes() >= FEW_MEASUREMENTS || source.n_genes() * 10 > most_genes;
        let entry = |(field, named): (usize, &crate::read::table::Field)| Entry {
            name: named.name.clone(),
            rename: None,
            source: index,
            field,
            averaged: Vec::new(),
            content: source.contents[field],
            is_gene: is_assay && source.is_gene[field],
            was_gene: is_assay && source.is_gene[field],
            is_unmapped: false,
            is_retyped: false,
            include: None,
            merges: Vec::new(),
            reference: None,
            timing: None,
            restates: None,
        };
        let mut own: Vec<Entry> = source.table.axes.fields.iter().enumerate().map(entry).collect();
        map_probes(&mut own, source, maps, notes);
        // Among a few columns, a repeated heading is more likely a slip than a second probe of a gene.
        let is_handmade = !source.table.variables_in_rows && source.n_genes() < FEW_MEASUREMENTS && maps.is_empty();
        let method = match preparation.duplicate_genes {
            DuplicateGenes::HighestMean if is_handmade => DuplicateGenes::Separate,
            method => method,
        };
        entries.extend(collapse_duplicates(own, source, method, notes));
    }
    make_names_distinct(&mut entries, sources, notes);
    entries
}

fn map_probes(entries: &mut [Entry], source: &TypedTable, maps: &[Arc<ProbeMap>], notes: &mut Vec<Note>) {
    let covered = |map: &ProbeMap| {
        entries.iter().filter(|entry| entry.is_gene && map.symbols.contains_key(unversioned(&entry.name))).count()
    };
    let Some((n_mapped, map)) =
        maps.iter().map(|map| (covered(map), map)).max_by_key(|(count, _)| *count).filter(|(count, _)| *count > 0)
    else {
        return;
    };
    for entry in entries.iter_mut().filter(|entry| entry.is_gene) {
        match map.symbols.get(unversioned(&entry.name)) {
            Some(symbol) => entry.name = symbol.clone(),
            None => entry.is_unmapped = true,
        }
    }
    let text = format!("Named {} of {} by their genes in {}.", counted(n_mapped, "probe"), source.table.file, map.file);
    notes.push(Code::GeneValues.note(text));
}

fn collapse_duplicates(
    entries: Vec<Entry>,
    source: &TypedTable,
    method: DuplicateGenes,
    notes: &mut Vec<Note>,
) -> Vec<Entry> {
    if method == DuplicateGenes::Separate {
        return entries;
    }
    // A row that is mostly missing should not win on the few values that it has.
    let merit = |field: usize| {
        let profile = &source.profiles[field];
        (profile.n_numbers * 2 >= source.table.n_samples(), profile.n_distinct_numbers > 1, profile.mean)
    };
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    let mut positions: FxHashMap<String, usize> = FxHashMap::default();
    let mut repeated = Vec::new();
    for entry in entries {
        let is_collapsible = entry.is_gene && entry.content == Content::Numbers;
        let position =
            if is_collapsible { *positions.entry(entry.name.clone()).or_insert(kept.len()) } else { kept.len() };
        match kept.get_mut(position) {
            None => kept.push(entry),
            Some(first) => {
                repeated.push(position);
                if method == DuplicateGenes::Average {
                    first.averaged.push(entry.field);
                } else if merit(entry.field) > merit(first.field) {
                    first.field = entry.field;
                }
            }
        }
    }
    let n_extra = repeated.len();
    repeated.order();
    repeated.dedup();
    if n_extra > 0 {
        let how =
            if method == DuplicateGenes::Average { "averaging them" } else { "keeping the one with the highest mean" };
        let (rows, genes) = (counted(n_extra + repeated.len(), "variable"), counted(repeated.len(), "gene"));
        let text = format!("Collapsed {rows} of {} that share a name into {genes}, by {how}.", source.table.file);
        notes.push(Code::GeneValues.note(text).about(repeated.iter().map(|&position| &kept[position].name)));
    }
    kept
}

fn make_names_distinct(entries: &mut [Entry], sources: &[Arc<TypedTable>], notes: &mut Vec<Note>) {
    let mut taken: FxHashSet<String> = entries.iter().map(|entry| entry.name.clone()).collect();
    if taken.len() == entries.len() {
        return;
    }
    let mut seen: FxHashMap<String, (usize, usize)> = FxHashMap::default();
    let mut renamed = Vec::new();
    for entry in entries {
        let (first_source, copies) = seen.entry(entry.name.clone()).or_insert((entry.source, 0));
        *copies += 1;
        if *copies == 1 {
            continue;
        }
        let file = &sources[entry.source].table.file;
        let tag = if *first_source == entry.source {
            copies.to_string()
        } else {
            file.split('.').next().unwrap_or(file).into()
        };
        let mut name = format!("{} ({tag})", entry.name);
        while !taken.insert(name.clone()) {
            *copies += 1;
            name = format!("{} ({copies})", entry.name);
        }
        entry.name = name.clone();
        renamed.push(name);
    }
    let text = format!("Gave a suffix to {} whose name was taken.", counted(renamed.len(), "variable"));
    notes.push(Code::Renamed.note(text).about(renamed));
}

/// An edit of a variable that is gone, as after a change of sheet, waits for it to come back.
pub fn apply_edits(entries: &mut [Entry], preparation: &Preparation, notes: &mut Vec<Note>) {
    let edits: FxHashMap<&str, _> = preparation.variables.iter().map(|edit| (edit.name.as_str(), edit)).collect();
    for entry in entries {
        let Some(edit) =
            edits.get(entry.name.as_str()).or_else(|| edits.get(entry.timing.as_ref()?.headings[0].as_str()))
        else {
            continue;
        };
        let mut report = |text: String| notes.push(Code::Renamed.note(text));
        entry.include = edit.include;
        (entry.merges, entry.reference) = (edit.merges.clone(), edit.reference.clone());
        entry.rename = edit
            .rename
            .as_deref()
            .map(str::trim)
            .filter(|name| !name.is_empty() && *name != entry.name)
            .map(Into::into);
        if let Some(rename) = &entry.rename {
            report(format!("Renamed {} to {rename}.", entry.name));
        }
        if let Some(retype) = edit.retype.filter(|_| entry.timing.is_none()) {
            let (content, words) = match retype {
                VariableType::Gene => (Content::Numbers, "a gene"),
                VariableType::Continuous => (Content::Numbers, "continuous"),
                VariableType::Categorical if entry.content == Content::Identifiers => {
                    (Content::Identifiers, "categorical")
                }
                VariableType::Categorical => (Content::Categories, "categorical"),
            };
            (entry.content, entry.is_gene, entry.is_retyped) = (content, retype == VariableType::Gene, true);
            report(format!("Read {} as {words}.", entry.shown_name()));
        }
        let applies = |merge: &&LevelMerge| match entry.content.kind() {
            Kind::Categorical => true,
            Kind::Continuous | Kind::Survival => !entry.is_gene && !entry.was_gene && merge.as_number().is_some(),
        };
        let (applied, waiting): (Vec<_>, Vec<_>) = entry.merges.iter().partition(applies);
        let name = entry.shown_name();
        if !applied.is_empty() {
            report(format!("Merged or renamed {} of {name}.", counted(applied.len(), "level")));
        }
        if !waiting.is_empty() {
            let text = format!(
                "{name} is now read as numbers, so the new names of {} are not used.",
                counted(waiting.len(), "level")
            );
            notes.push(
                Code::EditUnused
                    .warning(text)
                    .about(waiting.iter().map(|merge| format!("{} as {}", merge.level, merge.into))),
            );
        }
    }
}

/// The entry that a setting names, by either of its names or, failing that, in any letter case.
pub fn find(entries: &[Entry], name: &str, purpose: &str) -> Result<usize> {
    let position = |is_it: &dyn Fn(&Entry) -> bool| entries.iter().position(is_it);
    let found = position(&|entry| entry.is_called(name)).or_else(|| position(&|entry| entry.shown_name() == name));
    match found.or_else(|| position(&|entry| entry.shown_name().eq_ignore_ascii_case(name))) {
        Some(index) => Ok(index),
        None => {
            let clinical_first = [false, true]
                .into_iter()
                .flat_map(|is_gene| entries.iter().filter(move |entry| entry.is_gene == is_gene));
            refuse!(
                "There is no variable named \"{name}\" {purpose}. The variables are {}.",
                listed(clinical_first.map(Entry::shown_name), 10)
            )
        }
    }
}
