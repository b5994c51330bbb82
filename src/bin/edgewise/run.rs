//! `edgewise run`.

use std::path::{Path, PathBuf};

use edgewise::analysis::{Fingerprint, Run, Workspace};
use edgewise::data::{Edge, Network};
use edgewise::outcome::Findings;
use edgewise::project::{Archive, Project};
use edgewise::{Error, Result, refuse};

use crate::destination::spare;
use crate::model::learn;
use crate::output::OutputArguments;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project saved by the page or with --save. It is run with its own seed
    project: PathBuf,
    /// The run to repeat [default: the one on show, or the settings if there is none]
    #[arg(long, value_name = "N")]
    run: Option<u32>,
    /// Where to find input files that the project does not hold [default: beside it]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArguments,
}

pub fn run(arguments: Arguments, terminal: &Terminal) -> Result<()> {
    let name = arguments.project.display().to_string();
    let bytes =
        std::fs::read(&arguments.project).map_err(|error| Error::Input(format!("Cannot read {name}: {error}.")))?;
    let mut archive = Archive::open(&name, &bytes)?;
    let project = archive.project()?;
    let saved = match arguments.run {
        None => project.shown_run(),
        Some(id) => match project.runs.iter().find(|run| run.id == id) {
            None => refuse!("{name} has no run {id}."),
            found => found,
        },
    };
    let overwrites = arguments.output.saving.save.as_ref().is_some_and(|save| save.is(&arguments.project));
    if overwrites && saved.is_some_and(|run| Project::of_run(run.clone()) != project) {
        refuse!("--save writes one run, so {name} would lose its other runs and its layouts. Give another name.");
    }
    let (analysis, files) = saved.map_or((&project.analysis, &project.files), |run| (&run.analysis, &run.files));

    let folder = arguments.data.as_deref().or(arguments.project.parent()).unwrap_or(Path::new("."));
    let mut workspace = Workspace::default();
    for file in files {
        // Only the last part of the name is used, so a project cannot point outside the folder.
        let path = folder.join(Path::new(&file.name).file_name().unwrap_or_default());
        spare(&path)?;
        let bytes = archive.file(file)?.map_or_else(|| read_beside(&path, file), Ok)?;
        workspace.files.add(&file.name, bytes);
    }
    if !analysis.has_series() {
        terminal.notes(&analysis.account(&*workspace.plan(analysis, &terminal.control)?));
    }
    let mut run = learn(&mut workspace, analysis, terminal)?;
    if let Some(saved) = saved {
        terminal.note(&match pairs(&saved.outcome.network) == pairs(&run.outcome.network) {
            true => format!("The edges are the same as those saved in run {}.", saved.id),
            false => format!("warning: The edges differ from those that Edgewise {} saved.", saved.version),
        });
    }
    if let Some(saved) = saved.filter(|saved| saved.findings != Findings::default()) {
        // Findings go by the places of edges and modules, and a second cohort is not kept to make them again.
        let ends = |run: &Run| run.outcome.network.edges.iter().map(Edge::ends).collect::<Vec<_>>();
        if ends(saved) == ends(&run) && saved.communities == run.communities {
            run.findings = saved.findings.clone();
        } else if overwrites {
            refuse!("{name} would lose its findings, which belong to the edges that it saved. Give another name.");
        }
    }
    arguments.output.write(&workspace, run, terminal)
}

fn read_beside(path: &Path, file: &Fingerprint) -> Result<Vec<u8>> {
    let Ok(bytes) = std::fs::read(path) else {
        refuse!(
            "The project was saved without {}. Put that file beside it, or give its folder with --data.",
            file.name
        );
    };
    if Fingerprint::of(&file.name, &bytes) != *file {
        refuse!("{} differs from the file of that name that the project was made from.", path.display());
    }
    Ok(bytes)
}

fn pairs(network: &Network) -> std::collections::BTreeSet<[&str; 2]> {
    network.edges.iter().map(|edge| [edge.source, edge.target].map(|end| &*network.nodes[end].name)).collect()
}
