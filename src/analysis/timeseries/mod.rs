//! Directed networks from time series.

mod files;
mod input;
mod methods;
mod settings;
pub mod views;

use serde::{Deserialize, Serialize};

use super::{Analysis, Outcome, Workspace};
use crate::Result;
use crate::control::Control;
use crate::data::{Edge, Kind, Network, Node};
use crate::evaluate::edges::Accuracy;
use crate::evaluate::ranking::Ranking;
use crate::read::counted;
use crate::timeseries::average::Cut;
use crate::timeseries::discrete::SliceArc;
use crate::timeseries::discrete::greedy::SearchStep;
use crate::timeseries::resample::{Frequencies, resamples_whole_series};
use crate::timeseries::zou_conzen::FirstChanges;
use crate::timeseries::{ScoredArc, best_first};
pub use files::SeriesCache;
pub use input::PreparedSeries;
use input::index_of;
use methods::{Job, Learned};
pub use settings::{
    BOOTSTRAP_RANGE, FDR_RANGE, GENES_RANGE, IMAGINARY_SAMPLES_RANGE, LEVELS_RANGE, PARENTS_RANGE, SeriesMethod,
    SeriesScale, SeriesScore, TimeseriesSettings,
};

/// The best of the arcs that were not chosen are kept, up to this many.
const MOST_UNCHOSEN: usize = 50_000;
/// Fewer transitions than this, for each doubling of the candidate regulators, draw a warning.
const TRANSITIONS_PER_BIT: f64 = 10.0;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct TimeseriesReport {
    pub method: SeriesMethod,
    pub n_series: usize,
    pub n_transitions: usize,
    /// The network of the first time points, from the methods that learn one.
    pub initial: Option<Vec<SliceArc>>,
    pub transition: Vec<SliceArc>,
    /// How K2 or hill climbing built the transition network.
    pub steps: Vec<SearchStep>,
    pub cut: Option<Cut>,
    /// Best first.
    pub sources: Vec<SourceSupport>,
    /// Against the analysis's reference network, if it has one.
    pub scores: Option<ArcScores>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SourceSupport {
    pub name: String,
    /// Among the genes of the data.
    pub n_arcs: usize,
    /// What it multiplies the odds of its surest arcs by; 1 if the data does not bear it out at all.
    pub odds_factor: f64,
    pub borne_out: bool,
}

/// A directed result against a reference.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ArcScores {
    /// Of the chosen arcs.
    pub accuracy: Accuracy,
    pub false_positive_rate: f64,
    /// Of all arcs by confidence, over every ordered pair of genes. `None` if the reference links them all.
    pub ranking: Option<Ranking>,
}

