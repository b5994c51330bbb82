//! Options that choose what is written of a result.

use edgewise::Result;
use edgewise::analysis::{Run, Workspace};
use edgewise::export::{ExportFormat, export};
use edgewise::project::{ArchiveWriter, Project};

use crate::destination::Destination;
use crate::terminal::Terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// Print every pair that has a score, chosen or not
    #[arg(long, conflicts_with = "format")]
    pub all: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: ExportFormat,
    #[command(flatten)]
    pub saving: SaveArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct SaveArguments {
    /// Also save a project, with its input files, for the page or `edgewise run`
    #[arg(long, value_name = "PROJECT")]
    pub save: Option<Destination>,
}

impl OutputArguments {
    pub fn write(&self, workspace: &Workspace, run: Run, terminal: &Terminal) -> Result<()> {
        let text = export(&run, if self.all { ExportFormat::Pairs } else { self.format });
        // Neither is given up because the other fails.
        let saved = self.saving.write(run, workspace);
        terminal.print(&text).and(saved)
    }
}

impl SaveArguments {
    pub fn write(&self, run: Run, workspace: &Workspace) -> Result<()> {
        let Some(path) = &self.save else { return Ok(()) };
        let project = Project::of_run(run);
        let mut archive = ArchiveWriter::new(&project)?;
        for file in &project.files {
            archive.add_file(file, [workspace.files.get(&file.name)?.bytes()])?;
        }
        path.write(archive.finish()?)
    }
}
