//! `edgewise replicate`.

use std::path::PathBuf;

use edgewise::Result;
use edgewise::analysis::Analysis;
use edgewise::analysis::inputs::Role;
use edgewise::analysis::roles::mark_samples;
use edgewise::export::findings_text;
use edgewise::study::replication::replicate;

use crate::layout::{apply_layout, require_answers};
use crate::load::{load, load_data};
use crate::model::{ModelArguments, learn};
use crate::output::OutputArguments;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The second cohort's table, or its folder of samples. Give it again for a further table, such as a clinical one
    #[arg(long = "in", value_name = "FILE", required = true)]
    cohort: Vec<PathBuf>,
    /// A table that gives the gene of each of the second cohort's probes
    #[arg(long, value_name = "FILE")]
    in_probe_map: Vec<PathBuf>,
    /// A layout option for a file of the second cohort, such as b.xlsx:sheet=Counts
    #[arg(long, value_name = "FILE:OPTION=VALUE")]
    in_layout: Vec<String>,
    #[command(flatten)]
    model: ModelArguments,
    #[command(flatten)]
    output: OutputArguments,
}

pub fn run(arguments: Arguments, mut analysis: Analysis, terminal: &Terminal) -> Result<()> {
    let mut workspace = arguments.model.load(&mut analysis)?;
    let (mut cohort, mut places) = (analysis.second_cohort(Vec::new()), Vec::new());
    for path in &arguments.cohort {
        places.push((path, cohort.inputs.len()));
        load_data(std::slice::from_ref(path), Role::Table, &mut workspace, &mut cohort)?;
    }
    for path in &arguments.in_probe_map {
        load(path, Role::ProbeMap, &mut workspace, &mut cohort)?;
    }
    mark_samples(&workspace.files, &mut cohort.inputs);
    arguments.in_layout.iter().try_for_each(|setting| apply_layout(setting, &places, &mut cohort.inputs))?;
    require_answers(&mut workspace, &cohort, Some("--in-layout"), &terminal.control)?;

    arguments.model.prepare(&mut workspace, &analysis, terminal)?;
    let mut run = learn(&mut workspace, &analysis, terminal)?;
    let replication = replicate(&mut workspace, &analysis, &run.outcome.network, &cohort, &terminal.control)?;
    terminal.notes(&replication.notes);
    run.findings.replication = Some(replication);
    terminal.note(&findings_text(&run));
    arguments.output.write(&workspace, run, terminal)
}
