//! The prepared table of an analysis.

mod files;

use std::sync::Arc;

pub use files::{FileSummary, TableSummary, summarise};

use super::inputs::{Input, Loaded, Role, grouped};
use super::mixed::MixedMethod;
use super::{Analysis, Workspace};
use crate::control::Control;
use crate::data::Table;
pub use crate::prepare::Preparation;
use crate::prepare::{GeneSets, Plan, ProbeMap, Request, TypedTable};
use crate::{Result, refuse};

type PlanKey = (Vec<Loaded>, Preparation, bool);

/// Each layer is kept until something that it depends on changes.
#[derive(Default)]
pub struct TableCache {
    sources: Vec<(Vec<Loaded>, Arc<TypedTable>)>,
    probe_maps: Option<(Vec<Loaded>, Vec<Arc<ProbeMap>>)>,
    plan: Option<(PlanKey, Arc<Plan>)>,
    /// The last plan's table, and the seed that filled its gaps.
    table: Option<(u32, Arc<Table>)>,
}

impl Workspace {
    /// The complete table that models are fitted to.
    pub fn table(&mut self, analysis: &Analysis, control: &Control) -> Result<Arc<Table>> {
        let plan = self.plan(analysis, control)?;
        if let Some((_, table)) = self.tables.table.as_ref().filter(|(seed, _)| *seed == analysis.seed) {
            return Ok(table.clone());
        }
        let table = Arc::new(plan.complete_table(analysis.seed, control)?);
        self.tables.table = Some((analysis.seed, table.clone()));
        Ok(table)
    }

    /// The samples of [`Workspace::table`], in its order, with genes chosen and missing values filled from
    /// `training_rows` alone, so that the other rows can test a model. The target informs no filled value.
    pub fn table_trained_on(
        &mut self,
        analysis: &Analysis,
        training_rows: &[usize],
        control: &Control,
    ) -> Result<Arc<Table>> {
        let (plan, quiet) = (self.plan(analysis, control)?, &control.quiet());
        Ok(Arc::new(plan.recipe_from(training_rows, quiet)?.apply(&plan, Some(training_rows), analysis.seed, quiet)?))
    }

    /// The fate of every sample and variable. It fails only if a file cannot be read.
    pub fn plan(&mut self, analysis: &Analysis, control: &Control) -> Result<Arc<Plan>> {
        let mut roles = vec![Role::Table, Role::ProbeMap, Role::GeneList];
        roles.extend(analysis.priors.only_covered.then_some(Role::Prior));
        let is_method_quick = analysis.mixed.method == MixedMethod::Auto;
        let key = (self.loaded(analysis, &roles)?, analysis.preparation.clone(), is_method_quick);
        if let Some((_, plan)) = self.tables.plan.as_ref().filter(|(held, _)| *held == key) {
            return Ok(plan.clone());
        }
        (self.tables.plan, self.tables.table) = (None, None);
        let sources = self.sources(analysis, control)?;
        if sources.is_empty() {
            refuse!("Add a table of samples and variables first.");
        }
        let request = Request {
            probe_maps: self.probe_maps(analysis, &sources)?,
            sources,
            gene_sets: self.gene_sets(analysis)?,
            preparation: analysis.preparation.clone(),
            is_method_quick,
        };
        let plan = Arc::new(Plan::new(request, control)?);
        self.tables.plan = Some((key, plan.clone()));
        Ok(plan)
    }

    /// One of the [`grouped`] inputs as a table, with its variables typed.
    pub fn source(&mut self, group: &[&Input], control: &Control) -> Result<Arc<TypedTable>> {
        let (input, key) = (group[0], self.files.identify(group.iter().copied())?);
        if let Some((_, source)) = self.tables.sources.iter().find(|(held, _)| *held == key) {
            return Ok(source.clone());
        }
        self.tables.sources.retain(|(held, _)| held[0].0.file != input.file);
        let table = self.files.raw_table(group, &input.layout(), control)?;
        let source = Arc::new(TypedTable::new(table, input.scale, input.name_column.is_some(), control)?);
        self.tables.sources.push((key, source.clone()));
        Ok(source)
    }

    /// Forgets a file, and frees the tables that were made from it.
    pub fn unload(&mut self, name: &str) {
        self.files.remove(name);
        self.tables.sources.retain(|(held, _)| held.iter().all(|(input, _)| input.file != name));
        (self.tables.plan, self.tables.table) = (None, None);
        self.series = Default::default();
    }

    pub(super) fn sources(&mut self, analysis: &Analysis, control: &Control) -> Result<Vec<Arc<TypedTable>>> {
        grouped(with_role(analysis, Role::Table)).iter().map(|group| self.source(group, control)).collect()
    }

    fn loaded(&self, analysis: &Analysis, roles: &[Role]) -> Result<Vec<Loaded>> {
        self.files.identify(analysis.inputs.iter().filter(|input| roles.contains(&input.role)))
    }

    fn probe_maps(&mut self, analysis: &Analysis, sources: &[Arc<TypedTable>]) -> Result<Vec<Arc<ProbeMap>>> {
        let key = self.loaded(analysis, &[Role::Table, Role::ProbeMap])?;
        if let Some((_, maps)) = self.tables.probe_maps.as_ref().filter(|(held, _)| *held == key) {
            return Ok(maps.clone());
        }
        let read = |input: &Input| {
            Ok(Arc::new(ProbeMap::read(&*self.files.get(&input.file)?, input.sheet.as_deref(), sources)?))
        };
        let maps: Vec<_> = with_role(analysis, Role::ProbeMap).map(read).collect::<Result<_>>()?;
        self.tables.probe_maps = Some((key, maps.clone()));
        Ok(maps)
    }

    fn gene_sets(&mut self, analysis: &Analysis) -> Result<GeneSets> {
        let mut names_in = |role: Role| -> Result<Vec<(String, Vec<String>)>> {
            with_role(analysis, role)
                .map(|input| Ok((input.file.clone(), self.contents(input)?.file.names.clone())))
                .collect()
        };
        let lists = names_in(Role::GeneList)?;
        let priors = if analysis.priors.only_covered { names_in(Role::Prior)? } else { Vec::new() };
        Ok(GeneSets {
            lists,
            priors: (!priors.is_empty()).then(|| priors.into_iter().map(|(_, names)| names).collect()),
        })
    }
}

fn with_role(analysis: &Analysis, role: Role) -> impl Iterator<Item = &Input> {
    analysis.inputs.iter().filter(move |input| input.role == role)
}
