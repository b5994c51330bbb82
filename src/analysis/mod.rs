//! One serialisable [`Analysis`] in, one [`Outcome`] out.

pub mod causal;
pub mod evidence;
pub mod halves;
pub mod hazards;
pub mod inputs;
mod method;
pub mod mixed;
pub mod posterior;
pub mod priors;
pub mod questions;
pub mod roles;
mod run;
mod sample_sheets;
pub mod support;
pub mod tables;
mod target;
pub mod timeseries;
pub mod verdict;

pub use method::{Method, learn_table};
pub use run::{Fingerprint, Run};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::control::Control;
use crate::data::{Code, Node, NodeRole, Note, Table, Variable};
use crate::mixed::resampling::Walks;
use crate::outcome::{Outcome, Report};
use crate::prepare::Plan;
use crate::prepare::genes::labels;

/// Everything that decides a result, given the files that `inputs` names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Analysis {
    pub inputs: Vec<inputs::Input>,
    pub preparation: tables::Preparation,
    pub mixed: mixed::MixedSettings,
    pub priors: priors::PriorSettings,
    pub timeseries: timeseries::TimeseriesSettings,
    /// Makes it a search for directions.
    #[serde(default)]
    pub causal: Option<causal::CausalSettings>,
    pub seed: u32,
}

impl Default for Analysis {
    fn default() -> Self {
        Analysis {
            inputs: Vec::new(),
            preparation: Default::default(),
            mixed: Default::default(),
            priors: Default::default(),
            timeseries: Default::default(),
            causal: None,
            seed: 1,
        }
    }
}

/// The loaded files, and whatever has been computed from them that a later analysis can reuse.
#[derive(Default)]
pub struct Workspace {
    pub files: inputs::Files,
    tables: tables::TableCache,
    pub walks: Walks,
    priors: priors::PriorCache,
    series: timeseries::SeriesCache,
}

impl Analysis {
    pub fn has_series(&self) -> bool {
        self.inputs.iter().any(|input| input.role == inputs::Role::Series)
    }

    /// Learns a lagged network if an input is a time series, and otherwise an undirected or a causal one.
    pub fn learn(&self, workspace: &mut Workspace, control: &Control) -> Result<Outcome> {
        let mut outcome = self.learn_unconfirmed(workspace, control)?;
        if let Report::Posterior(report) = &mut outcome.report
            && report.false_edges.is_none()
            && let Some(confirmed) = posterior::confirm(&*workspace.table(self, control)?, self.seed, control)?
        {
            report.confirmation = Some(confirmed.confirmation);
            outcome.notes.push(confirmed.note);
        }
        Ok(outcome)
    }

    /// Without the check of dense data by halves, which the page makes once the network is drawn.
    pub fn learn_unconfirmed(&self, workspace: &mut Workspace, control: &Control) -> Result<Outcome> {
        if self.has_series() {
            return labelled(timeseries::learn(workspace, self, control)?);
        }
        let table = workspace.table(self, control)?;
        if let Some(settings) = &self.causal {
            let outcome = causal::learn(&table, self, settings, workspace, control)?;
            return self.with_account(outcome, workspace, control);
        }
        let priors = priors::Priors::of(workspace, self, &table)?;
        let mut outcome = learn_table(&table, &priors, &Method::of(self)?, self.seed, &mut workspace.walks, control)?;
        hazards::add_to(&mut outcome, &table, control)?;
        let is_asked_about = |variable: &Variable| match &table.design.target {
            Some(target) => *target == variable.name,
            None => variable.survival().is_some(),
        };
        for target in (0..table.n_variables()).filter(|&node| is_asked_about(&table.variables[node])) {
            outcome.notes.extend(target::note_if_alone(&table, target, &outcome.network, control)?);
        }
        self.with_account(outcome, workspace, control)
    }

    /// The notes of preparing the table. Only the default method holds variables.
    pub fn account(&self, plan: &Plan) -> Vec<Note> {
        let holds = self.causal.is_none() && self.mixed.method == mixed::MixedMethod::Auto;
        plan.notes.iter().filter(|note| holds || note.code != Code::Held).cloned().collect()
    }

    fn with_account(&self, outcome: Outcome, workspace: &mut Workspace, control: &Control) -> Result<Outcome> {
        let plan = workspace.plan(self, control)?;
        let account = self.account(&plan).into_iter().map(Note::without_details).collect();
        labelled(Outcome { account, ..outcome })
    }
}

fn labelled(mut outcome: Outcome) -> Result<Outcome> {
    label(&mut outcome.network.nodes).map(|()| outcome)
}

pub fn labelled_nodes(table: &Table) -> Result<Vec<Node>> {
    let mut nodes = Node::all_of(table);
    label(&mut nodes).map(|()| nodes)
}

fn label(nodes: &mut [Node]) -> Result<()> {
    let labels = labels(nodes.iter().map(|node| (node.name.as_str(), node.role == NodeRole::Gene)))?;
    nodes.iter_mut().zip(labels).for_each(|(node, label)| node.label = label);
    Ok(())
}
