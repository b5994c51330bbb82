//! The steps of preparation in order, and the record of what each did.

mod account;
mod design;
mod missing;
mod recipe;
mod survival;
mod variables;

use std::sync::Arc;

use super::catalogue::{self, Entry};
use super::choose::Wishes;
use super::column::Column;
use super::content::Content;
use super::design::DesignTerm;
use super::gaps::Gaps;
use super::genes::NameIndex;
use super::join::{self, JoinReport};
use super::samples::{self, Samples};
use super::screen::{self, Reason};
use super::source::{Assay, AssaySettings};
use super::summary::Summary;
use super::{GeneSets, Normalisation, Preparation, ProbeMap, TypedTable, outliers};
use crate::control::Control;
use crate::data::{Code, Note, Order, Table, Values, Variable};
use crate::read::{counted, listed};
use crate::{Error, Result, refuse};
use account::account_of_reading;
pub use recipe::Recipe;
pub use survival::SurvivalSummary;

const FEWEST_SAMPLES: usize = 10;
const FEW_SAMPLES: usize = 30;

pub struct Request {
    /// At least one.
    pub sources: Vec<Arc<TypedTable>>,
    pub probe_maps: Vec<Arc<ProbeMap>>,
    pub gene_sets: GeneSets,
    pub preparation: Preparation,
    /// Whether the method is quick enough for thousands of genes.
    pub is_method_quick: bool,
}

/// The fate of every sample and variable, as far as it could be decided.
pub struct Plan {
    pub(super) request: Request,
    pub(super) entries: Vec<Entry>,
    /// One per source.
    pub(super) assays: Vec<Arc<Assay>>,
    /// The samples that joined, before any filter.
    pub(super) joined: Samples,
    pub(super) samples: Samples,
    /// One per entry, unless a problem came first.
    pub(super) verdicts: Vec<Verdict>,
    pub(super) joins: Vec<JoinReport>,
    pub(super) gaps: Gaps,
    pub(super) design_terms: Vec<DesignTerm>,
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
        let mut entries = catalogue::entries(&request.sources, &request.probe_maps, &request.preparation, &mut notes);
        let linked = super::survival::link(&mut entries, &request.sources, &request.preparation, &mut notes);
        catalogue::apply_edits(&mut entries, &request.preparation, &mut notes);
        let assays = assays(&request, &entries, &mut notes);
        let mut plan = Plan {
            assays,
            request,
            entries,
            notes,
            joined: Samples::default(),
            samples: Samples::default(),
            verdicts: Vec::new(),
            joins: Vec::new(),
            gaps: Gaps::default(),
            design_terms: Vec::new(),
            target: None,
            wishes: Wishes::default(),
            kept: Vec::new(),
            table: Table::default(),
            problem: None,
        };
        match plan.decide(linked, control) {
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
        plan.notes.order_by_key(|note| note.topic as u8);
        Ok(plan)
    }

    pub(super) fn column<'a>(&'a self, index: usize, samples: &'a Samples) -> Column<'a> {
        let entry = &self.entries[index];
        let (source, assay) = (&self.request.sources[entry.source], &self.assays[entry.source]);
        Column { entry, source, assay, samples: samples.of(entry.source) }
    }

    pub(super) fn name_index(&self) -> NameIndex {
        NameIndex::new(self.entries.iter().map(|entry| (entry.name.as_str(), entry.is_gene)))
    }

    /// Refuses an edit of a variable or level that does not exist, which on a command line is a typing error.
    pub fn check_edits(&self) -> Result<()> {
        let Preparation { filters, target, design, .. } = &self.request.preparation;
        let times = design.survival.iter().flat_map(|chosen| [&chosen.time, &chosen.event]);
        for name in design.adjust.iter().chain(&design.strata).chain(&design.subject).chain(&design.ignore).chain(times)
        {
            catalogue::find(&self.entries, name, "for the study's design")?;
        }
        let filtered = filters.iter().map(|filter| (&filter.variable, "to filter by"));
        for (name, purpose) in filtered.chain(target.iter().map(|name| (name, "to be the target"))) {
            catalogue::find(&self.entries, name, purpose)?;
        }
        for edit in &self.request.preparation.variables {
            let index = catalogue::find(&self.entries, &edit.name, "to change")?;
            if !self.entries[index].is_called(&edit.name) {
                refuse!(
                    "There is no variable named \"{}\" in the files. Did you mean {}?",
                    edit.name,
                    self.entries[index].name
                );
            }
            if (!edit.merges.is_empty() || edit.reference.is_some()) && self.joined.count() > 0 {
                let levels = self.column(index, &self.joined).levels().names;
                let reference =
                    edit.reference.iter().filter(|&level| edit.merges.iter().all(|merge| merge.into != *level));
                if let Some(level) =
                    edit.merges.iter().map(|merge| &merge.level).chain(reference).find(|level| !levels.contains(level))
                {
                    refuse!("{} has no level \"{}\". Its levels are {}.", edit.name, level, listed(&levels, 15));
                }
            }
        }
        Ok(())
    }

