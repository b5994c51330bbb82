//! `edgewise causal`.

use std::path::PathBuf;

use edgewise::Result;
use edgewise::analysis::causal::{CausalMethod, CausalSettings, THE_REST};
use edgewise::analysis::inputs::Role;
use edgewise::analysis::{Analysis, Workspace};
use edgewise::outcome::Accuracy;

use crate::load::load;
use crate::model::learn;
use crate::output::OutputArguments;
use crate::priors::named_pairs;
use crate::tables::TableArguments;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The search
    #[arg(long, value_enum, default_value_t)]
    method: CausalMethod,
    /// Variables that no later tier can cause. Give it for each tier, the earliest first; * stands for all the others
    /// [default: age, sex and the like first, and survival last]
    #[arg(long, value_name = "NAME,...")]
    tier: Vec<String>,
    /// Assume no order, not even the default one
    #[arg(long, conflicts_with = "tier")]
    no_tiers: bool,
    /// An arc that the graph must have, or an edge list of them
    #[arg(long, value_name = "FROM,TO|FILE")]
    require: Vec<String>,
    /// An arc that the graph must not have, or an edge list of them
    #[arg(long, value_name = "FROM,TO|FILE")]
    forbid: Vec<String>,
    /// For pc and fci: the level of each test
    #[arg(long, value_name = "X", default_value_t = CausalSettings::default().alpha)]
    alpha: f64,
    /// For pc and fci: start from the default method's network, which is quicker on many genes
    #[arg(long)]
    from_network: bool,
    /// Halves of the samples that each arrow's stability is measured on; 0 skips it
    #[arg(long, value_name = "N", default_value_t = CausalSettings::default().n_subsamples)]
    halves: usize,
    /// A known network to score the links and arrows against
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    #[command(flatten)]
    table: TableArguments,
    #[command(flatten)]
    output: OutputArguments,
}

pub fn run(arguments: Arguments, mut analysis: Analysis, terminal: &Terminal) -> Result<()> {
    let mut workspace = Workspace::default();
    arguments.table.apply(&mut workspace, &mut analysis)?;
    if let Some(path) = &arguments.reference {
        load(path, Role::Reference, &mut workspace, &mut analysis)?;
    }
    let tiers = arguments.tier.iter().map(|tier| tier.split(',').map(|name| name.trim().into()).collect());
    let settings = CausalSettings {
        method: arguments.method,
        alpha: arguments.alpha,
        starts_from_network: arguments.from_network,
        n_subsamples: arguments.halves,
        tiers: (arguments.no_tiers || !arguments.tier.is_empty()).then(|| tiers.collect()),
        required: named_pairs(&arguments.require, true)?,
        forbidden: named_pairs(&arguments.forbid, true)?,
    };
    analysis.causal = Some(settings.clone());
    arguments.table.prepare(&mut workspace, &analysis, terminal)?;
    let run = learn(&mut workspace, &analysis, terminal)?;
    let tiers: Vec<String> = settings.tiers_of(&run.outcome.network.nodes).iter().map(|tier| tier.join(", ")).collect();
    if settings.tiers.is_none() && !tiers.is_empty() {
        let order = tiers.join("; then ").replace(THE_REST, "the other variables");
        terminal.note(&format!("Took this order as known: {order}. Change it with --tier or --no-tiers."));
    }
    if let Some(verdict) = &run.verdict {
        let figures = |of: Accuracy| format!("precision {:.2}, recall {:.2}, F1 {:.2}", of.precision, of.recall, of.f1);
        let arrows = verdict.arrows.map_or(String::new(), |arrows| format!(" Stable arrows: {}.", figures(arrows)));
        terminal.note(&format!("Against the reference, links: {}.{arrows}", figures(verdict.accuracy)));
    }
    arguments.output.write(&workspace, run, terminal)
}
