//! The steps of preparation in order, and the record of what each did.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::catalogue::{self, Entry};
use super::choose::{self, Candidate, Wishes};
use super::column::Column;
use super::gaps::{self, Gaps};
use super::impute::Imputation;
use super::join::{self, JoinReport};
use super::levels::{Levels, POOLED_LEVEL, Pooling, fewest_per_level};
use super::samples::{self, Samples};
use super::screen::{self, MOST_LEVELS, Reason};
use super::summary::Summary;
use super::{GeneSets, MissingValues, Preparation, ProbeMap, Source, scale, twins};
use crate::control::Control;
use crate::data::{Table, Values, Variable};
use crate::read::limits::{self, grouped};
use crate::read::{Note, Topic, counted, listed};
use crate::{Error, Result, refuse};

const FEWEST_SAMPLES: usize = 10;
const FEW_SAMPLES: usize = 30;

pub struct Request {
    /// At least one.
    pub sources: Vec<Arc<Source>>,
    pub probe_maps: Vec<Arc<ProbeMap>>,
    pub gene_sets: GeneSets,
    pub preparation: Preparation,
}

/// The fate of every sample and variable, as far as it could be decided.
pub struct Plan {
    pub(super) request: Request,
    pub(super) entries: Vec<Entry>,
    /// The samples that joined, before any filter.
    pub(super) joined: Samples,
    pub(super) samples: Samples,
    /// One per entry, unless a problem came first.
    pub(super) verdicts: Vec<Verdict>,
    pub(super) joins: Vec<JoinReport>,
    pub(super) gaps: Gaps,
    pub(super) target: Option<usize>,
    wishes: Wishes,
    /// The entry behind each variable of `table`.
    kept: Vec<usize>,
    /// It may have gaps.
    pub(super) table: Table,
    pub notes: Vec<Note>,
    /// Why no network can be learned until the user changes something.
    pub problem: Option<Error>,
}

#[derive(Clone)]
pub(super) struct Verdict {
    pub summary: Summary,
    pub left_out: Option<Reason>,
}

impl Plan {
    /// Faults of the input end up in `problem`, so that the user can see the variables in order to mend them.
    pub fn new(request: Request, control: &Control) -> Result<Plan> {
        let mut notes: Vec<Note> = request.sources.iter().flat_map(|source| account_of_reading(source)).collect();
        let entries = catalogue::entries(&request.sources, &request.probe_maps, &request.preparation, &mut notes);
        let mut plan = Plan {
            request,
            entries,
            notes,
            joined: Samples::default(),
            samples: Samples::default(),
            verdicts: Vec::new(),
            joins: Vec::new(),
            gaps: Gaps::default(),
            target: None,
            wishes: Wishes::default(),
            kept: Vec::new(),
            table: Table::default(),
            problem: None,
        };
        match plan.decide(control) {
            Err(problem @ (Error::Input(_) | Error::Limit(_))) => plan.problem = Some(problem),
            other => other?,
        }
        let left_out = plan
            .verdicts
            .iter()
            .enumerate()
            .filter_map(|(index, verdict)| Some((plan.column(index, &plan.samples), verdict.left_out.as_ref()?)));
        let left_out = screen::account_of(left_out);
        plan.notes.extend(left_out);
        plan.notes.sort_by_key(|note| note.topic);
        Ok(plan)
    }

    /// The table with its gaps filled.
    pub fn complete(&self, seed: u32, control: &Control) -> Result<Table> {
        self.problem.clone().map_or(Ok(()), Err)?;
        self.finish(self.table.clone(), Imputation { seed, training_rows: None, withheld: None }, control)
    }

    /// The same samples, with genes chosen and gaps filled from `training_rows` alone.
    pub fn complete_from(&self, training_rows: &[usize], seed: u32, control: &Control) -> Result<Table> {
        self.problem.clone().map_or(Ok(()), Err)?;
        let training = self.samples.select(training_rows);
        let mut verdicts = self.judge(&training, control)?;
        verdicts.iter_mut().zip(&self.verdicts).for_each(|(fresh, old)| {
            fresh.left_out = old.left_out.clone().filter(|reason| *reason != Reason::NotChosen)
        });
        self.choose_genes(&mut verdicts, &training)?;
        let variable = |index: usize| match self.kept.binary_search(&index) {
            Ok(position) => self.table.variables[position].clone(),
            Err(_) => self.column(index, &self.samples).variable(true).0,
        };
        let variables = (0..verdicts.len()).filter(|&index| verdicts[index].left_out.is_none()).map(variable);
        let table = Table {
            samples: self.table.samples.clone(),
            variables: variables.filter(|variable| !summary_of(variable).is_constant).collect(),
        };
        let withheld = self.target.and_then(|target| table.position(self.entries[target].shown_name()));
        self.finish(table, Imputation { seed, training_rows: Some(training_rows), withheld }, control)
    }

