//! The step that decides what becomes of samples with gaps.

use rustc_hash::FxHashSet;

use super::account::pooling_phrase;
use super::{FEWEST_SAMPLES, Plan, summary_of};
use crate::data::{Code, Note, Order, Table, Values};
use crate::prepare::column::{Column, limits_of};
use crate::prepare::gaps::{self, Gaps};
use crate::prepare::levels::Levels;
use crate::prepare::screen::Reason;
use crate::prepare::{GapCause, MissingValues};
use crate::read::{counted, listed};

impl Plan {
    pub(super) fn handle_gaps(&mut self) {
        self.notes.extend(self.account_of_cleaning());
        // Nearly all of such a sample would be invented. A value below a limit is known to be low, and is not lacking.
        let censored = self.kept.iter().map(|&index| self.column(index, &self.samples)).filter(Column::is_censored);
        let censored: FxHashSet<String> = censored.map(|column| column.entry.shown_name().into()).collect();
        let n_variables = self.table.n_variables();
        let lacking = gaps::per_sample(&self.table, |variable| !censored.contains(&variable.name));
        self.leave_out_samples(
            Code::IncompleteLeftOut,
            lacking.iter().map(|count| count * 5 > n_variables * 4).collect(),
            "lacking over 80% of the variables",
        );
        let n_genes = self.table.variables.iter().filter(|variable| variable.is_gene).count();
        let lacking = gaps::per_sample(&self.table, |variable| variable.is_gene);
        self.leave_out_samples(
            Code::IncompleteLeftOut,
            lacking.iter().map(|count| n_genes >= 10 && count * 5 > n_genes * 4).collect(),
            "lacking over 80% of the genes",
        );
        self.gaps = Gaps::of(&self.table);
        if self.request.preparation.missing == MissingValues::Drop {
            let costliest =
                listed(self.gaps.variables.iter().map(|gaps| format!("{} lacks {}", gaps.name, gaps.n_missing)), 3);
            let mut why = format!("with a missing value ({costliest})");
            let incomplete = |table: &Table| gaps::per_sample(table, |_| true).iter().map(|&count| count > 0).collect();
            while self.leave_out_samples(Code::IncompleteLeftOut, incomplete(&self.table), &why) {
                why = "whose level had then become too rare".into();
            }
            if !self.gaps.biases.is_empty() {
                self.notes.push(
                    Code::UntypicalSamples
                        .warning(format!("The complete samples are not typical: {}.", self.gaps.biases.join("; "))),
                );
            }
        } else if self.gaps.n_missing > 0 {
            self.notes.extend(self.account_of_filling());
        }
    }

    fn account_of_filling(&self) -> Vec<Note> {
        let columns: Vec<_> = self.kept.iter().map(|&index| self.column(index, &self.samples)).collect();
        let limits = limits_of(&columns, &self.table.variables);
        let lacking = self
            .table
            .variables
            .iter()
            .zip(limits)
            .map(|(variable, limits)| (variable.missing_rows().len(), &variable.name, limits.is_some()));
        let mut lacking: Vec<_> = lacking.filter(|(n_missing, ..)| *n_missing > 0).collect();
        lacking.order_by_key(|(n_missing, ..)| std::cmp::Reverse(*n_missing));
        let (low, others): (Vec<_>, Vec<_>) = lacking.into_iter().partition(|(.., is_low)| *is_low);
        let heavy: Vec<_> = others.iter().copied().filter(|gaps| gaps.0 * 4 > self.table.n_samples()).collect();
        let note = |code: Code, lacking: &[(usize, &String, bool)], text: &dyn Fn(String, String) -> String| {
            let values = counted(lacking.iter().map(|gaps| gaps.0).sum(), "missing value");
            let details = lacking.iter().map(|(n_missing, name, _)| format!("{name} ({n_missing})"));
            (!lacking.is_empty()).then(|| code.note(text(values, counted(lacking.len(), "variable"))).about(details))
        };
        let notes = [
            note(Code::BelowDetection, &low, &|values, variables| {
                format!("Took {values} in {variables} to be below the limit of detection, and gave them values below it.")
            }),
            note(Code::Imputed, &others, &|values, variables| {
                format!("Imputed {values} in {variables} from similar samples (predictive mean matching).")
            }),
            note(Code::HeavilyImputed, &heavy, &|_, variables| {
                let names = listed(heavy.iter().map(|gaps| gaps.1), 5);
                format!("Over a quarter of the values are imputed in {variables} ({names}), whose edges are less certain than they look.")
            })
            .map(|note| note.without_details().warning_if(true)),
        ];
        notes.into_iter().flatten().collect()
    }

    /// Drops samples, and then what has become rare or constant. True if any went.
    pub(super) fn leave_out_samples(&mut self, code: Code, goes: Vec<bool>, why: &str) -> bool {
        let Some(note) = self.samples.leave_out(&goes, why) else { return false };
        self.notes.push(code.instead_of(note));
        self.table = self.table.select_rows(&(0..goes.len()).filter(|&row| !goes[row]).collect::<Vec<_>>());
        if self.samples.count() < FEWEST_SAMPLES {
            return false;
        }
        let preparation = &self.request.preparation;
        for (variable, &index) in self.table.variables.iter_mut().zip(&self.kept) {
            match &mut variable.values {
                Values::Continuous(_) | Values::Survival(_) => {}
                Values::Categorical { levels: names, codes } => {
                    let mut levels = Levels { names: std::mem::take(names), codes: std::mem::take(codes) }.merged(&[]);
                    let is_poolable = !preparation.keep_rare_levels && self.target != Some(index);
                    // Making a rare level missing would cost its samples too, and then others, beyond the count that the
                    // user agreed to.
                    let may_lose =
                        preparation.missing == MissingValues::Impute || preparation.gap_cause == GapCause::Literal;
                    if let Some((pooled, pooling)) =
                        levels.pooled().filter(|(_, pooling)| is_poolable && (may_lose || !pooling.is_missing))
                    {
                        self.notes.push(code.note(format!(
                            "In the samples that were left, {} had {}.",
                            variable.name,
                            pooling_phrase(pooling)
                        )));
                        levels = pooled;
                    }
                    (*names, *codes) = (levels.names, levels.codes);
                }
            }
            if summary_of(variable).is_constant {
                self.verdicts[index].left_out = Some(Reason::Constant);
            }
        }
        self.drop_left_out();
        true
    }
}
