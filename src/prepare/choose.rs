//! Which genes go into the network.

use rustc_hash::FxHashMap;

use super::column::Column;
use super::genes::{MatchedBy, NameIndex};
use super::moments::{correlation, shared};
use super::summary::{Summary, descending};
use super::{ChooseBy, GeneChoice};
use crate::data::Values;
use crate::data::{Code, Note};
use crate::data::{MISSING_CODE, Order};
use crate::read::limits::grouped;
use crate::read::{counted, listed};
use crate::{Result, refuse};

/// Up to this many genes are always all taken by default.
pub const ALL_UP_TO: usize = 2000;
/// Of more, the penalised methods take the first number. The default takes up to the second, which is seconds of
/// work, as far as the samples allow: each further gene raises the evidence that every edge needs.
const USUAL_COUNTS: (usize, usize) = (500, 4000);
const GENES_PER_SAMPLE: usize = 5;

/// The most genes that are all taken by default, and how many of the most variable are taken of more.
pub fn usual_counts(n_samples: usize, is_method_quick: bool) -> (usize, usize) {
    let affordable = if is_method_quick { GENES_PER_SAMPLE * n_samples / 100 * 100 } else { 0 };
    let count = affordable.clamp(USUAL_COUNTS.0, USUAL_COUNTS.1);
    (count.max(ALL_UP_TO), count)
}

/// Names of genes that come from other files.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GeneSets {
    /// Each gene list file, with its names.
    pub lists: Vec<(String, Vec<String>)>,
    /// The names in each prior file, if only genes that a prior mentions are wanted.
    pub priors: Option<Vec<Vec<String>>>,
}

/// What the settings say about each variable, before any value is looked at.
#[derive(Default)]
pub struct Wishes {
    pub always: Vec<bool>,
    listed: Option<Vec<bool>>,
    covered: Option<Vec<bool>>,
}

impl Wishes {
    /// `variables` gives each name, and whether it is a gene's.
    pub fn new(
        variables: &[(&str, bool)],
        choice: &GeneChoice,
        sets: &GeneSets,
        notes: &mut Vec<Note>,
    ) -> Result<Wishes> {
        let none = || vec![false; variables.len()];
        let mut wishes = Wishes { always: none(), listed: None, covered: None };
        let pasted = Some(("the pasted list", &choice.list)).filter(|_| !choice.list.is_empty());
        let lists = sets.lists.iter().map(|(file, names)| (file.as_str(), names)).chain(pasted);
        let lists: Vec<_> = lists.filter(|_| matches!(choice.by, ChooseBy::Auto | ChooseBy::List)).collect();
        if lists.is_empty() && choice.always.is_empty() && sets.priors.is_none() {
            return Ok(wishes);
        }
        let index = NameIndex::new(variables.iter().copied());
        for (list, names) in lists {
            if mark(&index, list, names, wishes.listed.get_or_insert_with(none), notes)? == 0 {
                let genes = variables.iter().filter(|(_, is_gene)| *is_gene).map(|(name, _)| name);
                refuse!(
                    "No name in {list} ({}) is a gene in the data ({}). Use the same kind of names in both, or add a table that maps the probes to genes.",
                    listed(names, 4),
                    listed(genes, 4)
                );
            }
        }
        mark(&index, "the genes to always keep", &choice.always, &mut wishes.always, notes)?;
        for names in sets.priors.iter().flatten() {
            mark(&index, "", names, wishes.covered.get_or_insert_with(none), &mut Vec::new())?;
        }
        Ok(wishes)
    }
}

/// Marks the variables that `names` stand for, and gives the number of names that are found.
fn mark(index: &NameIndex, list: &str, names: &[String], marks: &mut [bool], notes: &mut Vec<Note>) -> Result<usize> {
    let (mut absent, mut aliases) = (Vec::new(), Vec::new());
    for (name, found) in names.iter().zip(index.find_all(names)?) {
        let Some(found) = found else {
            absent.push(name);
            continue;
        };
        marks[found.variable] = true;
        aliases.extend((found.by == MatchedBy::Alias).then(|| format!("{name} is {}", index.names()[found.variable])));
    }
    if !aliases.is_empty() {
        notes.push(
            Code::GenesMatched
                .note(format!("Matched {} in {list} by alias.", counted(aliases.len(), "name")))
                .about(aliases),
        );
    }
    if !absent.is_empty() {
        let text = format!(
            "The data lacks {} of the {} in {list}.",
            grouped(absent.len() as u64),
            counted(names.len(), "name")
        );
        notes.push(Code::GenesMatched.note(text).about(&absent).warning_if(absent.len() * 5 > names.len()));
    }
    Ok(names.len() - absent.len())
}

