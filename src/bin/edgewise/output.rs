//! Options that choose what is written of a result.

use edgewise::Result;
use edgewise::analysis::{Analysis, Outcome, Workspace};
use edgewise::export::edge_table;

use crate::terminal::Terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// Print every pair that has a score, chosen or not
    #[arg(long)]
    all: bool,
}

impl OutputArguments {
    /// Prints a result, with its notes and warnings.
    pub fn write(
        &self,
        _workspace: &mut Workspace,
        _analysis: &Analysis,
        outcome: &Outcome,
        terminal: &Terminal,
    ) -> Result<()> {
        outcome.notes.iter().for_each(|note| terminal.note(note));
        outcome.warnings.iter().for_each(|warning| terminal.note(&format!("warning: {warning}")));
        terminal.print(&edge_table(outcome, self.all))
    }
}
