//! Finding a study's batches and repeated subjects, from the headings and from the data.
//!
//! `docs/methods/design.md` has the rules, and the measurements behind them.

mod account;
pub mod copies;
mod factor;
pub mod hidden;
mod probe;
mod unlabelled;

pub use factor::Factor;
use factor::Heading;
pub use probe::Probe;
use probe::Shift;
use serde::Serialize;

use crate::data::{Design, Note, Order, Subjects, Table, Variable};
use crate::independence::adjust::Adjustment;

/// The p-value that a column needs if its heading says batch, and if it does not.
const NAMED_LEVEL: f64 = 0.01;
const UNNAMED_LEVEL: f64 = 1e-4;
/// Without a heading, a column must also move this share of the probe's genes.
const MANY_GENES: f64 = 0.1;
/// A node with too many levels to hold is adjusted for if it explains this share of the variance.
const STRONG: f64 = 0.05;
/// Fewer subjects than this are adjusted for as if they were batches.
const FEWEST_NAMED_SUBJECTS: usize = 5;
/// Without a heading, subjects are this many groups or more, with at most this many samples each on average.
const FEWEST_SUBJECTS: usize = 8;
const MOST_PER_SUBJECT: usize = 12;
/// Such small groups must also share this much of the genes' variance. Less makes hardly a false edge, and allowing for
/// it would cost much of the data: the dates on a cohort's forms are an example.
const TELLING: f64 = 0.12;
/// A subject's samples are replicates if they share this much of the genes' variance.
const REPLICATES: f64 = 0.9;
/// From this much on, they also are if the genes are linked between subjects and not within them.
const ALIKE: f64 = 0.5;
/// The most columns that are held, and the samples that each needs.
const MOST_HELD: usize = 16;
const SAMPLES_PER_HELD: usize = 5;
/// The most factors that are tried again once others are in the design.
const MOST_RETRIED: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum DesignRole {
    /// Taken out of every variable.
    Adjusted,
    /// Its samples are compared with each other.
    Subject,
    /// Its samples count as one.
    Replicates,
    /// Stays in the network, and every other pair is tested given it.
    Held,
}

/// One part of a design.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct DesignTerm {
    /// As it is shown.
    pub name: String,
    /// The column's name before any renaming, if it is a column.
    pub column: Option<String>,
    pub role: DesignRole,
    /// False if it was found.
    pub is_chosen: bool,
    /// Zero for a measurement.
    pub n_levels: usize,
    /// Of the genes' variance, beyond chance and beyond the terms before it.
    pub share: f64,
}

/// A design as it is put together.
pub struct Finder<'a> {
    table: &'a Table,
    target: Option<&'a Variable>,
    probe: Probe,
    terms: Vec<(DesignTerm, Variable)>,
    /// What was done about the gaps in those terms.
    gap_notes: Vec<Note>,
}

