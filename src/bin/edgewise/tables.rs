//! Loading files, and the options that prepare a table.

use std::path::{Path, PathBuf};

use edgewise::analysis::inputs::{Input, Role};
use edgewise::analysis::{Analysis, Workspace};
use edgewise::{Error, Result};

use crate::terminal::Terminal;

/// Puts a file into the workspace and the analysis, and gives its input for further settings.
pub fn load<'a>(
    path: &Path,
    role: Role,
    workspace: &mut Workspace,
    analysis: &'a mut Analysis,
) -> Result<&'a mut Input> {
    let bytes =
        std::fs::read(path).map_err(|error| Error::Input(format!("Cannot read {}: {error}.", path.display())))?;
    let base = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    let mut name = base.to_string();
    for copy in 2.. {
        if !workspace.files.contains(&name) {
            break;
        }
        name = format!("({copy}) {base}");
    }
    workspace.files.add(&name, bytes);
    analysis.inputs.push(Input::new(&name, role));
    Ok(analysis.inputs.last_mut().expect("an input was just added"))
}

#[derive(clap::Args)]
pub struct TableArguments {
    /// A table of samples and variables
    data: PathBuf,
    /// A further table, joined on sample names
    #[arg(long, value_name = "FILE")]
    join: Vec<PathBuf>,
}

impl TableArguments {
    /// Loads the tables and sets the analysis's preparation.
    pub fn apply(&self, workspace: &mut Workspace, analysis: &mut Analysis) -> Result<()> {
        for path in std::iter::once(&self.data).chain(&self.join) {
            load(path, Role::Table, workspace, analysis)?;
        }
        Ok(())
    }

    /// Prepares the table, and prints the account of it. Call it once the analysis has all its inputs.
    pub fn prepare(&self, workspace: &mut Workspace, analysis: &Analysis, terminal: &Terminal) -> Result<()> {
        workspace.account(analysis, &terminal.control)?.iter().for_each(|sentence| terminal.note(sentence));
        Ok(())
    }
}
