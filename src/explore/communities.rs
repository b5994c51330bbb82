//! Communities by the Leiden method (Traag et al. 2019), which greedily raises the modularity
//! `sum over communities of (inner weight / m - (total degree / 2m)^2)`, with the weights of [`tie`], and keeps each
//! community connected. Where the method draws a merger at random, this takes the best.

use std::cmp::Reverse;

use crate::data::{Edge, Kind, Network, Node, NodeRole, Order};

/// A move must gain this share of the node's degree, so that rounding cannot make nodes cycle.
const LEAST_GAIN: f64 = 1e-9;
pub const FEWEST_IN_MODULE: usize = 5;
/// With this many genes, communities are of genes alone. A clinical hub would join unrelated ones.
const MANY_GENES: usize = 30;
/// Modularity cannot see groups that are small beside the root of all edges, so from this many on it is asked for finer ones.
const MANY_EDGES: f64 = 2500.0;
const FINEST: f64 = 2.0;

struct Graph {
    /// Each node's other neighbours and the weights to them.
    links: Vec<Vec<(usize, f64)>>,
    /// These count the weight inside a node too.
    degrees: Vec<f64>,
    total: f64,
    resolution: f64,
}

/// Each node's community, from 1 for the largest. A node that is in none has 0.
pub fn communities(network: &Network) -> Vec<u32> {
    communities_of(&network.nodes, &network.edges)
}

/// Each community's nodes, in order.
pub fn members(communities: &[u32]) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); communities.iter().max().map_or(0, |&last| last as usize)];
    communities
        .iter()
        .zip(0..)
        .filter(|(number, _)| **number > 0)
        .for_each(|(&number, node)| members[number as usize - 1].push(node));
    members
}

pub fn communities_of(nodes: &[Node], edges: &[Edge]) -> Vec<u32> {
    // Nodes are visited by name, so the order of columns changes nothing.
    let mut by_name: Vec<usize> = (0..nodes.len()).collect();
    by_name.order_by_key(|&node| &nodes[node].name);
    let mut group_of = vec![0; nodes.len()];
    by_name.iter().enumerate().for_each(|(rank, &node)| group_of[node] = rank);
    let is_gene = |node: usize| nodes[node].role == NodeRole::Gene;
    let has_few_genes = (0..nodes.len()).filter(|&node| is_gene(node)).count() < MANY_GENES;
    let counted = edges.iter().filter(|edge| has_few_genes || is_gene(edge.source) && is_gene(edge.target));
    let arcs = counted.flat_map(|edge| {
        [edge.ends(), (edge.target, edge.source)].map(|(a, b)| (group_of[a], group_of[b], tie(edge).max(1e-12)))
    });
    let mut graph = Graph::new(nodes.len(), arcs.collect());
    let has_edge: Vec<bool> = group_of.iter().map(|&rank| graph.degrees[rank] > 0.0).collect();
    let mut community_of: Vec<usize> = (0..nodes.len()).collect();
    loop {
        graph.move_nodes(&mut community_of);
        let mut parts = graph.refine(&community_of);
        let n_parts = renumber(&mut parts);
        if n_parts == parts.len() {
            break;
        }
        group_of.iter_mut().for_each(|group| *group = parts[*group]);
        let mut coarse = vec![0; n_parts];
        parts.iter().zip(&community_of).for_each(|(&part, &community)| coarse[part] = community);
        renumber(&mut coarse);
        (graph, community_of) = (graph.merged(&parts, n_parts), coarse);
    }
    by_size(
        group_of
            .into_iter()
            .zip(has_edge)
            .map(|(group, has_edge)| if has_edge { group as u32 + 1 } else { 0 })
            .collect(),
        nodes,
    )
}

/// Whether each node may be in a module: the genes or, in a table without them, any measurement.
pub fn module_material(nodes: &[Node]) -> Vec<bool> {
    let is_gene = |node: &Node| node.role == NodeRole::Gene;
    let has_genes = nodes.iter().filter(|node| is_gene(node)).count() >= FEWEST_IN_MODULE;
    nodes.iter().map(|node| node.kind == Kind::Continuous && (is_gene(node) || !has_genes)).collect()
}

/// Numbers the communities from 1 for the largest, without gaps. Zero stays.
pub(super) fn by_size(mut communities: Vec<u32>, nodes: &[Node]) -> Vec<u32> {
    let (mut groups, counts) = (members(&communities), module_material(nodes));
    // Modules come first, so that their numbers have no gaps either.
    groups.sort_by_cached_key(|nodes| Reverse((nodes.iter().filter(|&&node| counts[node]).count(), nodes.len())));
    groups
        .into_iter()
        .zip(1..)
        .for_each(|(nodes, number)| nodes.into_iter().for_each(|node| communities[node] = number));
    communities
}

