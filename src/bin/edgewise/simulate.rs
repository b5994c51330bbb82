//! `edgewise simulate`.

use edgewise::Result;

use crate::terminal::Terminal;
use crate::timeseries;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print time series from a kinetic model of gene regulation
    Timeseries(timeseries::SimulateArguments),
}

pub fn run(command: Command, seed: u32, terminal: &Terminal) -> Result<()> {
    match command {
        Command::Timeseries(arguments) => timeseries::simulate(arguments, seed, terminal),
    }
}
