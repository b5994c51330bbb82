//! What was done about the design, and what it makes impossible to learn.

use super::{DesignRole, DesignTerm, Finder};
use crate::data::{Code, Note, Order, Variable};
use crate::independence::adjust::Adjustment;
use crate::read::{counted, listed};

/// The share of a variable's variation under which adjustment has left nothing of it, and little.
pub(super) const LOST: f64 = 0.05;
const WEAKENED: f64 = 0.4;

impl Finder<'_> {
    pub fn account(&self) -> Vec<Note> {
        let held: Vec<&String> = self.variables(&[DesignRole::Held]).map(|variable| &variable.name).collect();
        let mut notes: Vec<Note> =
            self.terms.iter().filter_map(|(term, variable)| self.describe(term, variable)).collect();
        notes.extend_from_slice(&self.gap_notes);
        if !held.is_empty() {
            let (names, verb) = (listed(&held, held.len()), if held.len() == 1 { "it shifts" } else { "each shifts" });
            notes
                .push(Code::Held.note(format!(
                    "The default method tests every other pair given {names}, since {verb} many genes."
                )));
        }
        notes.extend(self.confounding());
        notes
    }

    fn describe(&self, term: &DesignTerm, variable: &Variable) -> Option<Note> {
        let DesignTerm { name, n_levels, share, .. } = term;
        let explains = format!("explains {:.0}% of the variation in the measurements", 100.0 * share);
        let (samples, subjects) = (counted(variable.n_samples(), "sample"), counted(*n_levels, "subject"));
        Some(match term.role {
            DesignRole::Held => return None,
            DesignRole::Adjusted if *n_levels == 0 => Code::Adjusted.note(format!("Adjusted for {name}, which {explains}.")),
            DesignRole::Adjusted => Code::Adjusted.note(format!("Adjusted for {name} ({}), which {explains}.", counted(*n_levels, "level"))),
            DesignRole::Subject => Code::Subjects.note(format!(
                "By {name}, the {samples} come from {subjects}. Compared samples within subjects, so that differences between subjects make no edges."
            )),
            DesignRole::Replicates => {
                let mut counts = vec![0; *n_levels];
                variable.codes().iter().for_each(|&code| counts[usize::from(code)] += 1);
                let repeated = self.table.samples.iter().zip(variable.codes()).filter(|(_, code)| counts[usize::from(**code)] > 1);
                let mut repeated: Vec<(&String, &u16)> = repeated.collect();
                repeated.order_by_key(|(_, code)| **code);
                let sets = repeated.chunk_by(|a, b| a.1 == b.1).map(|set| listed(set.iter().map(|(sample, _)| sample), 10));
                let text = format!("By {name}, the {samples} come from {subjects}. Averaged each subject's samples of one kind, so that they count once.");
                Code::Subjects.note(text).about(sets)
            }
        })
    }

    /// The target and other clinical variables that go with what is adjusted for.
    fn confounding(&self) -> Vec<Note> {
        let covariates: Vec<&Variable> = self.variables(&[DesignRole::Adjusted]).collect();
        if covariates.is_empty() {
            return Vec::new();
        }
        let names = listed(covariates.iter().map(|covariate| &covariate.name), 5);
        let adjustment = Adjustment::of(self.table.n_samples(), covariates);
        let by_chance = adjustment.freedom() as f64 / (self.table.n_samples() - 1) as f64;
        let is_node = |variable: &&Variable| {
            !variable.is_gene
                && self.terms.iter().all(|(term, _)| term.role == DesignRole::Held || term.name != variable.name)
        };
        let warning = |variable: &Variable| {
            let (name, left) = (&variable.name, adjustment.share_left(variable));
            if left < LOST {
                Some(format!(
                    "{name} cannot be told from {names}: the samples that differ in one differ in the other. No analysis can say which of them moves a gene, so expect no edges for {name}."
                ))
            } else {
                (left < WEAKENED * by_chance && self.target.is_some_and(|target| target.name == *name)).then(|| {
                    format!("{name} largely goes with {names}. Only {:.0}% of its variation is left to find its edges with.", 100.0 * left)
                })
            }
        };
        let nodes = self.table.variables.iter().filter(is_node).filter(|variable| variable.missing_rows().is_empty());
        nodes.filter_map(warning).map(|text| Code::Confounded.warning(text)).collect()
    }
}
