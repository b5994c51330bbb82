//! Who regulates whom in a simulation.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::control::Rng;
use crate::data::Order;
use crate::data::prior::PriorFile;

const GENES_PER_MODULE: usize = 25;
/// Regulators are this share of a small network, and this multiple of the square root of a large one.
const REGULATOR_SHARE: f64 = 0.4;
const REGULATORS_PER_ROOT: f64 = 2.6;
/// The chances of having 0, 1, 2... regulators.
const IN_DEGREES: [f64; 6] = [0.08, 0.36, 0.3, 0.15, 0.07, 0.04];
/// How much likelier a regulator is for being in the target's module, and for closing a feed-forward loop.
const SAME_MODULE: f64 = 12.0;
const FEED_FORWARD: f64 = 4.0;
/// Regulation mostly runs down a hierarchy; an arc up it is this much less likely.
const FEEDBACK: f64 = 0.15;

/// Gene names, and each gene's regulators.
#[derive(Debug, Clone, PartialEq)]
pub struct Topology {
    pub genes: Vec<String>,
    pub parents: Vec<Vec<usize>>,
}

impl Topology {
    pub fn of_file(file: &PriorFile) -> Topology {
        let mut parents = vec![Vec::new(); file.names.len()];
        for arc in file.sources.iter().flat_map(|source| &source.statements).filter(|arc| arc.is_present()) {
            parents[arc.target].push(arc.source);
        }
        Topology { genes: file.names.clone(), parents }
    }

    /// A modular network with hubs.
    pub fn random(n_genes: usize, rng: &mut Rng) -> Topology {
        // Genes are built in order of rank and then shuffled, so that a name says nothing about the network.
        let mut position: Vec<usize> = (0..n_genes).collect();
        position.shuffle(rng);
        let n_modules = n_genes.div_ceil(GENES_PER_MODULE);
        let size = n_genes as f64;
        let n_regulators =
            ((size * REGULATOR_SHARE).min(size.sqrt() * REGULATORS_PER_ROOT) as usize).max(n_genes.min(7));
        let regulators: Vec<usize> = (0..n_regulators).collect();
        let reach: Vec<f64> = regulators.iter().map(|_| rng.random_range(0.02..1.0_f64).powf(-0.9)).collect();
        let mut by_rank: Vec<Vec<usize>> = Vec::new();
        for target in 0..n_genes {
            let degree = *[0, 1, 2, 3, 4, 5].choose_weighted(rng, |&degree| IN_DEGREES[degree]).expect("weights");
            let mut parents: Vec<usize> = Vec::new();
            for _ in 0..degree.clamp(usize::from(target >= n_regulators), n_genes / 4 + 1) {
                let weight = |&source: &usize| {
                    let closes_loop = parents.iter().any(|&p| by_rank.get(p).is_some_and(|of| of.contains(&source)));
                    let factors = [
                        (source == target || parents.contains(&source), 0.0),
                        (source % n_modules == target % n_modules, SAME_MODULE),
                        (closes_loop, FEED_FORWARD),
                        (source > target, FEEDBACK),
                    ];
                    factors.iter().filter(|factor| factor.0).fold(reach[source], |weight, factor| weight * factor.1)
                };
                parents.extend(regulators.choose_weighted(rng, weight).ok());
            }
            by_rank.push(parents);
        }
        let mut parents = vec![Vec::new(); n_genes];
        for (rank, of) in by_rank.iter().enumerate() {
            parents[position[rank]] = of.iter().map(|&parent| position[parent]).collect();
        }
        Topology { genes: (1..=n_genes).map(|number| format!("G{number}")).collect(), parents }
    }

    /// Grows a module from a random gene, mostly by the neighbour that has the most arcs into it.
    pub fn subnetwork(&self, n_genes: usize, rng: &mut Rng) -> Topology {
        let mut neighbours = self.parents.clone();
        for (target, parents) in self.parents.iter().enumerate() {
            parents.iter().for_each(|&parent| neighbours[parent].push(target));
        }
        let mut outside: Vec<usize> = (0..self.genes.len()).collect();
        outside.order_by_key(|&gene| &self.genes[gene]);
        outside.shuffle(rng);
        let (mut links, mut place) = (vec![0_usize; outside.len()], vec![None; outside.len()]);
        let mut chosen = Vec::new();
        while chosen.len() < n_genes && !outside.is_empty() {
            let most = if rng.random_bool(0.7) { usize::MAX } else { 1 };
            let best = (0..outside.len()).max_by_key(|&at| links[outside[at]].min(most)).expect("genes remain");
            let gene = outside.remove(best);
            place[gene] = Some(chosen.len());
            chosen.push(gene);
            neighbours[gene].iter().for_each(|&neighbour| links[neighbour] += 1);
        }
        let parents_of = |&gene: &usize| {
            let mut parents: Vec<usize> =
                self.parents[gene].iter().filter(|&&parent| parent != gene).filter_map(|&p| place[p]).collect();
            parents.sort_unstable();
            parents.dedup();
            parents
        };
        Topology {
            genes: chosen.iter().map(|&gene| self.genes[gene].clone()).collect(),
            parents: chosen.iter().map(parents_of).collect(),
        }
    }
}
