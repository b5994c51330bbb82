//! A column, or a part of the samples' names, that could be part of the design.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::data::MISSING_CODE;
use crate::data::{Values, Variable};
use crate::numeric::standardise::Moments;
use crate::prepare::catalogue::Entry;
use crate::prepare::column::Column;
use crate::prepare::content::{Content, MOST_CODES};
use crate::prepare::keys::owner;
use crate::prepare::levels::Levels;
use crate::read::names::{has_word, is_among, squash, words};

/// Those that can only mean a batch, and those that may also head a contrast such as drug and control.
const SURE_WORDS: &str = "batch plate run lane flowcell chip sentrix plex";
const BATCH_WORDS: &str =
    "slide experiment centre center lab laboratory operator technician lot instrument sequencer platform tss";
/// A contrast seldom has this many levels, or has them numbered.
const MANY_LEVELS: usize = 4;
/// A longer heading only mentions such a word.
const MOST_WORDS: usize = 3;
const BATCH_NAMES: &str = "site studysite sourcesite tissuesourcesite scandate processingdate extractiondate";
const SUBJECT_WORDS: &str = "patient subject donor individual participant person volunteer case mouse rat animal \
    pair twin family litter pid ptid pt subj usubj";
/// What a heading may add to one of those and still name subjects.
const NUMBERING_WORDS: &str = "id identifier no nr num number name code barcode bcr submitter";
const MOST_TAGS: usize = 26;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Batch,
    Subject,
    Other,
}

#[derive(Debug, Clone)]
pub struct Factor {
    /// It has no gaps.
    pub variable: Variable,
    /// The rows for which the column has no value, and so got a stand-in. Each unnamed subject is simply another.
    pub(super) gaps: Vec<usize>,
    /// The name before any renaming, if it is a column.
    pub(super) column: Option<String>,
    pub(super) heading: Heading,
    pub(super) is_in_network: bool,
    /// The user asked for it in the network.
    pub(super) must_stay: bool,
}

fn is_sure(heading: &str) -> bool {
    squash(heading).contains("batch") || (has_word(heading, SURE_WORDS) && words(heading).len() <= MOST_WORDS)
}

impl Heading {
    fn of(name: &str) -> Heading {
        let bare: String = words(name).into_iter().filter(|word| !is_among(word, NUMBERING_WORDS)).collect();
        let stem = NUMBERING_WORDS.split(' ').find_map(|ending| bare.strip_suffix(ending));
        let is_in = |list: &str| is_among(&bare, list) || stem.is_some_and(|stem| is_among(stem, list));
        if is_in(SUBJECT_WORDS) {
            Heading::Subject
        } else if is_sure(name)
            || is_in(SURE_WORDS)
            || is_in(BATCH_WORDS)
            || is_in(BATCH_NAMES)
            || (has_word(name, BATCH_WORDS) && words(name).len() <= MOST_WORDS)
        {
            Heading::Batch
        } else {
            Heading::Other
        }
    }
}

