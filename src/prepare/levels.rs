//! The levels of a categorical variable: their spellings, the user's merges, and those too rare to estimate.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::LevelMerge;
use super::summary::level_counts;
use crate::data::series::natural_order;
use crate::data::{MISSING_CODE, Order};
use crate::read::names::has_word;

pub const POOLED_LEVEL: &str = "Other (rare)";

const BASELINES: &str = "control controls ctrl ctl wt wild wildtype normal healthy benign vehicle veh dmso placebo mock sham \
    naive baseline pre before no non not none never without false absent negative neg low lower mild alive living censored";
const EXTREMES: &str = "high higher severe";

#[derive(Debug, Clone, Default)]
pub struct Levels {
    /// Numbers in numerical order, and words with the baseline first: see [`rank`].
    pub names: Vec<String>,
    pub codes: Vec<u16>,
}

/// A level with fewer samples than this is rare: six, or fewer in a small study.
pub fn fewest_per_level(n_samples: usize) -> usize {
    (n_samples / 40).clamp(2, 6)
}

impl Levels {
    /// `name` is asked once for each distinct label. Labels past the range of a code, which only identifiers
    /// have, are missing.
    pub fn from_labels<Label: Hash + Eq>(
        labels: impl Iterator<Item = Option<Label>>,
        name: impl Fn(&Label) -> String,
    ) -> Levels {
        let mut known: FxHashMap<Label, u16> = FxHashMap::default();
        let mut levels = Levels::default();
        for label in labels {
            let add = |label: &Label| {
                if levels.names.len() == usize::from(MISSING_CODE) {
                    return MISSING_CODE;
                }
                levels.names.push(name(label));
                levels.names.len() as u16 - 1
            };
            let code = label.map_or(MISSING_CODE, |label| *known.entry(label).or_insert_with_key(add));
            levels.codes.push(code);
        }
        levels.relabelled(|_, name| Some(name.into()))
    }

    pub fn counts(&self) -> Vec<usize> {
        level_counts(&self.codes, self.names.len())
    }

    /// Gives each level a new name, or none to make it missing. Levels without samples go.
    pub fn relabelled(&self, label: impl Fn(usize, &str) -> Option<String>) -> Levels {
        let counts = self.counts();
        let labels: Vec<Option<String>> = self
            .names
            .iter()
            .enumerate()
            .map(|(level, name)| label(level, name).filter(|_| counts[level] > 0))
            .collect();
        let distinct: FxHashSet<&str> = labels.iter().flatten().map(String::as_str).collect();
        let lower_case: FxHashSet<String> = distinct.iter().map(|name| name.to_lowercase()).collect();
        let key = |name: &str| (name.parse().unwrap_or(f64::INFINITY), rank(name, &lower_case));
        let mut keyed: Vec<_> = distinct.into_iter().map(|name| (key(name), name)).collect();
        keyed.order_by(|((x, i), a), ((y, j), b)| {
            x.total_cmp(y).then(i.cmp(j)).then_with(|| natural_order(a, b)).then_with(|| a.cmp(b))
        });
        let positions: FxHashMap<&str, usize> = keyed.iter().map(|(_, name)| *name).zip(0..).collect();
        let names = keyed.iter().map(|(_, name)| name.to_string()).collect();
        let code = |label: &Option<String>| Some(positions[label.as_deref()?]);
        let recoded: Vec<u16> =
            labels.iter().map(|label| code(label).map_or(MISSING_CODE, |code| code as u16)).collect();
        Levels { names, codes: self.recoded(&recoded) }
    }

    /// Each sample's code, given a new code for each level.
    pub fn recoded(&self, code_of: &[u16]) -> Vec<u16> {
        self.codes.iter().map(|&code| code_of.get(usize::from(code)).copied().unwrap_or(MISSING_CODE)).collect()
    }

    /// "Male", "male" and "MALE" become whichever is commonest. The X of TNM staging means "not assessed".
    pub fn respelled(&self) -> Levels {
        let counts = self.counts();
        let mut commonest: FxHashMap<String, usize> = FxHashMap::default();
        for (level, name) in self.names.iter().enumerate() {
            let best = commonest.entry(fold(name)).or_insert(level);
            if counts[level] > counts[*best] {
                *best = level;
            }
        }
        let is_unassessed = |name: &str| {
            let Some(stem) = name
                .strip_suffix(['X', 'x'])
                .filter(|stem| matches!(stem.trim_start_matches(['p', 'c']), "T" | "N" | "M" | "G"))
            else {
                return false;
            };
            self.names.iter().any(|other| {
                other.strip_prefix(stem).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            })
        };
        self.relabelled(|_, name| (!is_unassessed(name)).then(|| self.names[commonest[&fold(name)]].clone()))
    }

    pub fn merged(&self, merges: &[LevelMerge]) -> Levels {
        self.relabelled(|_, name| {
            let into = merges.iter().find(|merge| merge.level == name).map_or(name, |merge| merge.into.trim());
            (!into.is_empty()).then(|| into.into())
        })
    }

