//! The steps that decide which variables are used.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Plan, Request, Verdict, summary_of};
use crate::control::Control;
use crate::data::{Code, Kind, Note, Order, Table, Variable};
use crate::prepare::catalogue::Entry;
use crate::prepare::choose::{self, Candidate, Wishes};
use crate::prepare::samples::Samples;
use crate::prepare::screen::{self, MOST_LEVELS, Reason};
use crate::prepare::summary::Summary;
use crate::prepare::twins;
use crate::read::counted;
use crate::read::limits::{self, grouped};
use crate::{Error, Result, refuse};

impl Plan {
    pub(super) fn judge(&self, samples: &Samples, control: &Control) -> Result<Vec<Verdict>> {
        let Request { sources, preparation, .. } = &self.request;
        let summaries = sources
            .iter()
            .enumerate()
            .map(|(index, source)| self.assays[index].gene_summaries(source, samples.of(index), control));
        let summaries: Vec<Arc<[Summary]>> = summaries.collect::<Result<_>>()?;
        let verdict = |(index, entry): (usize, &Entry)| {
            control.check()?;
            let column = self.column(index, samples);
            let is_plain_gene = match column.kind() {
                Kind::Continuous => entry.is_gene && !entry.is_retyped && entry.averaged.is_empty(),
                Kind::Categorical | Kind::Survival => false,
            };
            let (summary, n_spelled_levels) = if is_plain_gene {
                (summaries[entry.source][entry.field].clone(), 0)
            } else {
                let (variable, pooling) = column.variable(preparation.keep_rare_levels);
                let n_pooled = pooling.map_or(0, |pooling| pooling.n_levels - usize::from(!pooling.is_missing));
                let summary = summary_of(&variable);
                let n_spelled_levels = summary.n_levels + n_pooled;
                (summary, n_spelled_levels)
            };
            let objection = screen::objection(column, &summary, n_spelled_levels, preparation.text_as_missing);
            let left_out = match entry.include {
                _ if self.is_insisted_on(index) => objection.filter(|reason| !reason.can_be_overruled(&summary)),
                Some(false) => Some(Reason::ByUser),
                None if preparation.leave_out_clinical && !entry.is_gene => objection.or(Some(Reason::ByUser)),
                _ => objection,
            };
            Ok(Verdict { summary, left_out })
        };
        self.entries.iter().enumerate().map(verdict).collect()
    }

    fn is_insisted_on(&self, index: usize) -> bool {
        self.target == Some(index) || self.entries[index].include == Some(true)
    }

    fn is_protected(&self, index: usize) -> bool {
        self.is_insisted_on(index) || self.wishes.always[index]
    }

    pub(super) fn choose_variables(&mut self) -> Result<()> {
        let variables: Vec<(&str, bool)> =
            self.entries.iter().map(|entry| (entry.name.as_str(), entry.is_gene)).collect();
        let wishes = Wishes::new(&variables, &self.request.preparation.genes, &self.request.gene_sets, &mut self.notes);
        self.wishes = wishes?;
        let mut verdicts = self.verdicts.clone();
        for (index, verdict) in verdicts.iter_mut().enumerate() {
            let Some(reason) = &verdict.left_out else { continue };
            let name = self.entries[index].shown_name();
            if self.is_insisted_on(index) && verdict.summary.n_levels > MOST_LEVELS {
                let levels = grouped(verdict.summary.n_levels as u64);
                return Err(Error::Limit(format!(
                    "{name} has {levels} levels, and the limit is {MOST_LEVELS}. Merge some, or leave it out."
                )));
            } else if self.target == Some(index) {
                refuse!(
                    "{name} cannot be the target ({}). Choose another, or change which samples are kept.",
                    reason.label().to_lowercase()
                );
            } else if self.wishes.always[index]
                && *reason != Reason::ByUser
                && reason.can_be_overruled(&verdict.summary)
            {
                verdict.left_out = None;
            }
        }
        let note = self.choose_genes(&mut verdicts, &self.samples)?;
        self.notes.extend(note);
        let is_asked_for = |&index: &usize| {
            self.entries[index].is_gene && verdicts[index].left_out.is_none() && self.is_protected(index)
        };
        let asked_for: Vec<&str> =
            (0..verdicts.len()).filter(is_asked_for).map(|index| self.entries[index].shown_name()).collect();
        if !asked_for.is_empty() {
            self.notes.push(
                Code::GenesChosen.note(format!("Kept {} by name.", counted(asked_for.len(), "gene"))).about(asked_for),
            );
        }
        self.verdicts = verdicts;
        Ok(())
    }

    pub(in crate::prepare) fn usual_gene_counts(&self) -> (usize, usize) {
        choose::usual_counts(self.joined.count(), self.request.is_method_quick)
    }