    /// `linked` is how the making of survival variables went.
    fn decide(&mut self, linked: Result<()>, control: &Control) -> Result<()> {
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
        linked.and(filtered)?;
        self.require_samples()?;
        self.choose_variables()?;
        self.gather(control)?;
        self.leave_out_copies();
        if !self.request.preparation.rank_normal {
            let why = "with extreme values in many variables, which would make edges by themselves (the rank-normal \
                transform keeps such samples)";
            self.leave_out_samples(Code::SamplesLeftOut, outliers::find(&self.table), why);
        }
        self.leave_out_twins();
        self.refuse_stray_text()?;
        self.handle_gaps();
        self.require_samples()?;
        self.settle_design()?;
        self.account_for_survival();
        self.check_result()
    }

    fn filter_samples(&mut self) -> Result<()> {
        let preparation = &self.request.preparation;
        // As an edit does, a setting waits for a variable whose file was removed.
        let waits = |name: &str, setting: &str| {
            Code::EditUnused.warning(format!("No file has {name}, so it is not used {setting}."))
        };
        for filter in &preparation.filters {
            let Ok(index) = catalogue::find(&self.entries, &filter.variable, "") else {
                self.notes.push(waits(&filter.variable, "to filter the samples"));
                continue;
            };
            let (fails, why) = samples::failing(filter, self.column(index, &self.samples))?;
            self.notes.extend(self.samples.leave_out(&fails, &why).map(|note| note.warning_if(false)));
        }
        if let Some(name) = &preparation.target {
            let survival_of = |part: usize| {
                let is_whole = |entry: &Entry| {
                    entry.timing.as_ref().is_some_and(|timing| {
                        entry.source == self.entries[part].source && timing.event_field == self.entries[part].field
                    })
                };
                self.entries.iter().position(is_whole).unwrap_or(part)
            };
            self.target = catalogue::find(&self.entries, name, "").ok().map(survival_of);
            self.notes.extend(self.target.is_none().then(|| waits(name, "as the variable of interest")));
        }
        if let Some(is_normal) = self.samples.normal_among_tumours().filter(|_| !preparation.keep_normal_tissue) {
            let why = "of normal tissue (TCGA codes 10 to 19), which would carry the patient's tumour annotations";
            self.notes.extend(self.samples.leave_out(&is_normal, why));
        }
        self.leave_out_unfollowed();
        if let Some(target) = self.target {
            let (variable, pooling) =
                self.column(target, &self.samples).variable(self.request.preparation.keep_rare_levels);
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
                Code::FewSamples
                    .warning(format!("With only {} samples, few edges can be found.", self.samples.count())),
            );
        }
        if self.request.preparation.rank_normal {
            self.notes
                .push(Code::RankNormal.note("Replaced every continuous variable by the normal scores of its ranks."));
        }
        Ok(())
    }
}

fn assays(request: &Request, entries: &[Entry], notes: &mut Vec<Note>) -> Vec<Arc<Assay>> {
    let Preparation { normalisation, gap_cause, .. } = request.preparation;
    let assay = |(index, source): (usize, &Arc<TypedTable>)| {
        let own = || entries.iter().filter(move |entry| entry.source == index);
        let disowned = own().filter(|entry| entry.was_gene && !entry.is_gene && normalisation != Normalisation::Totals);
        let disowned = disowned.map(|entry| entry.field).collect();
        let assay = source.assay(AssaySettings { normalisation, gap_cause, disowned });
        if own().any(|entry| entry.was_gene && entry.content == Content::Numbers) {
            notes.extend(assay.account(source));
        }
        assay
    };
    request.sources.iter().enumerate().map(assay).collect()
}

fn summary_of(variable: &Variable) -> Summary {
    match &variable.values {
        Values::Continuous(values) => Summary::of_numbers(values),
        Values::Survival(survival) => {
            let summary = Summary::of_numbers(&survival.times);
            Summary { is_constant: summary.is_constant || survival.n_events() == 0, ..summary }
        }
        Values::Categorical { levels, codes } => Summary::of_codes(codes, levels.len()),
    }
}