    fn finish(&self, mut table: Table, imputation: Imputation, control: &Control) -> Result<Table> {
        imputation.fill(&mut table, control)?;
        if self.request.preparation.rank_normal {
            table.variables.par_iter_mut().for_each(|variable| {
                if let Values::Continuous(values) = &mut variable.values {
                    scale::rank_normal(values);
                }
            });
        }
        Ok(table)
    }

    pub(super) fn column<'a>(&'a self, index: usize, samples: &'a Samples) -> Column<'a> {
        let entry = &self.entries[index];
        Column { entry, source: &self.request.sources[entry.source], samples: samples.of(entry.source) }
    }

    /// Refuses an edit of a variable or level that does not exist, which on a command line is a typing error.
    pub fn check_edits(&self) -> Result<()> {
        for edit in &self.request.preparation.variables {
            let index = catalogue::find(&self.entries, &edit.name, "to change")?;
            if self.entries[index].name != edit.name {
                refuse!(
                    "There is no variable named \"{}\" in the files. Did you mean {}?",
                    edit.name,
                    self.entries[index].name
                );
            }
            if !edit.merges.is_empty() && self.joined.count() > 0 {
                let levels = self.column(index, &self.joined).levels().names;
                if let Some(merge) = edit.merges.iter().find(|merge| !levels.contains(&merge.level)) {
                    refuse!("{} has no level \"{}\". Its levels are {}.", edit.name, merge.level, listed(&levels, 15));
                }
            }
        }
        Ok(())
    }

    fn decide(&mut self, control: &Control) -> Result<()> {
        let Request { sources, preparation, .. } = &self.request;
        if let [only] = &sources[..]
            && let Some(why) = &only.table.lacks_values
        {
            refuse!("{why}");
        }
        self.joined = join::join(sources, preparation.join_first_match, &mut self.joins, &mut self.notes)?;
        self.samples = self.joined.clone();
        // The variables are shown even when a setting is at fault, since that is where it is mended.
        let filtered = self.filter_samples();
        self.verdicts = self.judge(&self.samples, control)?;
        filtered?;
        self.require_samples()?;
        self.choose_variables()?;
        self.gather(control)?;
        self.leave_out_twins();
        self.refuse_stray_text()?;
        self.handle_gaps();
        self.check_result()
    }

    fn filter_samples(&mut self) -> Result<()> {
        let preparation = &self.request.preparation;
        for filter in &preparation.filters {
            let index = catalogue::find(&self.entries, &filter.variable, "to filter by")?;
            let (fails, why) = samples::failing(filter, self.column(index, &self.samples))?;
            self.notes.extend(self.samples.leave_out(&fails, &why).map(|note| Note { is_warning: false, ..note }));
        }
        self.target = preparation
            .target
            .as_ref()
            .map(|name| catalogue::find(&self.entries, name, "to be the target"))
            .transpose()?;
        if let Some(is_normal) = self.samples.normal_among_tumours().filter(|_| !preparation.keep_normal_tissue) {
            let why = "of normal tissue (TCGA codes 10 to 19), which would carry the patient's tumour annotations";
            self.notes.extend(self.samples.leave_out(&is_normal, why));
        }
        self.notes.extend(self.samples.repeated_names());
        if let Some(target) = self.target {
            let (variable, pooling) = self.column(target, &self.samples).variable(preparation.keep_rare_levels);
            let lacks: Vec<bool> = (0..self.samples.count()).map(|row| variable.is_missing(row)).collect();
            let rare = if pooling.is_some_and(|pooling| pooling.is_missing) {
                ", or with a level of it too rare to estimate"
            } else {
                ""
            };
            if lacks.contains(&false) {
                self.notes.extend(
                    self.samples.leave_out(&lacks, &format!("without a value of the target, {}{rare}", variable.name)),
                );
            }
        }
        Ok(())
    }