    /// Moves a level, if there is such a one, to the front.
    pub fn with_first(mut self, level: Option<&str>) -> Levels {
        let Some(at) = self.names.iter().position(|name| Some(name.as_str()) == level) else { return self };
        let code = |old: usize| (if old == at { 0 } else { old + usize::from(old < at) }) as u16;
        self.codes = self.recoded(&(0..self.names.len()).map(code).collect::<Vec<_>>());
        self.names[..=at].rotate_right(1);
        self
    }

    /// Rare levels become one, or missing if they are rare even together. `None` if no level is rare.
    pub fn pooled(&self) -> Option<(Levels, Pooling)> {
        let (counts, fewest) = (self.counts(), fewest_per_level(self.codes.len()));
        let rare = || counts.iter().filter(|&&count| count < fewest);
        let n_samples = rare().sum();
        let pooling = Pooling { n_levels: rare().count(), n_samples, is_missing: n_samples < fewest };
        let label = |level: usize, name: &str| {
            if counts[level] >= fewest { Some(name.into()) } else { (!pooling.is_missing).then(|| POOLED_LEVEL.into()) }
        };
        (pooling.n_levels > 0).then(|| (self.relabelled(label), pooling))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Pooling {
    pub n_levels: usize,
    pub n_samples: usize,
    pub is_missing: bool,
}

/// Where a level stands by its meaning. An edge's sign is that of going from the first level to the second, so the
/// baseline comes first: `-` before `+`, control before treated, and untreated before treated.
fn rank(name: &str, lower_case_levels: &FxHashSet<String>) -> i8 {
    let lower_case = name.to_lowercase();
    let denies = |prefix: &str| lower_case.strip_prefix(prefix).is_some_and(|rest| lower_case_levels.contains(rest));
    // The genotypes +/+, +/- and -/- count lost alleles, and are in that order as they are.
    let is_minus = name.ends_with(['-', '−', '–']) && !name.contains('/');
    if is_minus || ["un", "in", "a"].into_iter().any(denies) || lower_case.starts_with("non") {
        -2
    } else {
        i8::from(has_word(name, EXTREMES)) - i8::from(has_word(name, BASELINES))
    }
}

type Likeness<'a> = &'a dyn Fn(&String, &String) -> bool;

/// For each of another cohort's levels, the one of `known` that it stands for. Both are in the order of their meaning.
pub fn counterparts(known: &[String], others: &[String]) -> Vec<Option<usize>> {
    let letters = |name: &String| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    // As LumA is of Luminal A, and Her2 of HER2-enriched.
    let abbreviates = |short: &str, long: &str| {
        let mut rest = long.chars();
        short.len() >= 3
            && short.get(..3) == long.get(..3)
            && short.chars().all(|letter| rest.any(|other| other == letter))
    };
    // As "II" is of "Stage II". Stage I is no short form of stage IV.
    let numeral = |name: &str| {
        let last = name.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or("").to_lowercase();
        (last.starts_with(char::is_numeric)
            || last.trim_end_matches(['a', 'b', 'c']).chars().all(|c| "ivx".contains(c)))
        .then_some(last)
    };
    let is_short_for = |short: &String, long: &String| match (numeral(short), numeral(long)) {
        (Some(own), Some(other)) => own == other && letters(long).ends_with(&letters(short)),
        _ => {
            let (short, long) = (letters(short), letters(long));
            abbreviates(&short, &long)
                || (matches!(&short[..], "m" | "f")
                    && ["male", "female"].contains(&&long[..])
                    && long.starts_with(&short))
        }
    };
    let only = |other: &String, are_alike: Likeness| {
        let mut found = (0..known.len()).filter(|&at| are_alike(&known[at], other));
        found.next().filter(|_| found.next().is_none())
    };
    // A level that the other cohort has under its own name stands for no other.
    let is_free = |known: &String| others.iter().all(|other| fold(other) != fold(known));
    let alike: [Likeness; 3] =
        [&|a, b| a == b, &|a, b| fold(a) == fold(b), &|a, b| is_free(a) && (is_short_for(a, b) || is_short_for(b, a))];
    let found: Vec<Option<usize>> =
        others.iter().map(|other| alike.iter().find_map(|are_alike| only(other, are_alike))).collect();
    // "Negative" and "Positive" are "-" and "+", and "0" and "1".
    let is_yes_or_no = |levels: &[String]| {
        let lower_case = levels.iter().map(|name| name.to_lowercase()).collect();
        matches!(levels, [no, yes] if rank(no, &lower_case) < rank(yes, &lower_case) || (no == "0" && yes == "1"))
    };
    if found.contains(&None) && is_yes_or_no(known) && is_yes_or_no(others) { vec![Some(0), Some(1)] } else { found }
}

/// A level without case, spacing or a full stop. Case alone tells the genotypes Aa and aa, or Ab and aB, apart.
pub fn fold(name: &str) -> String {
    let folded = name.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let is_genotype = folded.len() <= 3
        && folded.split('/').all(|allele| allele.len() <= 2)
        && !["no", "m", "f", "y", "n", "wt", "ko"].contains(&folded.as_str());
    if is_genotype { name.into() } else { folded }
}
