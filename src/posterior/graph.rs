//! A chain's graph, or the part of it that one thread changes: each pair's odds, given the rest.

use rand::RngExt;

use super::candidates::Candidates;
use super::evidence::{Pooling, Side};
use super::node::Node;
use super::odds::{Odds, Ways, exp};
use crate::control::Rng;
use crate::data::Pair;
use crate::independence::{Scratch, Stratum};

/// A shared neighbour was itself chosen for fitting well, so evidence that rests on it counts for less.
const CONVERGING_WEIGHT: f64 = 0.8;
/// Below this probability, a candidate is visited only in full sweeps.
const DORMANT: f64 = 0.02;

/// What a chain last worked out for a candidate. It holds until one of the ends changes.
#[derive(Clone, Default)]
pub struct Worked {
    versions: [u32; 2],
    sides: [Side; 2],
    chi: f64,
    /// Each shared neighbour, and what the statistic loses if the ends are not given it.
    shared: Vec<(usize, f64)>,
    /// The prior and posterior odds at its last visit.
    pub odds: (Ways, Ways),
    /// It was so improbable then that it waits for the next full sweep.
    pub is_dormant: bool,
}

/// What every chain shares during a round.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub stratum: &'a Stratum,
    pub candidates: &'a Candidates,
    pub odds: &'a Odds,
}

pub struct Graph<'a> {
    /// Nothing for a variable of the other part.
    nodes: Vec<Option<&'a mut Node>>,
    /// The other part's are as they were at the split.
    degrees: Vec<usize>,
    scratch: [Scratch; 2],
}

/// The probability of each way to an edge, once the sources have spoken.
#[inline]
pub fn probabilities(odds: Ways, shift: f64) -> Ways {
    odds.map(|way| way * shift / (1.0 + (odds[0] + odds[1]) * shift))
}

impl<'a> Graph<'a> {
    pub fn whole(nodes: &'a mut [Node]) -> Graph<'a> {
        let degrees = nodes.iter().map(|node| node.neighbours.len()).collect();
        Graph { nodes: nodes.iter_mut().map(Some).collect(), degrees, scratch: Default::default() }
    }

    /// Moves some variables to a part of their own.
    pub fn split_off(&mut self, moves: impl Fn(usize) -> bool) -> Graph<'a> {
        let nodes = self.nodes.iter_mut().enumerate().map(|(variable, node)| node.take_if(|_| moves(variable)));
        Graph { nodes: nodes.collect(), degrees: self.degrees.clone(), scratch: Default::default() }
    }

    /// Draws each candidate in turn, given the rest of the graph.
    pub fn visit(&mut self, model: Model, candidates: Vec<(usize, &mut Worked)>, rng: &mut Rng) {
        for (index, worked) in candidates {
            worked.odds = self.odds(model, index, worked);
            let [direct, converging] = probabilities(worked.odds.1, model.candidates.shifts[index]);
            let is_edge = rng.random::<f64>() < direct + converging;
            self.set(model.stratum, model.candidates.pairs[index], is_edge);
            worked.is_dormant = !is_edge && direct + converging < DORMANT;
        }
    }

    fn node(&self, variable: usize) -> &Node {
        self.nodes[variable].as_deref().expect("a part reads only its own variables")
    }

    pub fn has_edge(&self, (a, b): Pair) -> bool {
        self.node(a).neighbours.binary_search(&b).is_ok()
    }

    pub fn set(&mut self, stratum: &Stratum, (a, b): Pair, is_edge: bool) {
        for (variable, other) in [(a, b), (b, a)] {
            let node = self.nodes[variable].as_mut().expect("a part sets only its own pairs");
            match (node.neighbours.binary_search(&other), is_edge) {
                (Ok(at), false) => _ = node.neighbours.remove(at),
                (Err(at), true) => node.neighbours.insert(at, other),
                _ => return,
            }
            node.version += 1;
            self.degrees[variable] = node.neighbours.len();
            if !stratum.held.contains(&other) {
                node.n_free = if is_edge { node.n_free + 1 } else { node.n_free - 1 };
            }
            if is_edge && stratum.has_room(&node.regression, other) {
                node.regression.add(&stratum.data, other, &mut self.scratch[0]);
            } else if !is_edge && !stratum.held.contains(&other) {
                node.regression.remove(&stratum.data, other);
            }
        }
    }

    fn work_out(&mut self, stratum: &Stratum, worked: &mut Worked, (a, b): Pair) {
        let Graph { nodes, scratch, .. } = self;
        let node = |variable: usize| nodes[variable].as_deref().expect("a part tests only its own pairs");
        let (ends, data) = ([(node(a), b), (node(b), a)], &stratum.data);
        let versions = ends.map(|(node, _)| node.version);
        if worked.versions == versions {
            return;
        }
        worked.shared.clear();
        let shared = ends[0].0.neighbours.iter().filter(|shared| ends[1].0.neighbours.binary_search(shared).is_ok());
        worked.shared.extend(shared.map(|&shared| (shared, 0.0)));
        for (end, (node, other)) in ends.into_iter().enumerate() {
            if worked.versions[end] != versions[end] || !worked.shared.is_empty() {
                let association = node.regression.association(data, other, &mut scratch[end]);
                worked.sides[end] = Side::new(stratum.cautious((a, b), association));
            }
        }
        let pooling = Pooling::new(worked.sides, data.width(a) * data.width(b) == 1);
        (worked.versions, worked.chi) = (versions, pooling.chi(worked.sides.map(|side| side.z)));
        for (shared, loss) in &mut worked.shared {
            let without = |end: usize| {
                let (node, other) = ends[end];
                let association = node.regression.association_without(data, other, Some(*shared), &mut scratch[end]);
                Side::new(stratum.cautious((a, b), association)).z
            };
            *loss = worked.chi - pooling.chi([0, 1].map(without));
        }
    }

    /// A candidate's prior and posterior odds, given the rest of the graph and before the sources speak.
    pub fn odds(&mut self, model: Model, index: usize, worked: &mut Worked) -> (Ways, Ways) {
        let (pair @ (a, b), Model { stratum, odds: constants, .. }) = (model.candidates.pairs[index], model);
        self.work_out(stratum, worked, pair);
        let own = usize::from(self.has_edge(pair));
        let degree = |variable: usize| self.degrees[variable];
        let attraction = |variable: usize| constants.attraction(self.node(variable).n_free - own);
        let direct = match stratum.held_end(pair) {
            Some(held) => constants.of_held[held],
            None => constants.direct * attraction(a) * attraction(b),
        };
        let df = stratum.data.width(a) * stratum.data.width(b);
        let (mut prior, mut posterior) = ([direct, 0.0], [direct * constants.bayes_factor(worked.chi, df), 0.0]);
        // Two causes of one effect are independent until it is given. A variable has few causes, however many neighbours.
        let is_no_driver = |(shared, _): &&(usize, f64)| !stratum.is_driver(*shared, degree(*shared));
        for &(shared, loss) in worked.shared.iter().filter(is_no_driver) {
            let odds = constants.converging / (degree(shared) - 1) as f64;
            prior[1] += odds;
            posterior[1] += odds * exp(CONVERGING_WEIGHT * loss / 2.0 / constants.temperature);
        }
        (prior, posterior)
    }
}