    fn judge(&self, samples: &Samples, control: &Control) -> Result<Vec<Verdict>> {
        let Request { sources, preparation, .. } = &self.request;
        let summaries =
            sources.iter().enumerate().map(|(index, source)| source.gene_summaries(samples.of(index), control));
        let summaries: Vec<Arc<[Summary]>> = summaries.collect::<Result<_>>()?;
        let verdict = |(index, entry): (usize, &Entry)| {
            control.check()?;
            let column = self.column(index, samples);
            let is_plain_gene =
                entry.is_gene && column.is_continuous() && !entry.is_retyped && entry.averaged.is_empty();
            let (summary, n_spelled_levels) = if is_plain_gene {
                (summaries[entry.source][entry.field].clone(), 0)
            } else {
                let (variable, pooling) = column.variable(preparation.keep_rare_levels);
                let n_pooled = pooling.map_or(0, |pooling| pooling.n_levels - usize::from(!pooling.is_missing));
                (summary_of(&variable), variable.levels().len() + n_pooled)
            };
            let objection = screen::objection(column, &summary, n_spelled_levels, preparation.text_as_missing);
            let left_out = match entry.include {
                _ if self.is_insisted_on(index) => objection.filter(|reason| !reason.can_be_overruled(&summary)),
                Some(false) => Some(Reason::ByUser),
                _ => objection,
            };
            Ok(Verdict { summary, left_out })
        };
        self.entries.par_iter().enumerate().map(verdict).collect()
    }

    fn is_insisted_on(&self, index: usize) -> bool {
        self.target == Some(index) || self.entries[index].include == Some(true)
    }

    fn require_samples(&self) -> Result<()> {
        let n_samples = self.samples.count();
        if n_samples >= FEWEST_SAMPLES {
            return Ok(());
        }
        let needed = format!("A network needs at least {FEWEST_SAMPLES}, and {FEW_SAMPLES} or more to be of much use");
        match self.request.sources.iter().map(|source| &source.table).find(|table| table.n_samples() < FEWEST_SAMPLES) {
            Some(table) => {
                let (samples, axis) =
                    (counted(table.n_samples(), "sample"), if table.variables_in_rows { "columns" } else { "rows" });
                refuse!(
                    "{} has too few {axis}: only {samples}. {needed}. Add samples, or transpose it if its {axis} are not the samples.",
                    table.file
                )
            }
            None => refuse!(
                "Too few samples are left in {}: {n_samples}. {needed}. Loosen the filters, impute missing values, or check the join.",
                self.files()
            ),
        }
    }

    fn files(&self) -> String {
        listed(self.request.sources.iter().map(|source| &source.table.file), 4)
    }