impl Factor {
    /// With a level for each key.
    pub(super) fn of_groups<K: Hash + Eq>(name: &str, keys: impl IntoIterator<Item = K>) -> Factor {
        let mut numbers = FxHashMap::default();
        let code = |key: K| {
            let next = numbers.len().min(usize::from(MISSING_CODE) - 1) as u16;
            *numbers.entry(key).or_insert(next)
        };
        let codes: Vec<u16> = keys.into_iter().map(code).collect();
        let levels = vec![String::new(); codes.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        let variable = Variable { name: name.into(), values: Values::Categorical { levels, codes }, is_gene: false };
        Factor {
            variable,
            gaps: Vec::new(),
            column: None,
            heading: Heading::Other,
            is_in_network: false,
            must_stay: false,
        }
    }

    fn named_after(self, entry: &Entry) -> Factor {
        let headings = [entry.shown_name(), &entry.name].map(Heading::of);
        let heading = headings.into_iter().find(|&heading| heading != Heading::Other).unwrap_or(Heading::Other);
        Factor { column: Some(entry.name.clone()), heading, ..self }
    }

    /// Samples without a value are one batch for now, or each a subject of its own.
    pub fn of_levels(column: Column, are_subjects: bool) -> Factor {
        let Levels { names, codes } = column.levels().merged(&column.entry.merges);
        let keys =
            codes.iter().enumerate().map(|(row, &code)| (code, (are_subjects && code == MISSING_CODE).then_some(row)));
        let factor = Factor::of_groups(column.entry.shown_name(), keys).named_after(column.entry);
        let are_numbered = names.len() > 2 && names.iter().all(|name| name.contains(char::is_numeric));
        let is_no_contrast = is_sure(&column.entry.name) || are_numbered || names.len() >= MANY_LEVELS;
        let gaps = (0..codes.len()).filter(|&row| codes[row] == MISSING_CODE && !are_subjects).collect();
        Factor { gaps, heading: if is_no_contrast { factor.heading } else { Heading::Other }, ..factor }
    }

    /// As its type has it, except that whole numbers under a heading such as "batch" are labels.
    pub fn of_column(column: Column) -> Factor {
        let entry = column.entry;
        let factor = Factor::of_groups(entry.shown_name(), [(); 0]).named_after(entry);
        let profile = &column.source.profiles[entry.field];
        let is_order =
            has_word(&entry.name, "order") && profile.n_texts == 0 && profile.n_distinct_numbers > MOST_CODES;
        let are_labels = factor.heading != Heading::Other
            && !entry.is_retyped
            && (profile.is_whole || profile.n_distinct_numbers <= MOST_CODES);
        if !is_order && (entry.content != Content::Numbers || are_labels) {
            let is_subject = factor.heading == Heading::Subject || entry.content == Content::Identifiers;
            return Factor::of_levels(column, is_subject);
        }
        let mut values = column.numbers();
        let mean = Moments::of(values.iter().copied().filter(|value| value.is_finite())).mean;
        let gaps: Vec<usize> = (0..values.len()).filter(|&row| !values[row].is_finite()).collect();
        gaps.iter().for_each(|&row| values[row] = mean);
        let variable = Variable { values: Values::Continuous(values), ..factor.variable };
        // An instrument drifts with the order in which samples are run.
        Factor { variable, gaps, heading: if is_order { Heading::Batch } else { Heading::Other }, ..factor }
    }

    /// The ways in which a clinical column could matter. `is_spurned` is for one that could have been in the network.
    pub fn all_of(column: Column, is_in_network: bool, is_spurned: bool) -> Vec<Factor> {
        let must_stay = column.entry.include == Some(true);
        let factor = Factor { is_in_network, must_stay, ..Factor::of_column(column) };
        if is_spurned && factor.heading == Heading::Other {
            return Vec::new();
        }
        let mut factors = Vec::new();
        if factor.variable.levels().is_empty() && column.source.profiles[column.entry.field].is_whole {
            // Whole numbers that each come equally often are labels.
            let labels = Factor { must_stay, ..Factor::of_levels(column, true) };
            let mut counts = vec![0; labels.variable.levels().len()];
            labels.variable.codes().iter().for_each(|&code| counts[usize::from(code)] += 1);
            factors.extend(counts.iter().all(|&count| count == counts[0]).then_some(labels));
        }
        factors.extend(
            (is_in_network || factor.heading == Heading::Batch || !factor.variable.levels().is_empty())
                .then_some(factor),
        );
        factors.retain(Factor::groups_samples);
        factors
    }

    /// Whole names that repeat are subjects. So may be what comes before a name's last letters or part, or after its first.
    pub fn all_in_names(names: &[String]) -> Vec<Factor> {
        let is_break = |c: char| !c.is_alphanumeric();
        let whole = names.iter().map(|name| owner(name));
        let parts = |name: &str| {
            let [first, last] = [name.find(is_break), name.rfind(is_break)];
            [
                name.trim_end_matches(char::is_alphabetic),
                &name[..last.unwrap_or(name.len())],
                &name[..first.unwrap_or(name.len())],
                &name[first.unwrap_or(0)..],
            ]
            .map(String::from)
        };
        let (label, parts) = ("the samples' names", Vec::from_iter(names.iter().map(|name| parts(name))));
        let mut factors = vec![Factor { heading: Heading::Subject, ..Factor::of_groups(label, whole) }];
        // A subject's samples are told apart by a few tags. Many different last letters are part of a serial number.
        let tags: FxHashSet<&str> = names.iter().zip(&parts).map(|(name, parts)| &name[parts[0].len()..]).collect();
        let first = usize::from(tags.len() > MOST_TAGS);
        factors.extend((first..4).map(|part| Factor::of_groups(label, parts.iter().map(|parts| &parts[part]))));
        factors.retain(Factor::groups_samples);
        factors
    }

    /// False if all samples are in one group, or each in its own.
    pub fn groups_samples(&self) -> bool {
        let n_levels = self.variable.levels().len();
        n_levels != 1 && n_levels < self.variable.n_samples().min(usize::from(MISSING_CODE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_names_subjects_only_if_it_says_nothing_else() {
        let headings = [
            (Heading::Subject, ["Patient", "PATIENT_ID", "subjectid", "bcr_patient_barcode", "Donor no."]),
            (Heading::Batch, ["batch", "SeqBatch", "experiment.number", "tissue_source_site", "plateid"]),
            (Heading::Other, ["patient_sex", "mouse strain", "platelets", "tumor_site", "lab_proc_her2_status"]),
        ];
        for (expected, names) in headings {
            assert_eq!(names.map(Heading::of), [expected; 5], "{names:?}");
        }
    }
}