    pub(super) fn choose_genes(&self, verdicts: &mut [Verdict], samples: &Samples) -> Result<Option<Note>> {
        // A gene that the user removes still takes its place in the ranking, so no other slips in unasked.
        let competes = |verdict: &Verdict| matches!(verdict.left_out, None | Some(Reason::ByUser));
        let open: Vec<usize> =
            (0..verdicts.len()).filter(|&index| self.entries[index].is_gene && competes(&verdicts[index])).collect();
        let candidates = open.iter().map(|&index| Candidate {
            index,
            column: self.column(index, samples),
            summary: &verdicts[index].summary,
        });
        let target = self.target.map(|target| self.column(target, samples).variable(true).0);
        let target = target.as_ref().map(|target| (target.name.as_str(), &target.values));
        let (chosen, note) = choose::choose(
            candidates.collect(),
            &self.request.preparation.genes,
            self.usual_gene_counts(),
            &self.wishes,
            target,
        )?;
        let chosen: FxHashSet<usize> = chosen.into_iter().collect();
        for index in open.into_iter().filter(|index| !chosen.contains(index) && !self.is_protected(*index)) {
            verdicts[index].left_out.get_or_insert(Reason::NotChosen);
        }
        Ok(note)
    }

    pub(super) fn gather(&mut self, control: &Control) -> Result<()> {
        self.kept = (0..self.verdicts.len()).filter(|&index| self.verdicts[index].left_out.is_none()).collect();
        if self.kept.len() > limits::NETWORK_VARIABLES {
            let (variables, limit) = (counted(self.kept.len(), "variable"), grouped(limits::NETWORK_VARIABLES as u64));
            let advice = if cfg!(target_family = "wasm") { ", or use the edgewise command line" } else { "" };
            return Err(Error::Limit(format!(
                "The network would have {variables}, and the limit is {limit}. Choose fewer genes{advice}."
            )));
        }
        control.require_memory(24 * self.kept.len() as u64 * self.samples.count() as u64, "Preparing this table")?;
        let keep_rare_levels = self.request.preparation.keep_rare_levels;
        let variables = self.kept.iter().map(|&index| self.column(index, &self.samples).variable(keep_rare_levels).0);
        self.table = Table::new(self.samples.labels.clone(), variables.collect());
        let mut names = FxHashSet::default();
        match self.table.variables.iter().find(|variable| !names.insert(&variable.name)) {
            Some(variable) => refuse!("Two variables are named {}. Rename one of them.", variable.name),
            None => Ok(()),
        }
    }

    pub(super) fn leave_out_twins(&mut self) {
        // Of twins, the one that stays is the target, then one asked for, then the more complete, then the plainer name.
        let mut order: Vec<usize> = (0..self.kept.len()).collect();
        order.order_by_key(|&position| {
            let (index, name) = (self.kept[position], &self.table.variables[position].name);
            (
                self.target != Some(index),
                !self.is_protected(index),
                self.verdicts[index].summary.n_missing,
                name.len(),
                name,
            )
        });
        let variables: Vec<&Variable> = order.iter().map(|&position| &self.table.variables[position]).collect();
        let n_protected = self.kept.iter().filter(|&&index| self.is_protected(index)).count();
        let twin_of = twins::find(
            &variables,
            n_protected,
            self.target.map(|target| self.entries[target].shown_name()),
            self.request.preparation.gap_cause,
        );
        for (&position, twin) in order.iter().zip(twin_of) {
            self.verdicts[self.kept[position]].left_out = twin.map(|twin| Reason::Twin(variables[twin].name.clone()));
        }
        self.drop_left_out();
    }

    pub(super) fn drop_left_out(&mut self) {
        let mut stays = self.kept.iter().map(|&index| self.verdicts[index].left_out.is_none());
        self.table.variables.retain(|_| stays.next() == Some(true));
        self.kept.retain(|&index| self.verdicts[index].left_out.is_none());
    }

    pub(in crate::prepare) fn stray_texts(&self) -> impl Iterator<Item = (usize, String)> {
        self.kept
            .iter()
            .filter_map(|&index| Some((index, screen::stray_text_place(self.column(index, &self.samples))?)))
    }

    pub(super) fn refuse_stray_text(&mut self) -> Result<()> {
        let strays: Vec<(usize, String)> = self.stray_texts().collect();
        let is_accepted = |index: usize| self.request.preparation.text_as_missing || self.entries[index].is_retyped;
        if let Some((_, place)) = strays.iter().find(|(index, _)| !is_accepted(*index)) {
            let option = if cfg!(target_family = "wasm") { "" } else { " (--text-as-missing)" };
            refuse!("{place}. Correct the cell, leave the variable out, or read such text as missing{option}.");
        }
        if !strays.is_empty() {
            let text = format!("Read the text among the numbers of {} as missing.", counted(strays.len(), "variable"));
            self.notes.push(Code::TextAsMissing.note(text).about(strays.into_iter().map(|(_, place)| place)));
        }
        Ok(())
    }
}