    fn choose_variables(&mut self) -> Result<()> {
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
                Topic::Genes.note(format!("Kept {} by name.", counted(asked_for.len(), "gene"))).about(asked_for),
            );
        }
        self.verdicts = verdicts;
        Ok(())
    }

    fn is_protected(&self, index: usize) -> bool {
        self.is_insisted_on(index) || self.wishes.always[index]
    }

    fn choose_genes(&self, verdicts: &mut [Verdict], samples: &Samples) -> Result<Option<Note>> {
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
        let (chosen, note) =
            choose::choose(candidates.collect(), &self.request.preparation.genes, &self.wishes, target)?;
        let chosen: FxHashSet<usize> = chosen.into_iter().collect();
        for index in open.into_iter().filter(|index| !chosen.contains(index) && !self.is_protected(*index)) {
            verdicts[index].left_out.get_or_insert(Reason::NotChosen);
        }
        Ok(note)
    }

    fn gather(&mut self, control: &Control) -> Result<()> {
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
        let variables =
            self.kept.par_iter().map(|&index| self.column(index, &self.samples).variable(keep_rare_levels).0);
        self.table = Table { samples: self.samples.labels.clone(), variables: variables.collect() };
        let mut names = FxHashSet::default();
        match self.table.variables.iter().find(|variable| !names.insert(&variable.name)) {
            Some(variable) => refuse!("Two variables are named {}. Rename one of them.", variable.name),
            None => Ok(()),
        }
    }

    fn leave_out_twins(&mut self) {
        // Of twins, the one that stays is the target, then one asked for, then the more complete, then the plainer name.
        let mut order: Vec<usize> = (0..self.kept.len()).collect();
        order.sort_by_key(|&position| {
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
        let twin_of = twins::find(&variables, n_protected, self.target.map(|target| self.entries[target].shown_name()));
        for (&position, twin) in order.iter().zip(twin_of) {
            self.verdicts[self.kept[position]].left_out = twin.map(|twin| Reason::Twin(variables[twin].name.clone()));
        }
        self.drop_left_out();
    }

    fn drop_left_out(&mut self) {
        let mut stays = self.kept.iter().map(|&index| self.verdicts[index].left_out.is_none());
        self.table.variables.retain(|_| stays.next() == Some(true));
        self.kept.retain(|&index| self.verdicts[index].left_out.is_none());
    }

    pub(super) fn stray_texts(&self) -> impl Iterator<Item = (usize, String)> {
        self.kept
            .iter()
            .filter_map(|&index| Some((index, screen::stray_text_place(self.column(index, &self.samples))?)))
    }

    fn refuse_stray_text(&mut self) -> Result<()> {
        let strays: Vec<(usize, String)> = self.stray_texts().collect();
        let is_accepted = |index: usize| self.request.preparation.text_as_missing || self.entries[index].is_retyped;
        if let Some((_, place)) = strays.iter().find(|(index, _)| !is_accepted(*index)) {
            let option = if cfg!(target_family = "wasm") { "" } else { " (--text-as-missing)" };
            refuse!("{place}. Correct the cell, leave the variable out, or read such text as missing{option}.");
        }
        if !strays.is_empty() {
            let text = format!("Read the text among the numbers of {} as missing.", counted(strays.len(), "variable"));
            self.notes.push(Topic::Missing.note(text).about(strays.into_iter().map(|(_, place)| place)));
        }
        Ok(())
    }

    fn handle_gaps(&mut self) {
        self.notes.extend(self.account_of_cleaning());
        let n_variables = self.table.n_variables();
        self.leave_out_samples(
            |n_missing| n_variables >= 4 && n_missing * 2 > n_variables,
            "lacking over half of the variables",
        );
        self.gaps = Gaps::of(&self.table);
        if self.request.preparation.missing == MissingValues::Drop {
            let costliest =
                listed(self.gaps.variables.iter().map(|gaps| format!("{} lacks {}", gaps.name, gaps.n_missing)), 3);
            let mut why = format!("with a missing value ({costliest})");
            while self.leave_out_samples(|n_missing| n_missing > 0, &why) {
                why = "whose level had then become too rare".into();
            }
            if !self.gaps.biases.is_empty() {
                self.notes.push(
                    Topic::Missing
                        .warning(format!("The complete samples are not typical: {}.", self.gaps.biases.join("; "))),
                );
            }
        } else if self.gaps.n_missing > 0 {
            let (values, variables) =
                (counted(self.gaps.n_missing, "missing value"), counted(self.gaps.n_incomplete_variables, "variable"));
            let text = format!(
                "Imputed {values} in {variables} from similar samples (predictive mean matching), and kept every sample."
            );
            let detail = |gaps: &gaps::VariableGaps| format!("{} ({})", gaps.name, gaps.n_missing);
            self.notes.push(Topic::Missing.note(text).about(self.gaps.variables.iter().map(detail)));
            let heavy: Vec<String> = self
                .gaps
                .variables
                .iter()
                .filter(|gaps| gaps.n_missing * 4 > self.gaps.n_samples)
                .map(detail)
                .collect();
            if !heavy.is_empty() {
                let text = format!(
                    "Over a quarter of the values are imputed in {}, whose edges are less certain than they look.",
                    counted(heavy.len(), "variable")
                );
                self.notes.push(Topic::Missing.warning(text).about(heavy));
            }
        }
    }

    /// Drops samples by how many variables they lack, and then what has become rare or constant. True if any went.
    fn leave_out_samples(&mut self, goes: impl Fn(usize) -> bool, why: &str) -> bool {
        let goes: Vec<bool> = gaps::per_sample(&self.table).into_iter().map(goes).collect();
        let Some(note) = self.samples.leave_out(&goes, why) else { return false };
        self.notes.push(Note { topic: Topic::Missing, ..note });
        self.table = self.table.select_rows(&(0..goes.len()).filter(|&row| !goes[row]).collect::<Vec<_>>());
        if self.samples.count() < FEWEST_SAMPLES {
            return false;
        }
        for (variable, &index) in self.table.variables.iter_mut().zip(&self.kept) {
            if let Values::Categorical { levels: names, codes } = &mut variable.values {
                let mut levels = Levels { names: std::mem::take(names), codes: std::mem::take(codes) }.merged(&[]);
                let is_poolable = !self.request.preparation.keep_rare_levels && self.target != Some(index);
                if let Some((pooled, pooling)) = levels.pooled().filter(|_| is_poolable) {
                    self.notes.push(Topic::Missing.note(format!(
                        "In the samples that were left, {} had {}.",
                        variable.name,
                        pooling_phrase(pooling)
                    )));
                    levels = pooled;
                }
                (*names, *codes) = (levels.names, levels.codes);
            }
            if summary_of(variable).is_constant {
                self.verdicts[index].left_out = Some(Reason::Constant);
            }
        }
        self.drop_left_out();
        true
    }

    /// What was done to the levels and codes of the variables that are kept.
    fn account_of_cleaning(&self) -> Vec<Note> {
        let (mut coded, mut respelled, mut pooled, mut sentinels) = (vec![], vec![], vec![], vec![]);
        for column in self.kept.iter().map(|&index| self.column(index, &self.samples)) {
            let name = column.entry.shown_name();
            sentinels.extend(column.sentinel().map(|sentinel| format!("{name} ({sentinel})")));
            if column.is_continuous() {
                continue;
            }
            coded.extend((column.entry.content == super::content::Content::Codes).then(|| name.to_string()));
            respelled.extend((column.spelled_levels().names != column.levels().names).then(|| name.to_string()));
            let pooling = column.variable(self.request.preparation.keep_rare_levels).1;
            pooled.extend(pooling.map(|pooling| format!("{name} ({})", pooling_phrase(pooling))));
        }
        let note = |names: Vec<String>, text: &dyn Fn(String) -> String| {
            (!names.is_empty()).then(|| Topic::Variables.note(text(counted(names.len(), "variable"))).about(names))
        };
        let fewest = fewest_per_level(self.samples.count());
        let notes = [
            note(coded, &|variables| format!("Read the few whole numbers in {variables} as categories.")),
            note(respelled, &|variables| {
                format!(
                    "In {variables}, merged levels that differ only in case or spacing, or read TX, NX and MX as missing."
                )
            }),
            note(sentinels, &|variables| format!("In {variables}, read a code such as -999 as missing.")),
            note(pooled, &|variables| {
                format!(
                    "In {variables}, pooled the levels with fewer than {fewest} samples as \"{POOLED_LEVEL}\", or made them missing if even that was too rare."
                )
            }),
        ];
        notes.into_iter().flatten().collect()
    }

    fn check_result(&mut self) -> Result<()> {
        self.require_samples()?;
        if let Some(target) = self.target.filter(|&target| self.verdicts[target].left_out.is_some()) {
            refuse!(
                "The target, {}, is constant in the samples that are left. Impute missing values instead.",
                self.entries[target].shown_name()
            );
        }
        if self.table.n_variables() < 2 {
            let reasons = self.entries.iter().zip(&self.verdicts).filter_map(|(entry, verdict)| {
                Some(format!("{} ({})", entry.shown_name(), verdict.left_out.as_ref()?.label().to_lowercase()))
            });
            let reasons = Some(listed(reasons, 5))
                .filter(|reasons| !reasons.is_empty())
                .map_or(String::new(), |reasons| format!(" Left out: {reasons}."));
            refuse!(
                "A network needs at least two variables, and {} gives {}.{reasons} Add a table with more, or include more.",
                self.files(),
                self.table.n_variables()
            );
        }
        if self.samples.count() < FEW_SAMPLES {
            self.notes.push(
                Topic::Samples.warning(format!("With only {} samples, few edges can be found.", self.samples.count())),
            );
        }
        if self.request.preparation.rank_normal {
            self.notes
                .push(Topic::Variables.note("Replaced every continuous variable by the normal scores of its ranks."));
        }
        Ok(())
    }
}

fn summary_of(variable: &Variable) -> Summary {
    match &variable.values {
        Values::Continuous(values) => Summary::of_numbers(values),
        Values::Categorical { levels, codes } => Summary::of_codes(codes, levels.len()),
    }
}

fn pooling_phrase(pooling: Pooling) -> String {
    let fate = if pooling.is_missing { "made missing" } else { "pooled" };
    format!("{} with {} {fate}", counted(pooling.n_levels, "rare level"), counted(pooling.n_samples, "sample"))
}

fn account_of_reading(source: &Source) -> Vec<Note> {
    let table = &source.table;
    let (samples, variables) = (counted(table.n_samples(), "sample"), counted(table.axes.fields.len(), "variable"));
    let names = match table.headings.iter().find(|(column, _)| Some(*column) == table.axes.name_column) {
        Some((_, heading)) if table.variables_in_rows => {
            format!(", with a row per variable, named by the column \"{heading}\"")
        }
        Some((_, heading)) => format!(", with the identifiers in the column \"{heading}\" as sample names"),
        None => String::new(),
    };
    let read = Topic::Files.note(format!(
        "Read {} ({}) as {samples} and {variables}{names}.",
        table.file,
        table.format.names().1
    ));
    std::iter::once(read).chain(table.notes.iter().cloned()).collect()
}
