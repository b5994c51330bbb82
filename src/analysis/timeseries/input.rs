//! An analysis's series, prepared, with its regulators and prior sources.

use ndarray::Array2;
use rustc_hash::FxHashMap;

use super::SeriesScale;
use crate::analysis::inputs::Role;
use crate::analysis::priors::some_of;
use crate::analysis::{Analysis, Workspace};
use crate::data::series::{Series, TimeSeries};
use crate::prepare::genes::NameIndex;
use crate::read::series::{SeriesFile, read_series};
use crate::timeseries::average::SourceArcs;
use crate::timeseries::prepare::{LeftOut, looks_logged, select};
use crate::{Result, refuse};

/// Time points over all series.
const MOST_POINTS: usize = 100_000;
/// Steps that differ by more than this factor are uneven.
const EVEN_STEPS: f64 = 1.2;

pub struct PreparedSeries {
    pub data: TimeSeries,
    pub is_log: bool,
    pub is_regulator: Vec<bool>,
    pub has_even_steps: bool,
    pub n_missing: usize,
    /// Neither holds a value or the name of a series.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn index_of(genes: &[String]) -> NameIndex {
    NameIndex::new(genes.iter().map(|gene| (gene.as_str(), true)))
}

/// "1 gene", "3 genes".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 || noun.ends_with('s') { "" } else { "s" })
}

impl Workspace {
    pub fn series(&mut self, analysis: &Analysis) -> Result<PreparedSeries> {
        let settings = &analysis.timeseries;
        settings.check()?;
        let SeriesFile { data: all, mut notes } = self.series_as_read(analysis)?;
        let tables = analysis.inputs.iter().filter(|input| input.role == Role::Table);
        let mut warnings: Vec<String> =
            tables.map(|input| format!("{} is not a time series, and was not used.", input.file)).collect();
        let named = self.regulators(analysis, &all.genes, &mut warnings)?;
        let is_log = match settings.scale {
            SeriesScale::Auto => looks_logged(&all),
            scale => scale == SeriesScale::Log,
        };
        let nobody = vec![false; all.n_genes()];
        let (data, left_out) = select(&all, is_log, settings.max_genes, named.as_ref().unwrap_or(&nobody))?;
        let places: FxHashMap<&String, usize> = all.genes.iter().zip(0..).collect();
        let is_regulator: Vec<bool> =
            data.genes.iter().map(|gene| named.as_ref().is_none_or(|named| named[places[gene]])).collect();
        let n_regulators = is_regulator.iter().filter(|&&is| is).count();
        if n_regulators == 0 {
            refuse!("Every gene in the regulator list is constant or more than half missing, so none can regulate.");
        }

        let (n_genes, n_series) = (data.n_genes(), data.series.len());
        notes.push(format!("The data has {n_genes} genes at {} time points in {n_series} series.", data.n_points()));
        describe(&left_out, &mut notes, &mut warnings);
        let verb = if settings.scale == SeriesScale::Auto { "look like" } else { "were declared to be" };
        notes.push(format!("The values {verb} {}.", if is_log { "base-2 logarithms" } else { "linear abundances" }));
        if named.is_some() {
            notes
                .push(format!("Only the {} on the regulator list may regulate others.", counted(n_regulators, "gene")));
        }
        let steps = data.sorted_steps();
        let has_even_steps = steps[steps.len() - 1] <= EVEN_STEPS * steps[0];
        let n_missing = data.values.iter().filter(|value| value.is_nan()).count();
        Ok(PreparedSeries { data, is_log, is_regulator, has_even_steps, n_missing, notes, warnings })
    }