impl Workspace {
    pub fn learn_timeseries(&mut self, analysis: &Analysis, control: &Control) -> Result<Outcome> {
        let settings = &analysis.timeseries;
        let mut series = self.series(analysis)?;
        let (source_names, sources) = self.prior_arcs(analysis, &mut series)?;
        let (mut notes, mut warnings) = (std::mem::take(&mut series.notes), std::mem::take(&mut series.warnings));
        let (data, method) = (&series.data, settings.method);
        if settings.zou_conzen_filter && method != SeriesMethod::ZouConzen {
            series.candidates.pairs = Some(FirstChanges::new(data, series.is_log).filter(control)?);
            notes.push("Only Zou and Conzen's potential regulators, which change no later than their targets, were candidates.".into());
        }
        if series.n_missing > 0 {
            notes.push(format!(
                "Gaps were bridged by straight lines in time: {}.",
                counted(series.n_missing, "missing value")
            ));
        }
        let (n_transitions, n_regulators) = (data.n_transitions(), series.candidates.n_regulators());
        let needed = (TRANSITIONS_PER_BIT * libm::log2(n_regulators.max(4) as f64)).ceil() as usize;
        if n_transitions < needed {
            warnings.push(format!(
                "The data is too short to support a reliable network: it has {} from one time point to the next, and \
                 choosing among {} takes at least {needed}. Treat any arc as a guess.",
                counted(n_transitions, "step"),
                counted(n_regulators, "possible regulator")
            ));
        }
        let unused = [
            (!sources.is_empty(), "Prior sources are"),
            (settings.perturbed_until.is_some(), "The perturbation window is"),
        ];
        for (_, what) in unused.iter().filter(|unused| unused.0 && method != SeriesMethod::Average) {
            notes.push(format!("{what} used by model averaging only, and had no effect here."));
        }

        let report =
            TimeseriesReport { method, n_series: data.series.len(), n_transitions, ..TimeseriesReport::default() };
        let mut job = Job { series: &series, settings, seed: analysis.seed, control, notes, warnings, report };
        let Learned { mut arcs, weight_meaning, mut confidence_meaning, frequencies } = match method {
            SeriesMethod::Average => job.average(source_names, &sources)?,
            SeriesMethod::ZouConzen => job.zou_conzen()?,
            _ => job.discrete()?,
        };
        if let Some(frequencies) = frequencies {
            arcs = with_frequencies(arcs, frequencies);
            confidence_meaning = "share of bootstrap samples that choose it";
            let unit = if resamples_whole_series(data) { "whole series" } else { "blocks of time points" };
            job.notes
                .push(format!("Confidence is from {} of {unit}.", counted(settings.bootstrap, "bootstrap sample")));
        }
        best_first(&mut arcs);
        let node = |name: &String| Node { name: name.clone(), kind: Kind::Continuous, levels: Vec::new() };
        let mut outcome = Outcome {
            network: Network {
                directed: true,
                nodes: data.genes.iter().map(node).collect(),
                edges: arcs.iter().filter(|arc| arc.chosen).map(edge).collect(),
                weight_meaning: weight_meaning.into(),
                confidence_meaning: confidence_meaning.into(),
            },
            unchosen: arcs.iter().filter(|arc| !arc.chosen).take(MOST_UNCHOSEN).map(edge).collect(),
            n_samples: data.n_points(),
            notes: job.notes,
            warnings: job.warnings,
            ..Outcome::default()
        };
        let scores = self.score_arcs(analysis, &outcome.network, &outcome.unchosen)?;
        outcome.timeseries = Some(TimeseriesReport { scores, ..job.report });
        Ok(outcome)
    }

    /// `None` if the analysis has no reference network.
    pub fn score_arcs(
        &mut self,
        analysis: &Analysis,
        network: &Network,
        unchosen: &[Edge],
    ) -> Result<Option<ArcScores>> {
        let genes: Vec<String> = network.nodes.iter().map(|node| node.name.clone()).collect();
        let Some(reference) = self.reference(analysis, &index_of(&genes))? else { return Ok(None) };
        let (edges, truth) = (&network.edges, &reference.arcs);
        let is_true = |edge: &Edge| truth.binary_search(&(edge.source, edge.target)).is_ok();
        let scored = edges.iter().chain(unchosen).map(|edge| (edge.confidence, is_true(edge))).collect();
        let n_pairs = genes.len() as u64 * (genes.len() as u64 - 1);
        let accuracy = Accuracy::new(edges.iter().map(|edge| (edge.source, edge.target)), truth.iter().copied(), true);
        let false_positive_rate = accuracy.n_false as f64 / (n_pairs - truth.len() as u64).max(1) as f64;
        Ok(Some(ArcScores { accuracy, false_positive_rate, ranking: Ranking::new(scored, truth.len(), n_pairs) }))
    }
}

/// The chosen arcs stay those of the whole data. Arcs that only the samples chose are listed as not chosen.
fn with_frequencies(mut arcs: Vec<ScoredArc>, mut frequencies: Frequencies) -> Vec<ScoredArc> {
    for arc in &mut arcs {
        arc.confidence = frequencies.remove(&(arc.source, arc.target)).unwrap_or(0.0);
    }
    // An arc that no sample chose, and that has no weight, is left without any score.
    arcs.retain(|arc| arc.chosen || arc.confidence > 0.0 || arc.weight != 0.0);
    let further = |((source, target), confidence)| ScoredArc { source, target, confidence, ..ScoredArc::default() };
    arcs.extend(frequencies.into_iter().map(further));
    arcs
}

fn edge(arc: &ScoredArc) -> Edge {
    let &ScoredArc { source, target, weight, confidence, prior_backed, .. } = arc;
    let sign = i8::from(weight > 0.0) - i8::from(weight < 0.0);
    Edge { source, target, weight: weight + 0.0, sign, confidence, prior_backed, ..Edge::default() }
}
