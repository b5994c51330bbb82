//! Results as files for other programs.

mod attributes;
mod citations;
pub mod findings;
mod graphs;
mod methods;
mod positions;
pub mod predictions;
pub mod priors;
mod tables;

pub use methods::{findings_text, methods_text};
pub use positions::Placed;
use serde::Deserialize;
pub use tables::{Tsv, data_table, edge_table};

use crate::analysis::Run;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    /// A row per edge
    #[default]
    Edges,
    /// A row per scored pair, chosen or not. The command line has `--all` for this.
    #[cfg_attr(not(target_family = "wasm"), value(skip))]
    Pairs,
    /// A row per node
    Nodes,
    /// A matrix of weights, with a row per source and a column per target
    Adjacency,
    /// GraphML, for Gephi, igraph and networkx
    Graphml,
    /// Cytoscape's simple interaction format
    Sif,
    /// Cytoscape JSON
    Cytoscape,
    /// DOT, for Graphviz
    Dot,
    /// DOT as dagitty reads it
    Dagitty,
    /// A methods paragraph, with citations
    Methods,
    /// The findings, which on the command line have commands of their own.
    #[cfg_attr(not(target_family = "wasm"), value(skip))]
    Modules,
    #[cfg_attr(not(target_family = "wasm"), value(skip))]
    Terms,
    #[cfg_attr(not(target_family = "wasm"), value(skip))]
    Traits,
    #[cfg_attr(not(target_family = "wasm"), value(skip))]
    Differences,
}

pub fn export(run: &Run, format: ExportFormat) -> String {
    export_placed(run, format, &[])
}

/// The formats that have positions draw the nodes of `placed` where it has them.
pub fn export_placed(run: &Run, format: ExportFormat, placed: &[Placed]) -> String {
    match format {
        ExportFormat::Edges => edge_table(&run.outcome, &run.findings, false),
        ExportFormat::Pairs => edge_table(&run.outcome, &run.findings, true),
        ExportFormat::Nodes => tables::node_table(run),
        ExportFormat::Adjacency => tables::adjacency_matrix(&run.outcome.network),
        ExportFormat::Graphml => graphs::graphml(run, placed),
        ExportFormat::Sif => graphs::sif(&run.outcome.network),
        ExportFormat::Cytoscape => graphs::cytoscape_json(run, placed),
        ExportFormat::Dot => graphs::dot(&run.outcome.network, false),
        ExportFormat::Dagitty => graphs::dot(&run.outcome.network, true),
        ExportFormat::Methods => methods_text(run, &[]),
        ExportFormat::Modules => findings::module_table(run),
        ExportFormat::Terms => findings::term_table(run),
        ExportFormat::Traits => findings::trait_table(run),
        ExportFormat::Differences => findings::difference_table(run.findings.differences.as_ref()),
    }
}
