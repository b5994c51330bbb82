//! How well modules and hubs come back when the network is learned from half of the samples.

use rustc_hash::FxHashMap;

use super::genes_of;
use crate::Result;
use crate::analysis::halves::on_halves;
use crate::analysis::posterior::likely_edges;
use crate::control::Control;
use crate::data::{Edge, Network, Order, Pair, Table};
use crate::explore::{communities_of, joined, members};
use crate::independence::{Strata, adjusted, rounded};
use crate::outcome::ModuleStability;
use crate::posterior::Effort;

pub const USUAL_SUBSAMPLES: usize = 10;
/// As the page lists them.
const N_HUBS: usize = 10;

/// Nothing if there are too few samples to halve.
pub fn module_stability(
    table: &Table,
    network: &Network,
    communities: &[u32],
    n_subsamples: usize,
    seed: u32,
    control: &Control,
) -> Result<Option<ModuleStability>> {
    network.require_variables_of(table)?;
    let n_hubs = N_HUBS.min(network.nodes.len().div_ceil(4));
    let relearn = |half: &Table, strata: &Strata, control: &Control| {
        let pairs = likely_edges(strata, Effort::Sketch, seed, control)?;
        let correlation = |(a, b): Pair| Some(strata.all[strata.of((a, b))].data.closest(a, b).into());
        let edges: Vec<Edge> =
            pairs.iter().map(|&pair| Edge { correlation: correlation(pair), ..Edge::between(half, pair) }).collect();
        Ok((
            joined(communities_of(&network.nodes, &edges), &edges, &adjusted(half)),
            hubs(&edges, network.nodes.len(), 2 * n_hubs),
        ))
    };
    let subsamples = on_halves(table, n_subsamples.div_ceil(2), seed, control, relearn)?;
    let subsamples = subsamples.as_flattened();
    let mean = |values: &mut dyn Iterator<Item = f64>| rounded(values.sum::<f64>() / subsamples.len() as f64);
    let sizes: Vec<Vec<usize>> =
        subsamples.iter().map(|(found, _)| members(found).iter().map(Vec::len).collect()).collect();
    let of_module = |genes: &Vec<usize>| {
        mean(&mut subsamples.iter().zip(&sizes).map(|((found, _), sizes)| best_jaccard(genes, found, sizes)))
    };
    let of_hub = |hub: usize| (hub, mean(&mut subsamples.iter().map(|(_, hubs)| f64::from(hubs.contains(&hub)))));
    Ok((!subsamples.is_empty()).then(|| ModuleStability {
        n_subsamples: subsamples.len(),
        modules: genes_of(network, communities).iter().map(of_module).collect(),
        hubs: hubs(&network.edges, network.nodes.len(), n_hubs).into_iter().map(of_hub).collect(),
    }))
}

/// The nodes with most edges, if they have several.
fn hubs(edges: &[Edge], n_nodes: usize, count: usize) -> Vec<usize> {
    let mut degrees = vec![0; n_nodes];
    edges.iter().flat_map(|edge| [edge.source, edge.target]).for_each(|end| degrees[end] += 1);
    let mut nodes: Vec<usize> = (0..n_nodes).filter(|&node| degrees[node] > 1).collect();
    nodes.order_by_key(|&node| std::cmp::Reverse(degrees[node]));
    nodes.truncate(count);
    nodes
}

fn best_jaccard(genes: &[usize], communities: &[u32], sizes: &[usize]) -> f64 {
    let mut shared: FxHashMap<u32, usize> = FxHashMap::default();
    genes
        .iter()
        .map(|&gene| communities[gene])
        .filter(|&found| found > 0)
        .for_each(|found| *shared.entry(found).or_default() += 1);
    let jaccard =
        |(found, count): (u32, usize)| count as f64 / (genes.len() + sizes[found as usize - 1] - count) as f64;
    shared.into_iter().map(jaccard).fold(0.0, f64::max)
}