/// Genes of one programme rise and fall together, however little of that is direct. So as in WGCNA, an edge counts by
/// the fourth power of its plain correlation, and much less if that is negative. Without one it counts by its weight.
fn tie(edge: &Edge) -> f64 {
    edge.correlation.map_or(edge.weight.abs(), |r| (r * r) * (r * r) * if r < 0.0 { 0.05 } else { 1.0 })
}

/// Numbers the groups from 0 in order of appearance, and counts them.
fn renumber(groups: &mut [usize]) -> usize {
    let (mut numbers, mut count) = (vec![None; groups.iter().max().map_or(0, |last| last + 1)], 0);
    for group in groups {
        *group = *numbers[*group].get_or_insert(count);
        count = count.max(*group + 1);
    }
    count
}

impl Graph {
    fn new(n_nodes: usize, mut arcs: Vec<(usize, usize, f64)>) -> Graph {
        arcs.order_by_key(|&(from, to, _)| (from, to));
        let (mut links, mut degrees) = (vec![Vec::new(); n_nodes], vec![0.0; n_nodes]);
        for same in arcs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let ((from, to, _), weight) = (same[0], same.iter().map(|arc| arc.2).sum::<f64>());
            degrees[from] += weight;
            links[from].extend((from != to).then_some((to, weight)));
        }
        Graph {
            total: degrees.iter().sum(),
            links,
            degrees,
            resolution: (arcs.len() as f64 / 2.0 / MANY_EDGES).sqrt().clamp(1.0, FINEST),
        }
    }

    fn merged(&self, parts: &[usize], n_parts: usize) -> Graph {
        let arcs = self
            .links
            .iter()
            .zip(parts)
            .flat_map(|(links, &from)| links.iter().map(move |&(to, weight)| (from, parts[to], weight)));
        Graph {
            degrees: self.degrees_of(parts, n_parts),
            total: self.total,
            resolution: self.resolution,
            ..Graph::new(n_parts, arcs.collect())
        }
    }

    fn degrees_of(&self, groups: &[usize], n_groups: usize) -> Vec<f64> {
        let mut degrees = vec![0.0; n_groups];
        groups.iter().zip(&self.degrees).for_each(|(&group, degree)| degrees[group] += degree);
        degrees
    }

    /// Puts a node into the group, of its own and those of the neighbours that are `allowed`, where it gains most.
    fn move_node(&self, node: usize, allowed: impl Fn(usize) -> bool, groups: &mut Groups) -> bool {
        let Groups { of_node, degrees, ties } = groups;
        let (home, own) = (of_node[node], self.degrees[node]);
        let others = || self.links[node].iter().filter(|&&(other, _)| allowed(other));
        degrees[home] -= own;
        others().for_each(|&(other, weight)| ties[of_node[other]] += weight);
        let gain = |group: usize| ties[group] - self.resolution * own * degrees[group] / self.total;
        let better = |best, group| if gain(group) > gain(best) + LEAST_GAIN * own { group } else { best };
        let best = others().map(|&(other, _)| of_node[other]).fold(home, better);
        others().for_each(|&(other, _)| ties[of_node[other]] = 0.0);
        degrees[best] += own;
        of_node[node] = best;
        best != home
    }

    fn groups(&self, of_node: Vec<usize>) -> Groups {
        Groups { degrees: self.degrees_of(&of_node, of_node.len()), ties: vec![0.0; of_node.len()], of_node }
    }

    /// Moves nodes between communities until no move raises the modularity.
    fn move_nodes(&self, community_of: &mut Vec<usize>) {
        let mut groups = self.groups(std::mem::take(community_of));
        while (0..self.links.len()).filter(|&node| self.move_node(node, |_| true, &mut groups)).count() > 0 {}
        *community_of = groups.of_node;
    }

    /// Splits each community into connected parts, which grow as lone nodes join a neighbour's.
    fn refine(&self, community_of: &[usize]) -> Vec<usize> {
        let (mut parts, mut is_joined) = (self.groups((0..self.links.len()).collect()), vec![false; self.links.len()]);
        for node in 0..self.links.len() {
            if !is_joined[node] && self.move_node(node, |other| community_of[other] == community_of[node], &mut parts) {
                is_joined[parts.of_node[node]] = true;
            }
        }
        parts.of_node
    }
}

struct Groups {
    of_node: Vec<usize>,
    degrees: Vec<f64>,
    /// Scratch space for one node's weight to each.
    ties: Vec<f64>,
}
