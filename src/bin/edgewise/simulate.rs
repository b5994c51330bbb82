//! `edgewise simulate`.

use std::path::PathBuf;

use edgewise::Result;
use edgewise::analysis::inputs::Role;
use edgewise::analysis::{Analysis, Workspace};
use edgewise::export::{Tsv, data_table};
use edgewise::simulate::genes::{GeneSimulation, Marginal, Wiring};
use edgewise::simulate::mixed::{Coverage, Experts, MixedSimulation, sources_text};
use edgewise::simulate::timeseries::{SeriesSimulation, Topology};

use crate::destination::Destination;
use crate::load::load;
use crate::terminal::Terminal;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a table from a Lee-Hastie model on a random graph
    Mixed(MixedArguments),
    /// Print expression from a known network, with batches, patients or hidden factors if asked
    Genes(GeneArguments),
    /// Print time series from a kinetic model of gene regulation
    Timeseries(SeriesArguments),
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
    truth: Option<Destination>,
    /// Write the true arcs here, from cause to effect
    #[arg(long, value_name = "FILE")]
    true_arcs: Option<Destination>,
    /// Write simulated experts here, as one prior file
    #[arg(long, value_name = "FILE")]
    experts: Option<Destination>,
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
    pathways: Option<Destination>,
    /// How many pathways
    #[arg(long, value_name = "N", default_value_t = 15)]
    n_pathways: usize,
}

#[derive(clap::Args)]
pub struct GeneArguments {
    /// Genes in the network
    #[arg(long, value_name = "N", default_value_t = GeneSimulation::default().n_genes)]
    genes: usize,
    /// Rows of the table
    #[arg(long, value_name = "N", default_value_t = GeneSimulation::default().n_samples)]
    samples: usize,
    /// The shape of the network
    #[arg(long, value_enum, default_value_t = GeneSimulation::default().wiring)]
    wiring: Wiring,
    /// The mean number of a gene's parents in a cascade; 0 gives independent genes
    #[arg(long, value_name = "X", default_value_t = GeneSimulation::default().parents)]
    parents: f64,
    /// The distribution of each gene's values
    #[arg(long, value_enum, default_value_t = GeneSimulation::default().marginal)]
    values: Marginal,
    /// Batches, each of which shifts every gene
    #[arg(long, value_name = "N", default_value_t = 1)]
    batches: usize,
    /// Samples from each patient
    #[arg(long, value_name = "N", default_value_t = 1)]
    per_patient: usize,
    /// Hidden factors, each of which moves every gene
    #[arg(long, value_name = "N", default_value_t = 0)]
    hidden: usize,
    /// Further genes that follow the hidden factors alone
    #[arg(long, value_name = "N", default_value_t = 0)]
    outside: usize,
    /// Genes that change the hazard of a censored survival time; one more shortens follow-up
    #[arg(long, value_name = "N", default_value_t = 0)]
    prognostic: usize,
    /// Write the true network here
    #[arg(long, value_name = "FILE")]
    truth: Option<Destination>,
    /// Write the true arcs here, from cause to effect
    #[arg(long, value_name = "FILE")]
    true_arcs: Option<Destination>,
}

#[derive(clap::Args)]
pub struct SeriesArguments {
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
    /// Simulate a part of this network in place of a random one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Write the true network to this file
    #[arg(long, value_name = "FILE")]
    truth: Option<Destination>,
}

pub fn run(command: Command, seed: u32, terminal: &Terminal) -> Result<()> {
    match command {
        Command::Mixed(arguments) => simulate_mixed(arguments, seed, terminal),
        Command::Genes(arguments) => simulate_genes(arguments, seed, terminal),
        Command::Timeseries(arguments) => simulate_series(arguments, seed, terminal),
    }
}

fn simulate_genes(arguments: GeneArguments, seed: u32, terminal: &Terminal) -> Result<()> {
    let simulation = GeneSimulation {
        n_genes: arguments.genes,
        n_samples: arguments.samples,
        wiring: arguments.wiring,
        parents: arguments.parents,
        marginal: arguments.values,
        n_batches: arguments.batches,
        samples_per_subject: arguments.per_patient,
        n_hidden: arguments.hidden,
        n_outside: arguments.outside,
        n_prognostic: arguments.prognostic,
    };
    let simulated = simulation.run(seed, &terminal.control)?;
    if let Some(path) = &arguments.true_arcs {
        path.write(simulated.arcs_text())?;
    }
    if let Some(path) = &arguments.truth {
        path.write(simulated.truth_text())?;
    }
    terminal.print(&data_table(&simulated.table))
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
    if let Some(path) = &arguments.true_arcs {
        path.write(simulated.arcs_text())?;
    }
    if let Some(path) = &arguments.truth {
        path.write(simulated.truth_text())?;
    }
    if let Some(path) = &arguments.experts {
        let MixedArguments { n_experts: count, reliable, share, coverage, .. } = arguments;
        let n_reliable = reliable.unwrap_or(Experts::default().n_reliable.min(count));
        let experts = simulated.experts(&Experts { count, n_reliable, share, coverage }, seed)?;
        path.write(sources_text(&experts, &simulated.table))?;
    }
    if let Some(path) = &arguments.pathways {
        path.write(sources_text(&simulated.pathways(arguments.n_pathways, seed)?, &simulated.table))?;
    }
    terminal.print(&simulated.data_text())
}

fn simulate_series(arguments: SeriesArguments, seed: u32, terminal: &Terminal) -> Result<()> {
    let SeriesArguments { genes, series, points, noise, network, truth } = arguments;
    let simulation = SeriesSimulation { n_genes: genes, n_series: series, n_points: points, noise };
    let mut source = None;
    if let Some(path) = network {
        let (mut workspace, mut analysis) = (Workspace::default(), Analysis::default());
        let input = load(&path, Role::Reference, &mut workspace, &mut analysis)?;
        let mut topology = Topology::of_file(&workspace.contents(input)?.file);
        // The names are printed as they are, so they are made safe as cells here.
        topology.genes.iter_mut().for_each(|name| *name = Tsv::new([&name]).finish().trim_end().into());
        source = Some(topology);
    }
    let simulated = simulation.run(source.as_ref(), seed, &terminal.control)?;
    if let Some(path) = truth {
        path.write(simulated.truth_text())?;
    }
    terminal.note(&format!("Each series is perturbed until time {}.", simulated.perturbed_until));
    terminal.print(&simulated.data_text())
}
