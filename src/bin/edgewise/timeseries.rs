//! `edgewise timeseries`.

use std::path::PathBuf;

use edgewise::simulate::timeseries::SeriesSimulation;
use edgewise::{Result, refuse};

use crate::terminal::{Terminal, write_file};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _analysis: edgewise::analysis::Analysis, _terminal: &Terminal) -> Result<()> {
    refuse!("This version has no such command.")
}

#[derive(clap::Args)]
pub struct SimulateArguments {
    /// Number of genes
    #[arg(long, value_name = "N", default_value_t = SeriesSimulation::default().n_genes)]
    genes: usize,
    /// Number of series, each with its own perturbation
    #[arg(long, value_name = "N", default_value_t = SeriesSimulation::default().n_series)]
    series: usize,
    /// Time points in each series
    #[arg(long, value_name = "N", default_value_t = SeriesSimulation::default().n_points)]
    points: usize,
    /// Noise, as a multiple of the DREAM4 challenge's
    #[arg(long, value_name = "X", default_value_t = SeriesSimulation::default().noise)]
    noise: f64,
    /// Write the true network to this file
    #[arg(long, value_name = "FILE")]
    truth: Option<PathBuf>,
}

pub fn simulate(arguments: SimulateArguments, seed: u32, terminal: &Terminal) -> Result<()> {
    let SimulateArguments { genes, series, points, noise, truth } = arguments;
    let simulation = SeriesSimulation { n_genes: genes, n_series: series, n_points: points, noise };
    let simulated = simulation.run(None, seed, &terminal.control)?;
    if let Some(path) = truth {
        write_file(&path, simulated.truth_text())?;
    }
    terminal.note(&format!("Each series is perturbed until time {}.", simulated.perturbed_until));
    terminal.print(&simulated.data_text())
}
