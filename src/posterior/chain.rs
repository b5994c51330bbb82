//! One Gibbs sampler over graphs.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::candidates::Candidates;
use super::graph::{Graph, Model, Worked, probabilities};
use super::node::Node;
use super::odds::Tally;
use crate::Result;
use crate::control::{Control, Rng, Spread};
use crate::data::Pair;
use crate::independence::Stratum;

/// One sweep in this many visits every candidate.
const FULL_EVERY: usize = 4;
/// With fewer candidates, a sweep is too short to share between threads.
const WORTH_SPLITTING: usize = 4000;
/// The share of the variables that are offered another partner in a sweep.
const SWAP_RATE: f64 = 0.5;
/// Two partners are rivals if they correlate this much.
const RIVALS: f32 = 0.5;

/// Sums over the sweeps since a chain was last asked.
#[derive(Clone, Copy, Default)]
pub struct Visits {
    pub probability: f64,
    /// Before the sources speak.
    pub prior_odds: f64,
}

impl Visits {
    pub fn means(chains: &[Chain], n_sweeps: usize) -> Vec<Visits> {
        let mean = |index: usize| {
            let mean = |value: fn(&Visits) -> f64| {
                chains.iter().map(|chain| value(&chain.visits[index])).sum::<f64>() / (n_sweeps * chains.len()) as f64
            };
            Visits { probability: mean(|visits| visits.probability), prior_odds: mean(|visits| visits.prior_odds) }
        };
        (0..chains[0].visits.len()).map(mean).collect()
    }
}

#[derive(Clone)]
pub struct Chain {
    pub nodes: Vec<Node>,
    worked: Vec<Worked>,
    visits: Vec<Visits>,
    pub tally: Tally,
    rng: Rng,
}

impl Chain {
    pub fn new(stratum: &Stratum, required: &[Pair], rng: Rng) -> Chain {
        let node = |variable| Node {
            neighbours: Vec::new(),
            n_free: 0,
            regression: stratum.neighbourhood(variable, &[]),
            version: 1,
        };
        let mut nodes: Vec<Node> = (0..stratum.data.n_variables()).map(node).collect();
        let mut graph = Graph::whole(&mut nodes);
        required.iter().for_each(|&pair| graph.set(stratum, pair, true));
        let (worked, visits, tally) = Default::default();
        Chain { nodes, worked, visits, tally, rng }
    }

    /// A copy that draws other numbers from here on.
    pub fn branch(&self, rng: Rng) -> Chain {
        Chain { rng, ..self.clone() }
    }

    /// Sweeps, with the sums starting from nothing.
    pub fn run(&mut self, model: Model, n_sweeps: usize, spread: Spread, control: &Control) -> Result<()> {
        let n_candidates = model.candidates.pairs.len();
        self.worked.resize(n_candidates, Worked::default());
        (self.visits, self.tally) = (vec![Visits::default(); n_candidates], Tally::new(model.stratum.held.len()));
        (0..n_sweeps).try_for_each(|sweep| control.check().map(|()| self.sweep(model, sweep % FULL_EVERY == 0, spread)))
    }

    /// Draws each candidate in turn, given the rest of the graph, and then offers each variable another partner.
    fn sweep(&mut self, model: Model, is_full: bool, spread: Spread) {
        let Chain { nodes, worked, visits, tally, rng } = self;
        let mut order = model.candidates.active.clone();
        order.shuffle(rng);
        let mut awake: Vec<_> =
            worked.iter_mut().map(|worked| (is_full || !worked.is_dormant).then_some(worked)).collect();
        let due = order.iter().filter_map(|&index| Some((index, awake[index].take()?)));
        match spread {
            Spread::AllThreads if order.len() >= WORTH_SPLITTING => visit_in_parts(nodes, model, due, rng),
            _ => Graph::whole(nodes).visit(model, due.collect(), rng),
        }
        for &index in &model.candidates.active {
            let (prior, posterior) = worked[index].odds;
            let [expected, found] = [prior, posterior].map(|odds| probabilities(odds, model.candidates.shifts[index]));
            let held = model.stratum.held_end(model.candidates.pairs[index]);
            tally.add(held, expected, found);
            tally.attraction += if held.is_none() { prior[0] / model.odds.direct } else { 0.0 };
            visits[index].probability += found[0] + found[1];
            visits[index].prior_odds += prior[0] + prior[1];
        }
        let graph = &mut Graph::whole(nodes);
        for &variable in &model.stratum.data.by_name {
            if rng.random::<f64>() < SWAP_RATE {
                swap(graph, model, variable, worked, rng);
            }
        }
    }
}

/// The variables fall at random into four groups, which can be paired off into two parts in three ways. Any two
/// variables share a part in one of those, and the parts are visited side by side, however many threads there are.
fn visit_in_parts<'a>(
    nodes: &mut [Node],
    model: Model,
    due: impl Iterator<Item = (usize, &'a mut Worked)>,
    rng: &mut Rng,
) {
    let mut groups = vec![0_u8; nodes.len()];
    model.stratum.data.by_name.iter().for_each(|&variable| groups[variable] = rng.random_range(0..4));
    let part = |variable: usize, way: usize| (groups[variable] & [1, 2, 3][way]).count_ones() as usize % 2;
    let mut lists: [[Vec<_>; 2]; 3] = Default::default();
    for (index, worked) in due {
        let (a, b) = model.candidates.pairs[index];
        let mut ways = (index..index + 3).map(|way| way % 3);
        let way = ways.find(|&way| part(a, way) == part(b, way)).expect("some way puts two groups together");
        lists[way][part(a, way)].push((index, worked));
    }
    for (way, lists) in lists.into_iter().enumerate() {
        let mut first = Graph::whole(nodes);
        let second = first.split_off(|variable| part(variable, way) == 1);
        let parts = [first, second].into_iter().zip(lists).map(|part| (part, Rng::from_rng(rng)));
        Spread::AllThreads.each(parts, |((mut graph, list), mut rng)| graph.visit(model, list, &mut rng));
    }
}

/// Takes one of a variable's edges away and draws it again among that partner's rivals. Drawing pairs one at a time
/// would seldom pass between two partners that explain the same thing.
fn swap(graph: &mut Graph, model: Model, variable: usize, worked: &mut [Worked], rng: &mut Rng) {
    let Candidates { pairs, shifts, of_variable, .. } = model.candidates;
    let partner = |index: usize| pairs[index].0 + pairs[index].1 - variable;
    let own = of_variable[variable].iter().copied();
    let edges: Vec<usize> = own.clone().filter(|&index| graph.has_edge(pairs[index])).collect();
    let Some(&taken) = edges.choose(rng) else { return };
    let left = partner(taken);
    let is_rival = |&index: &usize| {
        model.stratum.data.closest(left, partner(index)).abs() > RIVALS && !graph.has_edge(pairs[index])
    };
    let mut rivals: Vec<usize> = own.filter(is_rival).collect();
    if rivals.is_empty() {
        return;
    }
    graph.set(model.stratum, pairs[taken], false);
    rivals.push(taken);
    let mut total = 0.0;
    let mut running = |index: usize| {
        total += shifts[index] * graph.odds(model, index, &mut worked[index]).1.iter().sum::<f64>();
        total
    };
    let sums: Vec<f64> = rivals.iter().map(|&index| running(index)).collect();
    let draw = total * rng.random::<f64>();
    let chosen = rivals[sums.partition_point(|&sum| sum < draw).min(rivals.len() - 1)];
    graph.set(model.stratum, pairs[chosen], true);
    worked[chosen].is_dormant = false;
}