    /// Every time-series input, joined by gene name.
    fn series_as_read(&self, analysis: &Analysis) -> Result<SeriesFile> {
        let inputs: Vec<_> = analysis.inputs.iter().filter(|input| input.role == Role::Series).collect();
        let read = inputs.iter().map(|input| read_series(&*self.files.get(&input.file)?, input.sheet.as_deref()));
        let mut files = read.collect::<Result<Vec<SeriesFile>>>()?;
        let n_points: usize = files.iter().map(|file| file.data.n_points()).sum();
        if n_points > MOST_POINTS {
            refuse!("The series have {n_points} time points in all, and the limit is {MOST_POINTS}.");
        }
        if files.len() < 2 {
            let Some(only) = files.pop() else { refuse!("Add a time series first.") };
            return Ok(only);
        }
        let mut data = TimeSeries::default();
        let mut rows: FxHashMap<&String, usize> = FxHashMap::default();
        for gene in files.iter().flat_map(|file| &file.data.genes) {
            rows.entry(gene).or_insert_with(|| {
                data.genes.push(gene.clone());
                data.genes.len() - 1
            });
        }
        data.values = Array2::from_elem((data.n_genes(), n_points), f64::NAN);
        for (input, SeriesFile { data: part, .. }) in inputs.iter().zip(&files) {
            let start = data.n_points();
            data.series.extend(part.series.iter().map(|Series { name, points }| Series {
                name: format!("{}: {name}", input.file),
                points: start + points.start..start + points.end,
            }));
            data.times.extend(&part.times);
            for (gene, values) in part.genes.iter().zip(part.values.rows()) {
                data.values.slice_mut(ndarray::s![rows[gene], start..start + part.n_points()]).assign(&values);
            }
        }
        Ok(SeriesFile { data, notes: files.iter().flat_map(|file| file.notes.clone()).collect() })
    }

    /// Whether each gene is named as a regulator, in the settings or in a gene list; `None` if there is no list.
    fn regulators(
        &mut self,
        analysis: &Analysis,
        genes: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<Option<Vec<bool>>> {
        let mut names = analysis.timeseries.regulators.clone();
        for input in analysis.inputs.iter().filter(|input| matches!(input.role, Role::GeneList | Role::Prior)) {
            let contents = self.contents(input)?;
            match &contents.lists {
                Some(lists) if lists.len() > 1 && input.role == Role::Prior => {
                    warnings.push(format!("{} holds gene sets, which name no arcs, and was not used.", input.file));
                }
                Some(_) => names.extend(contents.file.names.iter().cloned()),
                None => {}
            }
        }
        if names.is_empty() {
            return Ok(None);
        }
        let (mut named, mut unmatched) = (vec![false; genes.len()], Vec::new());
        for (name, found) in names.iter().zip(index_of(genes).find_all(&names)?) {
            match found {
                Some(found) => named[found.variable] = true,
                None => unmatched.push(name),
            }
        }
        if unmatched.len() == names.len() {
            let (theirs, ours) = (some_of(&names), some_of(genes));
            refuse!("The regulator list shares no name with the data. It has {theirs}, and the data has {ours}.");
        }
        if !unmatched.is_empty() {
            warnings.push(format!("These regulators are not in the data: {}.", some_of(&unmatched)));
        }
        Ok(Some(named))
    }

    /// The name and the arcs of each prior source that has any among these genes.
    pub(super) fn prior_arcs(
        &mut self,
        analysis: &Analysis,
        series: &mut PreparedSeries,
    ) -> Result<(Vec<String>, Vec<SourceArcs>)> {
        let (index, mut sources) = (index_of(&series.data.genes), (Vec::new(), Vec::new()));
        for file in
            self.matched_files(analysis, Role::Prior, &index)?.iter().filter(|file| file.contents.lists.is_none())
        {
            let n_before = sources.0.len();
            for source in file.sources(None) {
                let stated =
                    source.statements.iter().filter(|arc| arc.probability > 0.0 && series.is_regulator[arc.source]);
                let arcs: SourceArcs = stated.map(|arc| (arc.source, arc.target, arc.probability)).collect();
                if !arcs.is_empty() {
                    sources.extend([(source.name, arcs)]);
                }
            }
            if sources.0.len() == n_before {
                series.warnings.push(format!("{} has no arc among these genes. {}", file.name, file.mismatch(&index)));
            }
        }
        Ok(sources)
    }
}

fn describe(left_out: &LeftOut, notes: &mut Vec<String>, warnings: &mut Vec<String>) {
    for (genes, reason) in [(&left_out.constant, "constant"), (&left_out.mostly_missing, "more than half missing")] {
        if !genes.is_empty() {
            notes.push(format!("Left out as {reason}: {}.", some_of(genes)));
        }
    }
    if left_out.n_least_variable > 0 {
        let genes = counted(left_out.n_least_variable, "gene");
        warnings.push(format!(
            "The {genes} that vary least were left out. Raise the number of genes kept to include more."
        ));
    }
    if left_out.n_short_series > 0 {
        warnings.push(format!("Left out for having a single time point: {} series.", left_out.n_short_series));
    }
}
