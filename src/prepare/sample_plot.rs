//! The samples as points, before and after they are brought level, in which batches and outliers can be seen.

use ndarray::{Array1, Array2};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::column::Column;
use super::moments::{mean, median, present};
use super::scale::Transform;
use super::screen::Reason;
use super::summary::descending;
use super::{Plan, catalogue};
use crate::data::MISSING_CODE;
use crate::data::Survival;
use crate::data::Values;
use crate::numeric::components::{power_iteration, scores};
use crate::{Result, refuse};

/// The components are those of this many of the most variable genes, and the levels those of as many of the rest.
const GENES: usize = 500;
const ITERATIONS: usize = 60;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SamplePlot {
    /// The file with the most genes.
    pub file: String,
    pub n_genes: usize,
    pub samples: Vec<String>,
    /// False for a sample that is filtered or left out.
    pub is_used: Vec<bool>,
    /// Absent if the samples keep their levels.
    pub before: Option<SampleView>,
    pub after: SampleView,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SampleView {
    /// Each sample's place on the first two principal components, and the share of the variance in each.
    pub components: [Vec<f64>; 2],
    pub shares: [f64; 2],
    /// How far each sample's typical gene lies above that gene's mean, in log2.
    pub levels: Vec<f64>,
}

/// A value for each sample of a [`SamplePlot`].
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SampleColours {
    Continuous { values: Vec<Option<f64>> },
    Categorical { levels: Vec<String>, codes: Vec<Option<u16>> },
}

impl Plan {
    pub fn sample_plot(&self) -> Result<SamplePlot> {
        let is_usable = |&index: &usize| {
            let (entry, verdict) = (&self.entries[index], &self.verdicts[index]);
            entry.is_gene && verdict.summary.n_levels == 0 && matches!(verdict.left_out, None | Some(Reason::NotChosen))
        };
        let of = |source: usize| {
            (0..self.verdicts.len()).filter(is_usable).filter(move |&at| self.entries[at].source == source)
        };
        let source = (0..self.assays.len()).rev().max_by_key(|&source| of(source).count()).unwrap_or(0);
        let genes: Vec<usize> = of(source).collect();
        if genes.len() < 3 {
            refuse!("A plot of the samples needs at least three genes.");
        }
        let by_variance = descending(genes.iter().map(|&gene| self.verdicts[gene].summary.variance));
        let columns = |step: usize| -> Vec<Column> {
            by_variance.iter().step_by(step).take(GENES).map(|&at| self.column(genes[at], &self.joined)).collect()
        };
        let (variable, typical) = (columns(1), columns(genes.len().div_ceil(GENES)));
        let view = |transform: &Transform| {
            let (components, shares) =
                principal_components(deviations(&variable, transform).mapv(|x| if x.is_nan() { 0.0 } else { x }));
            let level = |sample: ndarray::ArrayView1<f64>| {
                Some(median(sample.iter().copied())).filter(|level| level.is_finite())
            };
            let levels = deviations(&typical, transform)
                .columns()
                .into_iter()
                .map(|sample| level(sample).unwrap_or(0.0))
                .collect();
            SampleView { components, shares, levels }
        };
        let transform = &self.assays[source].transform;
        let used: FxHashSet<&usize> = self.samples.of(source).iter().collect();
        Ok(SamplePlot {
            file: self.request.sources[source].table.file.clone(),
            n_genes: variable.len(),
            samples: self.joined.labels.clone(),
            is_used: self.joined.of(source).iter().map(|sample| used.contains(sample)).collect(),
            before: transform.is_levelling().then(|| view(&transform.unlevelled())),
            after: view(transform),
        })
    }

    /// Any variable will do, whether or not it is in the network.
    pub fn sample_colours(&self, name: &str) -> Result<SampleColours> {
        let index = catalogue::find(&self.entries, name, "to colour by")?;
        Ok(match self.column(index, &self.joined).variable(true).0.values {
            Values::Continuous(values) | Values::Survival(Survival { times: values, .. }) => {
                SampleColours::Continuous { values: values.into_iter().map(|x| x.is_finite().then_some(x)).collect() }
            }
            Values::Categorical { levels, codes } => {
                let codes = codes.into_iter().map(|code| (code != MISSING_CODE).then_some(code)).collect();
                SampleColours::Categorical { levels, codes }
            }
        })
    }
}

/// A row per gene, less its mean.
fn deviations(genes: &[Column], transform: &Transform) -> Array2<f64> {
    let mut matrix = Array2::zeros((genes.len(), genes[0].samples.len()));
    for (mut row, gene) in matrix.rows_mut().into_iter().zip(genes) {
        let values = gene.transformed(gene.entry.field, Some(transform), gene.samples);
        let centre = mean(present(&values));
        row.assign(&(Array1::from(values) - centre));
    }
    matrix
}

/// By power iteration, with each component taken out before the next is sought.
fn principal_components(mut genes: Array2<f64>) -> ([Vec<f64>; 2], [f64; 2]) {
    let total: f64 = genes.iter().map(|value| value * value).sum();
    let components = [(); 2].map(|()| {
        let start = Array1::from_shape_fn(genes.nrows(), |gene| 1.0 / (1 + gene) as f64);
        let (loadings, _) = power_iteration(&genes, 1.0, start, ITERATIONS);
        let scores = scores(&genes, &loadings);
        genes.rows_mut().into_iter().zip(&loadings).for_each(|(mut gene, &loading)| gene.scaled_add(-loading, &scores));
        scores
    });
    let shares = components.each_ref().map(|scores| scores.dot(scores) / total);
    (components.map(|scores| scores.to_vec()), shares)
}
