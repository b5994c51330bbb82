//! `edgewise mixed`.

use edgewise::{Result, refuse};

use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _analysis: edgewise::analysis::Analysis, _terminal: &Terminal) -> Result<()> {
    refuse!("This version has no such command.")
}
