//! The data behind a time-series analysis, for plots. None of it is part of an outcome.

use serde::Serialize;

use super::{PreparedSeries, prepared_series};
use crate::analysis::support::Setting;
use crate::analysis::{Analysis, Workspace};
use crate::data::{Note, Order};
use crate::outcome::SliceArc;
use crate::timeseries::average::{Model, Response};
use crate::timeseries::best::best_few;
use crate::timeseries::discrete::levels::{Discretised, level_of};
use crate::timeseries::discrete::slices::Slices;
use crate::timeseries::prepare::filled;
use crate::{Result, refuse};

/// Genes that a preview shows unless it is told which.
const N_FEATURED: usize = 6;
/// The most parents that a gene's model is shown with.
const MOST_SHOWN: usize = 6;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SeriesPreview {
    pub genes: Vec<String>,
    pub series: Vec<SeriesTimes>,
    pub courses: Vec<GeneCourse>,
    pub n_regulators: usize,
    pub n_missing: usize,
    pub is_log: bool,
    pub has_even_steps: bool,
    pub notes: Vec<Note>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SeriesTimes {
    pub name: String,
    pub times: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct GeneCourse {
    pub gene: String,
    /// The measurements; missing ones are absent.
    pub points: Vec<CoursePoint>,
    /// Between its levels, as the settings would discretise it.
    pub cuts: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct CoursePoint {
    pub series: usize,
    pub time: f64,
    pub value: f64,
    pub level: u8,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum GeneModel {
    Table { parents: Vec<SliceArc>, parent_levels: Vec<usize>, rows: Vec<ProbabilityRow> },
    Responses { responses: Vec<Response> },
}

/// A configuration of the parents that the data shows.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ProbabilityRow {
    pub levels: Vec<usize>,
    pub n_cases: u32,
    /// Of each of the gene's levels.
    pub probabilities: Vec<f64>,
}

impl PreparedSeries {
    fn position(&self, gene: &str) -> Result<usize> {
        let Some(at) = self.data.genes.iter().position(|name| name == gene) else {
            refuse!("The time series has no gene named \"{gene}\".")
        };
        Ok(at)
    }

    /// The genes with the largest smooth changes, which show the series best.
    fn featured(&self) -> Vec<usize> {
        let values = filled(&self.data);
        let smooth_variance = |gene: usize| {
            let centred = &values.row(gene) - values.row(gene).mean().unwrap_or(0.0);
            self.data.transitions().map(|from| centred[from] * centred[from + 1]).sum::<f64>()
        };
        best_few(0..values.nrows(), N_FEATURED, |&gene| smooth_variance(gene))
    }
}

/// How the series were read, with the courses of `genes` or, if there are none, of a few that change most.
pub fn preview_series(workspace: &mut Workspace, analysis: &Analysis, genes: &[String]) -> Result<SeriesPreview> {
    let (series, settings) = (prepared_series(workspace, analysis)?, &analysis.timeseries);
    let shown = match genes {
        [] => series.featured(),
        _ => genes.iter().map(|gene| series.position(gene)).collect::<Result<_>>()?,
    };
    let data = series.data.select_genes(&shown);
    let levels = Discretised::new(&filled(&data), settings.discretisation, settings.levels_used());
    let course = |(gene, cuts): (usize, Vec<f64>)| {
        let places =
            data.series.iter().enumerate().flat_map(|(at, series)| series.points.clone().map(move |point| (at, point)));
        let point = |(series, point): (usize, usize)| {
            let value = data.values[[gene, point]];
            (!value.is_nan()).then(|| CoursePoint {
                series,
                time: data.times[point],
                value,
                level: level_of(value, &cuts),
            })
        };
        GeneCourse { gene: data.genes[gene].clone(), points: places.filter_map(point).collect(), cuts }
    };
    Ok(SeriesPreview {
        series: (data.series.iter())
            .map(|series| SeriesTimes { name: series.name.clone(), times: data.times[series.points.clone()].into() })
            .collect(),
        courses: levels.cuts.into_iter().enumerate().map(course).collect(),
        genes: series.data.genes,
        n_regulators: series.candidates.n_regulators(),
        n_missing: series.n_missing,
        is_log: series.is_log,
        has_even_steps: series.has_even_steps,
        notes: series.notes,
    })
}

/// A gene's conditional probability table or fitted responses, given its arcs in the analysis's transition network.
pub fn gene_model(
    workspace: &mut Workspace,
    analysis: &Analysis,
    gene: &str,
    mut parents: Vec<SliceArc>,
) -> Result<GeneModel> {
    let (series, settings) = (prepared_series(workspace, analysis)?, &analysis.timeseries);
    let gene = series.position(gene)?;
    if parents.iter().any(|arc| arc.target != gene || arc.source >= series.data.n_genes()) {
        refuse!("The time series has changed since this network was learned. Learn it again.");
    }
    parents.order_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
    parents.truncate(MOST_SHOWN);
    let sources: Vec<usize> = parents.iter().map(|arc| arc.source).collect();
    if !settings.method.reads(Setting::Discretisation) {
        let candidates = &series.candidates;
        let model =
            Model { is_log: series.is_log, perturbed_until: settings.perturbed_until, candidates, sources: &[] };
        return Ok(GeneModel::Responses { responses: model.responses(&series.data, gene, &sources) });
    }
    let data = series.data.select_genes(&[&sources[..], &[gene]].concat());
    let levels = Discretised::new(&filled(&data), settings.discretisation, settings.levels_used());
    let slices = Slices::transitions(&levels, &data.series);
    let variables: Vec<usize> =
        parents.iter().enumerate().map(|(at, arc)| if arc.lag == 0 { data.n_genes() + at } else { at }).collect();
    let parent_levels: Vec<usize> = variables.iter().map(|&variable| slices.n_levels(variable)).collect();
    let row = |(configuration, counts): (usize, Vec<u32>)| {
        let level = |at: usize| configuration / parent_levels[at + 1..].iter().product::<usize>() % parent_levels[at];
        let n_cases: u32 = counts.iter().sum();
        let probabilities = counts.iter().map(|&count| f64::from(count) / f64::from(n_cases)).collect();
        (n_cases > 0).then(|| ProbabilityRow {
            levels: (0..variables.len()).map(level).collect(),
            n_cases,
            probabilities,
        })
    };
    let rows = slices.table(slices.n_variables() - 1, &variables).into_iter().enumerate().filter_map(row).collect();
    Ok(GeneModel::Table { parents, parent_levels, rows })
}
