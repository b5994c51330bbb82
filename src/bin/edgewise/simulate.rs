//! `edgewise simulate`.

use std::path::PathBuf;

use edgewise::Result;
use edgewise::simulate::mixed::{Coverage, Experts, MixedSimulation, sources_text};

use crate::terminal::{Terminal, write_file};
use crate::timeseries;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a table from a Lee-Hastie model on a random graph
    Mixed(MixedArguments),
    /// Print time series from a kinetic model of gene regulation
    Timeseries(timeseries::SimulateArguments),
}

#[derive(clap::Args)]
pub struct MixedArguments {
    /// Columns of the table
    #[arg(long, value_name = "N", default_value_t = MixedSimulation::default().n_variables)]
    variables: usize,
    /// Rows of the table
    #[arg(long, value_name = "N", default_value_t = MixedSimulation::default().n_samples)]
    samples: usize,
    /// The share of variables that are categorical
    #[arg(long, value_name = "X", default_value_t = MixedSimulation::default().categorical_share)]
    categorical: f64,
    /// Levels of each categorical variable
    #[arg(long, value_name = "N", default_value_t = MixedSimulation::default().n_levels)]
    levels: usize,
    /// Arcs per variable in the generating graph; 0 gives independent columns
    #[arg(long, value_name = "X", default_value_t = MixedSimulation::default().arcs_per_variable)]
    arcs: f64,
    /// What multiplies the noise
    #[arg(long, value_name = "X", default_value_t = MixedSimulation::default().noise)]
    noise: f64,
    /// Write the true (moral) graph here
    #[arg(long, value_name = "FILE")]
    truth: Option<PathBuf>,
    /// Write simulated experts here, as one prior file
    #[arg(long, value_name = "FILE")]
    experts: Option<PathBuf>,
    /// How many experts
    #[arg(long, value_name = "N", default_value_t = Experts::default().count)]
    n_experts: usize,
    /// How many of them are reliable [default: 3, or all if there are fewer]
    #[arg(long, value_name = "N")]
    reliable: Option<usize>,
    /// Pairs that they speak of, as a share of the true edges
    #[arg(long, value_name = "X", default_value_t = Experts::default().share)]
    share: f64,
    /// Which pairs they speak of
    #[arg(long, value_enum, default_value_t = Experts::default().coverage)]
    coverage: Coverage,
    /// Write simulated pathways here, as one prior file
    #[arg(long, value_name = "FILE")]
    pathways: Option<PathBuf>,
    /// How many pathways
    #[arg(long, value_name = "N", default_value_t = 15)]
    n_pathways: usize,
}

pub fn run(command: Command, seed: u32, terminal: &Terminal) -> Result<()> {
    match command {
        Command::Mixed(arguments) => simulate_mixed(arguments, seed, terminal),
        Command::Timeseries(arguments) => timeseries::simulate(arguments, seed, terminal),
    }
}

fn simulate_mixed(arguments: MixedArguments, seed: u32, terminal: &Terminal) -> Result<()> {
    let simulation = MixedSimulation {
        n_variables: arguments.variables,
        n_samples: arguments.samples,
        categorical_share: arguments.categorical,
        n_levels: arguments.levels,
        arcs_per_variable: arguments.arcs,
        noise: arguments.noise,
    };
    let simulated = simulation.run(seed, &terminal.control)?;
    if let Some(path) = &arguments.truth {
        write_file(path, simulated.truth_text())?;
    }
    if let Some(path) = &arguments.experts {
        let MixedArguments { n_experts: count, reliable, share, coverage, .. } = arguments;
        let n_reliable = reliable.unwrap_or(Experts::default().n_reliable.min(count));
        let experts = simulated.experts(&Experts { count, n_reliable, share, coverage }, seed)?;
        write_file(path, sources_text(&experts, &simulated.table))?;
    }
    if let Some(path) = &arguments.pathways {
        write_file(path, sources_text(&simulated.pathways(arguments.n_pathways, seed)?, &simulated.table))?;
    }
    terminal.print(&simulated.data_text())
}
