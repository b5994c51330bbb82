//! The steps that deal with copies of samples, batches and subjects.

use super::Plan;
use crate::data::{Code, Design, Order, Variable};
use crate::independence::adjust::Adjustment;
use crate::prepare::catalogue;
use crate::prepare::design::{DesignRole, Factor, Finder, copies, hidden};
use crate::prepare::screen::Reason;
use crate::prepare::summary::descending;
use crate::read::counted;
use crate::{Result, refuse};

impl Plan {
    pub(super) fn leave_out_copies(&mut self) {
        if !self.request.preparation.design.is_sought {
            return self.notes.extend(self.samples.repeated_names());
        }
        let (originals, labels) = (copies::exact(&self.table), &self.samples.labels);
        let pairs = originals
            .iter()
            .zip(labels)
            .filter_map(|(original, copy)| Some(format!("{copy} (as {})", labels[(*original)?])));
        let pairs: Vec<String> = pairs.collect();
        let goes = originals.iter().map(Option::is_some).collect();
        self.leave_out_samples(Code::Copies, goes, "with the very same measurements as an earlier one");
        if let Some(note) = self.notes.iter_mut().find(|note| note.code == Code::Copies) {
            *note = note.clone().about(pairs).warning_if(true);
        }
    }

    /// A setting waits for a column whose file was removed.
    fn design_column(&mut self, name: &str) -> Result<Option<usize>> {
        let index = catalogue::find(&self.entries, name, "").ok();
        if index.is_none() {
            self.notes
                .push(Code::Adjusted.warning(format!("No file has {name}, so it is not part of the study's design.")));
        } else if index.is_some_and(|index| self.entries[index].timing.is_some()) {
            refuse!("{name} is a survival variable, so it cannot be adjusted for or name the subjects.");
        } else if index == self.target {
            refuse!("{name} is the variable of interest, so it cannot be adjusted for or name the subjects.");
        }
        Ok(index)
    }

    pub(super) fn settle_design(&mut self) -> Result<()> {
        let choice = self.request.preparation.design.clone();
        let subject = choice.subject.as_ref().map(|name| self.design_column(name)).transpose()?.flatten();
        let adjusted =
            choice.adjust.iter().chain(&choice.strata).filter_map(|name| self.design_column(name).transpose());
        let mut adjusted: Vec<usize> = adjusted.collect::<Result<_>>()?;
        adjusted.retain(|&index| Some(index) != subject);
        adjusted.sort_unstable();
        adjusted.dedup();

        let target =
            self.target.and_then(|target| self.kept.binary_search(&target).ok()).map(|at| &self.table.variables[at]);
        let (column, mut notes) = (|index: usize| self.column(index, &self.samples), Vec::new());
        let mut finder = Finder::new(&self.table, target);
        if let Some(factor) = subject.map(|index| Factor::of_levels(column(index), true)) {
            match factor.variable.levels().len() {
                _ if factor.groups_samples() => finder.choose_subject(&factor),
                1 => refuse!("{} is the same in every sample, so it cannot name the subjects.", factor.variable.name),
                _ => notes.push(Code::Subjects.note(format!("No two samples have the same {}.", factor.variable.name))),
            }
        }
        let is_stratum = |index: usize| {
            choice.strata.iter().any(|name| catalogue::find(&self.entries, name, "").ok() == Some(index))
        };
        let factor_of = |&index: &usize| {
            if is_stratum(index) { Factor::of_levels(column(index), false) } else { Factor::of_column(column(index)) }
        };
        for factor in adjusted.iter().map(factor_of) {
            if factor.variable.levels().len() == self.samples.count() {
                refuse!("{} differs in every sample, so adjusting for it would leave nothing.", factor.variable.name);
            }
            finder.adjust_for(&factor);
        }
        if choice.is_sought {
            let is_open = |&index: &usize| {
                let entry = &self.entries[index];
                let is_taken = adjusted.contains(&index) || [subject, self.target].contains(&Some(index));
                let is_ignored = choice.ignore.iter().any(|name| *name == entry.name || name == entry.shown_name());
                !entry.is_gene && entry.timing.is_none() && !is_taken && !is_ignored
            };
            let factors_of = |index: usize| {
                let left_out = self.verdicts[index].left_out.as_ref();
                let is_unusable =
                    matches!(left_out, None | Some(Reason::Identifier | Reason::Date | Reason::TooManyLevels));
                Factor::all_of(column(index), left_out.is_none(), !is_unusable)
            };
            let columns = (0..self.entries.len()).filter(is_open).flat_map(factors_of);
            finder.search(columns.chain(Factor::all_in_names(&self.samples.labels)).collect());
        }
        let (mut design, terms) = (finder.design(), finder.terms());
        design.strata = adjusted
            .iter()
            .filter(|&&index| is_stratum(index))
            .map(|&index| self.entries[index].shown_name().into())
            .collect();
        notes.extend(finder.account());
        if choice.hidden_factors > 0 {
            let (factors, n_genes) = self.hidden_factors(&design, target, choice.hidden_factors as usize)?;
            let (count, genes) = (counted(factors.len(), "hidden factor"), counted(n_genes, "gene"));
            notes.push(
                Code::HiddenFactors
                    .note(format!("Adjusted for {count}: principal components of {genes} outside the network.")),
            );
            design.covariates.extend(factors);
        }
        for (entry, verdict) in self.entries.iter().zip(&mut self.verdicts) {
            let term = terms.iter().find(|term| term.column.as_ref() == Some(&entry.name));
            if term.is_some_and(|term| term.role != DesignRole::Held) {
                verdict.left_out = Some(Reason::Design);
            }
        }
        self.drop_left_out();
        self.notes.extend(notes);
        (self.table.design, self.design_terms) = (design, terms);
        Ok(())
    }

    /// The factors leave the target's effect alone. Also gives the number of genes that they come from.
    fn hidden_factors(
        &self,
        design: &Design,
        target: Option<&Variable>,
        count: usize,
    ) -> Result<(Vec<Variable>, usize)> {
        let most = hidden::MOST_FACTORS.min(self.samples.count() / 4);
        if count > most {
            refuse!("{} allow at most {}.", counted(self.samples.count(), "sample"), counted(most, "hidden factor"));
        }
        let mut outside: Vec<usize> =
            (0..self.entries.len()).filter(|&index| self.verdicts[index].left_out == Some(Reason::NotChosen)).collect();
        if outside.len() < count * hidden::GENES_PER_FACTOR {
            refuse!(
                "Hidden factors are estimated from genes outside the network, {} for each, and there are {}. Load the whole expression table, or choose fewer genes or factors.",
                hidden::GENES_PER_FACTOR,
                outside.len()
            );
        }
        outside.order_by_key(|&index| &self.entries[index].name);
        let mut ranks = descending(outside.iter().map(|&index| self.verdicts[index].summary.variance));
        ranks.truncate(hidden::MOST_GENES);
        let genes = ranks.iter().map(|&rank| self.column(outside[rank], &self.samples).variable(true).0);
        let known = Adjustment::of(self.samples.count(), design.covariates.iter().chain(target));
        Ok((hidden::factors(genes, self.samples.count(), &known, count), ranks.len()))
    }
}
