//! A result against the analysis's reference network.

use super::inputs::Role;
use super::priors::{MatchedFile, some_of};
use super::{Analysis, Workspace};
use crate::data::{Edge, Network, Order};
use crate::outcome::{Accuracy, ArcScores, Ranking, Verdict};
use crate::prepare::genes::NameIndex;
use crate::{Result, refuse};

/// The sorted arcs of all the reference networks, if there are any. An edge without direction is there in both orders.
fn reference(workspace: &mut Workspace, analysis: &Analysis, network: &Network) -> Result<Option<Vec<(usize, usize)>>> {
    let variables = &NameIndex::of_nodes(&network.nodes);
    let files = MatchedFile::all(workspace, analysis, Role::Reference, variables)?;
    let Some(first) = files.first() else { return Ok(None) };
    if files.iter().flat_map(|file| &file.matches).all(Option::is_none) {
        refuse!("{} shares no name with the data. {}", first.name, first.mismatch(variables));
    }
    let statements = files.iter().flat_map(|file| file.sources(None)).flat_map(|source| source.statements);
    let mut arcs: Vec<_> = statements.filter(|stated| stated.probability > 0.0).map(|stated| stated.ends()).collect();
    arcs.order();
    arcs.dedup();
    if arcs.is_empty() {
        let names = some_of(&files.iter().map(|file| &file.name).collect::<Vec<_>>());
        refuse!("{names} has no edge between two of the variables. {}", first.mismatch(variables));
    }
    Ok(Some(arcs))
}

pub fn verdict(workspace: &mut Workspace, analysis: &Analysis, network: &Network) -> Result<Option<Verdict>> {
    Ok(reference(workspace, analysis, network)?.map(|arcs| Verdict::new(network, &arcs)))
}

/// Of a lagged network, whose other arcs are ranked too.
pub fn score_arcs(
    workspace: &mut Workspace,
    analysis: &Analysis,
    network: &Network,
    unchosen: &[Edge],
) -> Result<Option<ArcScores>> {
    let Some(truth) = reference(workspace, analysis, network)? else { return Ok(None) };
    let scored = network.edges.iter().chain(unchosen);
    let scored = scored.map(|edge| (network.confidence_of(edge), truth.binary_search(&edge.ends()).is_ok())).collect();
    let n_pairs = network.nodes.len() as u64 * (network.nodes.len() as u64 - 1);
    let accuracy = Accuracy::new(network.edges.iter().map(Edge::ends), truth.iter().copied(), true);
    let false_positive_rate = accuracy.n_false as f64 / (n_pairs - truth.len() as u64).max(1) as f64;
    Ok(Some(ArcScores { accuracy, false_positive_rate, ranking: Ranking::new(scored, truth.len(), n_pairs) }))
}
