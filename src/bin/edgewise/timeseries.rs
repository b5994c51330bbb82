//! `edgewise timeseries`.

use std::path::PathBuf;

use edgewise::Result;
use edgewise::analysis::inputs::Role;
use edgewise::analysis::roles::mark_samples;
use edgewise::analysis::timeseries::{SeriesMethod, SeriesScale, SeriesScore, TimeseriesSettings};
use edgewise::analysis::{Analysis, Workspace};
use edgewise::export::Tsv;
use edgewise::outcome::ArcScores;
use edgewise::prepare::Normalisation;
use edgewise::read::series::TimeUnit;
use edgewise::study::methods::compare_methods;
use edgewise::timeseries::discrete::levels::Discretisation;

use crate::layout::require_answers;
use crate::load::{load, load_data};
use crate::model::learn;
use crate::output::OutputArguments;
use crate::priors::load_priors;
use crate::terminal::Terminal;

const SCORE_COLUMNS: [&str; 9] = ["arcs", "true", "false", "missed", "precision", "recall", "aupr", "auroc", "chance"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Time series; several files are joined by gene name
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// A sheet with each sample's name and time, for data that has no times
    #[arg(long, value_name = "SHEET")]
    join: Vec<PathBuf>,
    /// The unit of the times that are written without one
    #[arg(long, value_name = "UNIT")]
    time_unit: Option<TimeUnit>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// How to learn the network
    #[arg(long, value_enum, default_value_t)]
    method: SeriesMethod,
    /// A list of the only genes that may regulate others
    #[arg(long, value_name = "FILE")]
    regulators: Option<PathBuf>,
    /// The scale of the values
    #[arg(long, value_enum, default_value_t)]
    scale: SeriesScale,
    /// How read counts are corrected for depth
    #[arg(long, value_enum, default_value_t)]
    normalisation: Normalisation,
    /// Past this many genes, keep the most variable
    #[arg(long, value_name = "N", default_value_t = TimeseriesSettings::default().max_genes)]
    max_genes: usize,
    /// Consider only regulators that change no later than their targets
    #[arg(long)]
    zou_conzen_filter: bool,
    /// Give each arc's frequency in this many bootstrap samples as its confidence
    #[arg(long, value_name = "N", default_value_t = 0)]
    bootstrap: usize,
    /// A known network to score the result against
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Run every method, and print how each scores against the reference
    #[arg(long, requires = "reference", conflicts_with_all = ["method", "bootstrap", "zou_conzen_filter", "OutputArguments"])]
    compare: bool,

    /// Each series is perturbed in its own way from its start until this time
    #[arg(long, value_name = "TIME", allow_negative_numbers = true, help_heading = "Model averaging")]
    perturbed_until: Option<f64>,
    /// A file or folder of prior sources
    #[arg(long, value_name = "PATH", help_heading = "Model averaging")]
    prior: Vec<PathBuf>,
    /// The false discovery rate at which to cut
    #[arg(long, value_name = "X", default_value_t = TimeseriesSettings::default().max_fdr, help_heading = "Model averaging")]
    fdr: f64,
    /// Skip the permutation null, and cut by the probabilities alone
    #[arg(long, help_heading = "Model averaging")]
    no_null: bool,

    /// How to cut each gene into levels
    #[arg(long, value_enum, default_value_t, help_heading = "Discrete methods")]
    discretisation: Discretisation,
    /// Levels of each gene
    #[arg(long, value_name = "N", default_value_t = TimeseriesSettings::default().n_levels, help_heading = "Discrete methods")]
    levels: usize,
    /// What the search maximises
    #[arg(long, value_enum, default_value_t, help_heading = "Discrete methods")]
    score: SeriesScore,
    /// BDeu's prior weight
    #[arg(long, value_name = "X", default_value_t = TimeseriesSettings::default().imaginary_sample_size, help_heading = "Discrete methods")]
    imaginary_sample_size: f64,
    /// Take parents from the previous slice only
    #[arg(long, help_heading = "Discrete methods")]
    no_same_slice: bool,
    /// The most parents of a gene [default: 6; up to 3 for reveal and 2 for pbn]
    #[arg(long, value_name = "N", help_heading = "Discrete methods")]
    max_parents: Option<usize>,
    /// Print the initial and transition networks in place of the gene network
    #[arg(long, conflicts_with_all = ["compare", "OutputArguments"], help_heading = "Discrete methods")]
    slices: bool,

    #[command(flatten)]
    output: OutputArguments,
}

