//! Pathway activity, on the whole table or between two groups. A pathway is active when the data supports its edges.

mod comparison;
mod levels;

pub use levels::LevelDifference;
use serde::Serialize;

use super::groups::Grouping;
use crate::analysis::mixed::MixedMethod;
use crate::analysis::priors::{Pimgm, Priors, target};
use crate::analysis::{Analysis, Workspace, labelled_nodes};
use crate::control::Control;
use crate::data::prior::Source;
use crate::data::{Code, Node, Note, Order, Pair};
use crate::independence::adjusted;
use crate::outcome::{Change, Deviance, Group};
use crate::priors::deviance::deviances;
use crate::read::counted;
use crate::{Result, refuse};
use comparison::Comparison;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PathwayStudy {
    pub nodes: Vec<Node>,
    /// The pairs that some pathway calls present.
    pub pairs: Vec<PathwayPair>,
    /// The most significant first.
    pub pathways: Vec<Pathway>,
    pub groups: Option<[Group; 2]>,
    pub notes: Vec<Note>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Pathway {
    pub name: String,
    /// The pairs of variables that it covers.
    pub n_edges: usize,
    /// Indices into the study's pairs.
    pub pairs: Vec<usize>,
    pub deviance: Deviance,
    pub comparison: Option<PathwayComparison>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PathwayComparison {
    /// In each group. Being active in one and not the other is no test of a difference; `p_value` is.
    pub deviances: [Deviance; 2],
    pub p_value: f64,
    pub fdr: f64,
    /// Whether its genes are up or down, whatever its edges do.
    pub level: LevelDifference,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PathwayPair {
    pub source: usize,
    pub target: usize,
    /// The share of the subsample networks that have the edge (equation 5).
    pub stability: f64,
    pub comparison: Option<PairComparison>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PairComparison {
    pub stabilities: [f64; 2],
    /// Partial, given the ends' strongest neighbours.
    pub correlations: [f64; 2],
    /// What kind of difference it would be.
    pub change: Change,
    /// Of the difference between the correlations, not corrected for the number of pairs.
    pub p_value: f64,
}

impl Analysis {
    /// Pathways are scored by penalised fits, which take fewer genes by default.
    pub fn for_pathways(mut self) -> Analysis {
        if self.mixed.method == MixedMethod::Auto {
            self.mixed.method = MixedMethod::Stable;
        }
        self
    }
}

impl PathwayStudy {
    /// For the methods paragraph.
    pub fn summary(&self) -> String {
        let scored = format!(
            "The activity of {} was scored by the agreement of their edges with penalised fits to subsamples, and tested by permutation, as in piMGM (Manatakis et al. 2018).",
            counted(self.pathways.len(), "pathway")
        );
        let Some([first, second]) = &self.groups else { return scored };
        format!(
            "{scored} Between {} ({} samples) and {} ({}), each pathway's partial correlations were compared by permuting the labels, and its genes' mean level by a t-test, each with Benjamini and Hochberg's correction.",
            first.label, first.n_samples, second.label, second.n_samples
        )
    }
}

pub fn score_pathways(
    workspace: &mut Workspace,
    analysis: &Analysis,
    grouping: Option<&Grouping>,
    control: &Control,
) -> Result<PathwayStudy> {
    // As the target, the grouping variable is never imputed: samples without it are left out.
    let analysis =
        &grouping.map_or_else(|| analysis.clone(), |grouping| analysis.with_target(&grouping.variable)).for_pathways();
    let table = workspace.table(analysis, control)?;
    let groups = match grouping {
        Some(grouping) => {
            let variable = target(analysis, &table)?;
            Some((variable, grouping.split(&table, variable)?))
        }
        None => None,
    };
    let Priors { sources, fixed, mut notes, .. } = Priors::of(workspace, analysis, &table)?;
    if sources.is_empty() {
        let why = notes.iter().find(|note| note.code == Code::PriorSetAside);
        refuse!("There is no pathway to score. {}", why.map_or("Add a file of pathways.", |note| &note.text));
    }
    let pimgm = Pimgm::new(analysis)?;
    let presence = pimgm.groundwork(&adjusted(&table), &fixed, analysis.seed, &mut workspace.walks, control)?.presence;
    let scores = deviances(&sources, &presence, &table, analysis.priors.permutations, analysis.seed, control)?;
    notes.extend(pimgm.test.resolution_warning(&scores));

    let present = |source: &Source| -> Vec<Pair> {
        source.statements.iter().filter(|s| s.is_present()).map(|s| s.ends()).collect()
    };
    let mut pairs: Vec<Pair> = sources.iter().flat_map(present).collect();
    pairs.order();
    pairs.dedup();
    let pathway = |(source, deviance): (&Source, Deviance)| Pathway {
        name: source.name.clone(),
        n_edges: source.statements.len(),
        pairs: present(source).iter().map(|pair| pairs.partition_point(|other| other < pair)).collect(),
        deviance,
        comparison: None,
    };
    let whole = |&(source, target): &Pair| PathwayPair {
        source,
        target,
        stability: presence.of((source, target)),
        comparison: None,
    };
    let mut study = PathwayStudy {
        nodes: labelled_nodes(&table)?,
        pathways: sources.iter().zip(scores).map(pathway).collect(),
        pairs: pairs.iter().map(whole).collect(),
        groups: None,
        notes,
    };
    if let Some((variable, groups)) = groups {
        Comparison { table: &table, variable, analysis, control }.add_to(&mut study, &sources, groups)?;
    }
    let rank = |pathway: &Pathway| {
        let difference =
            pathway.comparison.map_or(f64::from(study.groups.is_some()) * 2.0, |comparison| comparison.p_value);
        [difference, pathway.deviance.p_value, pathway.deviance.tau]
    };
    study.pathways.order_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("scores are numbers"));
    Ok(study)
}
