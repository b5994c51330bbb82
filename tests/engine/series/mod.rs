//! Time series: reading, the discrete methods, model averaging and the simulator.

mod average;
mod command_line;
mod discrete;
mod reading;

use edgewise::Result;
use edgewise::analysis::inputs::{Input, Role};
use edgewise::analysis::timeseries::{ArcScores, TimeseriesSettings};
use edgewise::analysis::{Analysis, Outcome, Workspace};
use edgewise::control::Control;
use edgewise::simulate::timeseries::{SeriesSimulation, SimulatedSeries};

fn simulate(n_genes: usize, n_series: usize, seed: u32) -> SimulatedSeries {
    SeriesSimulation { n_genes, n_series, ..SeriesSimulation::default() }.run(None, seed, &Control::silent()).unwrap()
}

fn set_up(series: &str, others: &[(Role, &str)], timeseries: TimeseriesSettings) -> (Workspace, Analysis) {
    let (mut workspace, mut analysis) = (Workspace::default(), Analysis { timeseries, ..Analysis::default() });
    for (number, (role, text)) in [(Role::Series, series)].iter().chain(others).enumerate() {
        let name = format!("file{number}.tsv");
        workspace.files.add(&name, text.as_bytes().to_vec());
        analysis.inputs.push(Input::new(&name, *role));
    }
    (workspace, analysis)
}

fn learn(series: &str, others: &[(Role, &str)], settings: TimeseriesSettings) -> Result<Outcome> {
    let (mut workspace, analysis) = set_up(series, others, settings);
    workspace.learn(&analysis, &Control::silent())
}

fn scores(outcome: &Outcome) -> &ArcScores {
    outcome.timeseries.as_ref().unwrap().scores.as_ref().unwrap()
}

fn aupr(outcome: &Outcome) -> f64 {
    scores(outcome).ranking.as_ref().unwrap().aupr
}

/// The chosen arcs, as "A+B" for activation and "A-B" for repression.
fn arcs(outcome: &Outcome) -> Vec<String> {
    let name = |node: usize| &outcome.network.nodes[node].name;
    let edges = outcome.network.edges.iter();
    let mut arcs: Vec<_> =
        edges.map(|e| format!("{}{}{}", name(e.source), if e.sign < 0 { '-' } else { '+' }, name(e.target))).collect();
    arcs.sort();
    arcs
}
