//! `edgewise mixed`.

use edgewise::Result;
use edgewise::analysis::Analysis;

use edgewise::export::findings_text;
use edgewise::library::Matched;
use edgewise::study::known::known_edges;

use crate::model::{ModelArguments, learn};
use crate::output::OutputArguments;
use crate::priors::SourceArguments;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// Name the databases that list each edge, in a column known_in. It changes no edge
    #[arg(long)]
    known: bool,
    #[command(flatten)]
    model: ModelArguments,
    #[command(flatten)]
    sources: SourceArguments,
    #[command(flatten)]
    output: OutputArguments,
}

pub fn run(arguments: Arguments, mut analysis: Analysis, terminal: &Terminal) -> Result<()> {
    let mut workspace = arguments.model.load(&mut analysis)?;
    analysis.mixed.lists_every_pair = arguments.output.all;
    arguments.model.prepare(&mut workspace, &analysis, terminal)?;
    let mut run = learn(&mut workspace, &analysis, terminal)?;
    arguments.sources.write(&run.outcome, terminal)?;
    if arguments.known {
        let network = &run.outcome.network;
        run.findings.known = known_edges(network, &Matched::new(&network.nodes)?);
        terminal.note(&findings_text(&run));
    }
    arguments.output.write(&workspace, run, terminal)
}