impl<'a> Finder<'a> {
    pub fn new(table: &'a Table, target: Option<&'a Variable>) -> Finder<'a> {
        Finder { table, target, probe: Probe::new(table, target), terms: Vec::new(), gap_notes: Vec::new() }
    }

    fn variables(&self, roles: &[DesignRole]) -> impl Iterator<Item = &Variable> {
        self.terms.iter().filter(move |(term, _)| roles.contains(&term.role)).map(|(_, variable)| variable)
    }

    fn subject(&self) -> Option<&(DesignTerm, Variable)> {
        self.terms.iter().find(|(term, _)| matches!(term.role, DesignRole::Subject | DesignRole::Replicates))
    }

    fn accept(&mut self, factor: &Factor, role: DesignRole, is_chosen: bool) {
        let (variable, note) = match role {
            DesignRole::Adjusted => unlabelled::settle(factor, self.table),
            DesignRole::Subject | DesignRole::Replicates | DesignRole::Held => (factor.variable.clone(), None),
        };
        self.gap_notes.extend(note);
        let (share, column) = (self.probe.shift(&variable).share.max(0.0), factor.column.clone());
        let n_levels = variable.levels().len();
        let are_replicates = role == DesignRole::Subject
            && (share > REPLICATES || (share > ALIKE && self.probe.is_linked_only_between(&variable)));
        let subjects = Subjects::new(variable.codes().iter(), false);
        let is_paired = |target: &Variable| Adjustment::new(subjects.groups(), []).share_left(target) > account::LOST;
        let is_averaged = role == DesignRole::Subject
            && (subjects.are_averaged || (are_replicates && !self.target.is_some_and(is_paired)));
        let role = if is_averaged { DesignRole::Replicates } else { role };
        if role == DesignRole::Replicates {
            self.probe.keep_one_of_each(&variable);
        } else {
            self.probe.allow_for(&variable);
        }
        self.terms
            .push((DesignTerm { name: variable.name.clone(), column, role, is_chosen, n_levels, share }, variable));
    }

    pub fn adjust_for(&mut self, factor: &Factor) {
        self.accept(factor, DesignRole::Adjusted, true);
    }

    pub fn choose_subject(&mut self, factor: &Factor) {
        self.accept(factor, DesignRole::Subject, true);
    }

    /// Subjects come first, since their repeats would make chance look like a batch.
    pub fn search(&mut self, mut factors: Vec<Factor>) {
        factors.order_by(|a, b| a.variable.name.cmp(&b.variable.name));
        if self.subject().is_none() {
            self.search_subject(&mut factors);
        }
        let (in_names, mut columns): (Vec<Factor>, Vec<Factor>) =
            factors.into_iter().partition(|factor| factor.column.is_none());
        columns.retain(|factor| self.probe.is_of_genes || !factor.variable.levels().is_empty());
        let (named, unnamed) =
            columns.into_iter().partition(|factor| factor.heading != Heading::Other && !factor.must_stay);
        self.search_among(named, |finder, factor, shift| {
            let is_confounded = finder.target.is_some_and(|target| {
                (2..=target.n_samples() / 3).contains(&factor.variable.levels().len())
                    && Adjustment::of(target.n_samples(), [&factor.variable]).share_left(target) < account::LOST
            });
            (shift.p_value < NAMED_LEVEL || is_confounded).then_some(DesignRole::Adjusted)
        });
        self.search_among(unnamed, |finder, factor, shift| {
            let n_held: usize = finder.variables(&[DesignRole::Held]).map(Variable::width).sum();
            let has_room = n_held + factor.variable.width() <= MOST_HELD.min(finder.probe.freedom() / SAMPLES_PER_HELD);
            match (factor.is_in_network, has_room) {
                _ if !is_wide(shift) => None,
                (true, true) => Some(DesignRole::Held),
                (true, false)
                    if factor.must_stay || factor.variable.width() < FEWEST_SUBJECTS || shift.share < STRONG =>
                {
                    None
                }
                _ => Some(DesignRole::Adjusted),
            }
        });
        // Names may tell of a batch that no column does.
        self.search_among(in_names, |_, _, shift| {
            (is_wide(shift) && shift.share > STRONG).then_some(DesignRole::Adjusted)
        });
    }

    fn search_subject(&mut self, factors: &mut Vec<Factor>) {
        let n_samples = self.table.n_samples();
        // Subjects lie within batches, so any division of a batch would seem to shift the genes.
        let mut within_batches = self.probe.clone();
        let batches = factors.iter().filter(|factor| factor.heading == Heading::Batch);
        batches
            .filter(|batch| batch.variable.width() * MOST_PER_SUBJECT < n_samples)
            .for_each(|batch| within_batches.allow_for(&batch.variable));
        let rank = |factor: &Factor| {
            let n_groups = factor.variable.levels().len();
            let is_named = factor.heading == Heading::Subject && n_groups >= FEWEST_NAMED_SUBJECTS;
            let could_be = factor.heading == Heading::Other
                && n_groups >= FEWEST_SUBJECTS
                && n_groups * MOST_PER_SUBJECT >= n_samples;
            let shift =
                (!factor.must_stay && (is_named || could_be)).then(|| within_batches.shift(&factor.variable))?;
            (is_named || shift.share > TELLING && (is_wide(shift) || shift.p_value < UNNAMED_LEVEL.powi(2)))
                .then_some((is_named, shift.share, factor.column.is_some()))
        };
        let ranked = factors.iter().enumerate().filter_map(|(index, factor)| Some((rank(factor)?, index)));
        if let Some((_, best)) = ranked.reduce(|best, next| if next.0 > best.0 { next } else { best }) {
            self.accept(&factors.remove(best), DesignRole::Subject, false);
        } else if let Some(copies) = copies::near(&self.probe) {
            self.accept(&Factor::of_groups("near copies", copies), DesignRole::Replicates, false);
        }
    }

    /// The surest shift goes first, and the others must add to it.
    fn search_among(&mut self, factors: Vec<Factor>, role_of: impl Fn(&Finder, &Factor, Shift) -> Option<DesignRole>) {
        let mut shifts: Vec<(Shift, Factor)> =
            factors.into_iter().map(|factor| (self.probe.shift(&factor.variable), factor)).collect();
        shifts.retain(|(shift, factor)| role_of(self, factor, *shift).is_some());
        shifts.order_by(|a, b| a.0.p_value.total_cmp(&b.0.p_value).then(b.0.share.total_cmp(&a.0.share)));
        for (_, factor) in shifts.iter().take(MOST_RETRIED) {
            let shift = self.probe.shift(&factor.variable);
            let is_affordable = 2 * shift.freedom >= self.probe.freedom();
            let width = factor.variable.width();
            let is_faint = width >= FEWEST_SUBJECTS
                && width * MOST_PER_SUBJECT >= self.table.n_samples()
                && shift.share <= TELLING;
            let is_worthwhile =
                is_affordable && !(is_faint && factor.heading == Heading::Other && !factor.is_in_network);
            if let Some(role) = role_of(self, factor, shift).filter(|_| is_worthwhile) {
                self.accept(factor, role, false);
            }
        }
    }

    pub fn terms(&self) -> Vec<DesignTerm> {
        self.terms.iter().map(|(term, _)| term.clone()).collect()
    }

    pub fn design(&self) -> Design {
        let subjects = |(term, variable): &(DesignTerm, Variable)| {
            let are_averaged = term.role == DesignRole::Replicates;
            // A tumour is not averaged with its normal. Close replicates are one sample whatever else is said of them.
            let is_telling = |other: &&Variable| match (are_averaged, term.share > ALIKE) {
                (false, _) => false,
                (true, true) => {
                    self.target.is_some_and(|target| target.name == other.name)
                        || self.variables(&[DesignRole::Held]).any(|held| held.name == other.name)
                }
                (true, false) => !other.is_gene,
            };
            let telling: Vec<&Variable> = self.table.variables.iter().filter(is_telling).chain([variable]).collect();
            let key = |row: usize| telling.iter().map(|other| other.codes().get(row)).collect::<Vec<_>>();
            Subjects::new((0..variable.n_samples()).map(key), are_averaged)
        };
        Design {
            covariates: self.variables(&[DesignRole::Adjusted]).cloned().collect(),
            subjects: self.subject().map(subjects),
            held: self
                .variables(&[DesignRole::Held])
                .chain(self.target)
                .map(|variable| variable.name.clone())
                .collect(),
            target: self.target.map(|target| target.name.clone()),
            ..Design::default()
        }
    }
}

fn is_wide(shift: Shift) -> bool {
    shift.p_value < UNNAMED_LEVEL && shift.moved >= MANY_GENES
}