/// A gene that nothing speaks against and nobody asked for by name.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub index: usize,
    pub column: Column<'a>,
    pub summary: &'a Summary,
}

/// The indices of the chosen candidates, and the sentence that says how they were chosen.
pub fn choose(
    mut candidates: Vec<Candidate>,
    choice: &GeneChoice,
    (all_up_to, usual_count): (usize, usize),
    wishes: &Wishes,
    target: Option<(&str, &Values)>,
) -> Result<(Vec<usize>, Option<Note>)> {
    let n_usable = candidates.len();
    if choice.by == ChooseBy::List && wishes.listed.is_none() {
        refuse!("Genes are to be chosen from a list, but there is none. Paste or add one, or choose them another way.");
    }
    let mut pool = String::new();
    for (marks, words) in [(&wishes.listed, " on the list"), (&wishes.covered, " that a prior mentions")] {
        if let Some(marks) = marks {
            candidates.retain(|candidate| marks[candidate.index]);
            pool += words;
        }
    }
    let n_pool = candidates.len();
    let count = choice.count.map_or(usual_count, |count| count as usize);
    let ranking = match (choice.by, target) {
        (ChooseBy::Association, None) => refuse!("Choosing genes by association needs a target variable. Name one."),
        (ChooseBy::Association, Some((name, values))) if n_pool > count => {
            keep_best(&mut candidates, count, &|candidate| association(&candidate.column.numbers(), values));
            Some(format!("most associated with {name} (so edges to {name} will look stronger here than in new data)"))
        }
        (ChooseBy::Variance | ChooseBy::Auto, _)
            if n_pool > count && (choice.by == ChooseBy::Variance || choice.count.is_some() || n_pool > all_up_to) =>
        {
            keep_best(&mut candidates, count, &|candidate| candidate.summary.variance);
            Some("with the highest variance".into())
        }
        _ => None,
    };
    let text = match ranking {
        Some(ranking) => {
            Some(format!("Chose the {} {ranking}, of {}{pool}.", counted(count, "gene"), grouped(n_pool as u64)))
        }
        None => (!pool.is_empty())
            .then(|| format!("Chose the {}{pool}, of {}.", counted(n_pool, "gene"), grouped(n_usable as u64))),
    };
    Ok((candidates.iter().map(|candidate| candidate.index).collect(), text.map(|text| Code::GenesChosen.note(text))))
}

/// Files have scales of their own, so each gives its best in turn. Names break ties, so column order does not.
fn keep_best(candidates: &mut Vec<Candidate>, count: usize, score: &dyn Fn(&Candidate) -> f64) {
    candidates.order_by(|a, b| a.column.entry.name.cmp(&b.column.entry.name));
    let best_first = descending(candidates.iter().map(score));
    let mut taken = FxHashMap::<usize, f64>::default();
    let turns = best_first.iter().map(|&position| {
        *taken.entry(candidates[position].column.entry.source).and_modify(|turn| *turn -= 1.0).or_default()
    });
    *candidates = descending(turns).into_iter().take(count).map(|turn| candidates[best_first[turn]]).collect();
}

/// The share of a gene's variance that the target explains, times the samples that show it.
fn association(gene: &[f64], target: &Values) -> f64 {
    let n_present = gene.iter().filter(|value| !value.is_nan()).count() as f64;
    let (levels, codes) = match target {
        Values::Continuous(values) => return n_present * correlation(shared(gene, values)).powi(2),
        Values::Survival(survival) => return association(gene, &Values::Continuous(survival.residuals())),
        Values::Categorical { levels, codes } => (levels, codes),
    };
    let pairs = || gene.iter().zip(codes).filter(|(value, code)| !value.is_nan() && **code != MISSING_CODE);
    let mean = pairs().map(|(value, _)| value).sum::<f64>() / pairs().count() as f64;
    let (mut groups, mut total) = (vec![(0.0, 0.0); levels.len()], 0.0);
    for (value, &code) in pairs() {
        let (sum, count) = &mut groups[usize::from(code)];
        (*sum, *count, total) = (*sum + value - mean, *count + 1.0, total + (value - mean).powi(2));
    }
    let between: f64 = groups.iter().filter(|(_, count)| *count > 0.0).map(|(sum, count)| sum * sum / count).sum();
    if total > 0.0 { n_present * between / total } else { 0.0 }
}