pub fn run(arguments: Arguments, mut analysis: Analysis, terminal: &Terminal) -> Result<()> {
    let workspace = &mut Workspace::default();
    load_data(&arguments.data, Role::Series, workspace, &mut analysis)?;
    analysis.inputs.iter_mut().for_each(|input| input.sheet.clone_from(&arguments.sheet));
    load_data(&arguments.join, Role::Table, workspace, &mut analysis)?;
    analysis.inputs.iter_mut().for_each(|input| input.time_unit = arguments.time_unit);
    mark_samples(&workspace.files, &mut analysis.inputs);
    for (path, role) in [(&arguments.regulators, Role::GeneList), (&arguments.reference, Role::Reference)] {
        if let Some(path) = path {
            load(path, role, workspace, &mut analysis)?;
        }
    }
    load_priors(&arguments.prior, workspace, &mut analysis)?;
    analysis.preparation.normalisation = arguments.normalisation;
    analysis.timeseries = TimeseriesSettings {
        method: arguments.method,
        regulators: Vec::new(),
        perturbed_until: arguments.perturbed_until,
        scale: arguments.scale,
        max_genes: arguments.max_genes,
        max_fdr: arguments.fdr,
        permutation_null: !arguments.no_null,
        discretisation: arguments.discretisation,
        n_levels: arguments.levels,
        score: arguments.score,
        imaginary_sample_size: arguments.imaginary_sample_size,
        same_slice: !arguments.no_same_slice,
        max_parents: arguments.max_parents,
        zou_conzen_filter: arguments.zou_conzen_filter,
        bootstrap: arguments.bootstrap,
    };
    require_answers(workspace, &analysis, None, &terminal.control)?;
    if arguments.compare {
        let mut table = Tsv::new(["method"].into_iter().chain(SCORE_COLUMNS));
        for method in compare_methods(workspace, &analysis, &terminal.control)? {
            table.row([method.name].into_iter().chain(score_cells(&method.scores)));
        }
        return terminal.print(&table.finish());
    }
    let run = learn(workspace, &analysis, terminal)?;
    let outcome = &run.outcome;
    if let Some(scores) = outcome.report.series().and_then(|report| report.scores.as_ref()) {
        let cells: Vec<String> =
            SCORE_COLUMNS.iter().zip(score_cells(scores)).map(|(name, cell)| format!("{name} {cell}")).collect();
        terminal.note(&format!("Against the reference: {}.", cells.join(", ")));
    }
    let Some(report) = outcome.report.series().filter(|_| arguments.slices) else {
        return arguments.output.write(workspace, run, terminal);
    };
    let mut table = Tsv::new(["network", "source", "target", "lag", "weight", "reversible"]);
    for (network, arcs) in [("initial", report.initial.as_deref().unwrap_or(&[])), ("transition", &report.transition)] {
        for arc in arcs {
            let [source, target] = [arc.source, arc.target].map(|gene| &outcome.network.nodes[gene].name);
            table.row([
                network,
                source,
                target,
                &arc.lag.to_string(),
                &format!("{:.6}", arc.weight),
                &arc.reversible.to_string(),
            ]);
        }
    }
    terminal.print(&table.finish())
}

/// In the order of [`SCORE_COLUMNS`].
fn score_cells(ArcScores { accuracy, ranking, .. }: &ArcScores) -> impl Iterator<Item = String> {
    let counts = [accuracy.n_true + accuracy.n_false, accuracy.n_true, accuracy.n_false, accuracy.n_missed];
    let areas = ranking.as_ref().map_or([f64::NAN; 3], |ranking| [ranking.aupr, ranking.auroc, ranking.chance]);
    let rates = [accuracy.precision, accuracy.recall].into_iter().chain(areas);
    counts.into_iter().map(|count| count.to_string()).chain(rates.map(|rate| format!("{rate:.4}")))
}
