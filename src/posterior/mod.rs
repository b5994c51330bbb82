//! A probability for every pair, from its evidence given the other variables, unshrunk.
//!
//! Gibbs samplers draw graphs. Between rounds, the prior odds are refitted to the current probabilities, and all pairs
//! are screened for new candidates. `docs/methods/posterior.md` has the equations.

mod candidates;
mod chain;
mod evidence;
mod graph;
mod node;
mod odds;
mod worth;

use std::collections::BTreeMap;

use candidates::{Candidates, survey};
use chain::{Chain, Visits};
use graph::Model;
pub use odds::Odds;
use worth::Worths;

use crate::Result;
use crate::control::{Control, Spread, stream};
use crate::data::prior::Source;
use crate::data::{Order, Pair, pair};
use crate::independence::Stratum;

/// Rounds that learn the prior odds, and the sweeps of each.
const N_ROUNDS: usize = 6;
const SWEEPS_PER_ROUND: usize = 2;
/// The probabilities come from this many branches of the chain, with this many sweeps each.
const N_BRANCHES: usize = 2;
const KEPT_SWEEPS: usize = 8;
/// Where there are fewer candidates than this, sweeps are cheap, and there are up to this many times more.
const MANY_CANDIDATES: usize = 8000;
const MOST_REPEATS: usize = 8;
/// A candidate less probable than this is dropped, until a screen proposes it again.
const LEAST_PROBABILITY: f64 = 0.01;
/// Data is dense if the pairs without an edge exceed chance this much, or if a variable has on average this many
/// edges and is linked to this share of the others.
const DENSE_INFLATION: f64 = 1.3;
const DENSE_DEGREE: f64 = 3.0;
const DENSE_SHARE: f64 = 0.36;

/// Whether each pair that is not free is required.
pub type Fixed = BTreeMap<Pair, bool>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Full,
    /// Half the rounds and few kept sweeps, for work that needs the edges of many tables and not their probabilities.
    Sketch,
}

pub struct Sampler<'a> {
    effort: Effort,
    stratum: &'a Stratum,
    fixed: &'a Fixed,
    chain: Chain,
    seed: u32,
    candidates: Candidates,
    odds: Odds,
    worths: Worths,
    /// Candidates that stay whatever their probability: each variable's closest correlates.
    closest: Vec<usize>,
    /// Means over the last round.
    visits: Vec<Visits>,
    inflation: f64,
}

pub struct Posterior {
    /// The pairs that the screen did not rule out, the most probable first.
    pub pairs: Vec<Scored>,
    /// Whether too many pairs depend on each other for a sparse graph, so that probabilities only rank them.
    pub is_dense: bool,
    /// The weakest partial correlation that is usually found.
    pub detectable: f64,
    /// The log-odds that each source adds to the edges it states.
    pub worths: Vec<f64>,
}

#[derive(Debug, Clone, Copy)]
pub struct Scored {
    pub pair: Pair,
    pub probability: f64,
    /// What the sources together add to its prior log-odds.
    pub shift: f64,
}

impl<'a> Sampler<'a> {
    pub fn new(stratum: &'a Stratum, fixed: &'a Fixed, effort: Effort, seed: u32) -> Sampler<'a> {
        let data = &stratum.data;
        let required: Vec<Pair> =
            fixed.iter().filter(|(_, is_required)| **is_required).map(|(&pair, _)| pair).collect();
        let widest = data.ranges.iter().map(|range| range.len()).max().unwrap_or(1);
        Sampler {
            chain: Chain::new(stratum, &required, stream(seed, "posterior", 0)),
            seed,
            candidates: Candidates::new(data.n_variables()),
            odds: Odds::new(data.n_variables(), data.freedom, widest * widest, stratum.held.len()),
            worths: Worths::default(),
            closest: Vec::new(),
            visits: Vec::new(),
            inflation: 1.0,
            effort,
            stratum,
            fixed,
        }
    }

    /// Goes on from the graphs that the last call left, with these sources.
    pub fn sample(&mut self, sources: &[Source], control: &Control) -> Result<Posterior> {
        let free = |source: &Source| source.renumbered(|a, b| (!self.fixed.contains_key(&(a, b))).then_some((a, b)));
        self.worths =
            Worths::new(&sources.iter().map(free).collect::<Vec<_>>(), &self.stratum.data, &mut self.candidates);
        let (n_rounds, n_branches, n_kept) = match self.effort {
            Effort::Full => (N_ROUNDS, N_BRANCHES, KEPT_SWEEPS),
            Effort::Sketch => (N_ROUNDS / 2, 1, KEPT_SWEEPS / 2),
        };
        let stage = control.stage("Sampling networks", n_rounds + 1);
        for _ in 0..n_rounds {
            self.renew_candidates(control)?;
            let model = Model { stratum: self.stratum, candidates: &self.candidates, odds: &self.odds };
            let n_sweeps = SWEEPS_PER_ROUND * self.repeats();
            self.chain.run(model, n_sweeps, Spread::AllThreads, control)?;
            self.visits = Visits::means(std::slice::from_ref(&self.chain), n_sweeps);
            let free = self.stratum.data.by_name.iter().filter(|node| !self.stratum.held.contains(node));
            let degrees: Vec<f64> = free.map(|&node| self.chain.nodes[node].n_free as f64).collect();
            self.odds.refit(&self.chain.tally, n_sweeps, &degrees);
            self.worths.refit(&self.visits, &mut self.candidates.shifts);
            stage.advance(1)?;
        }
        self.renew_candidates(control)?;
        let model = Model { stratum: self.stratum, candidates: &self.candidates, odds: &self.odds };
        let n_sweeps = n_kept * self.repeats();
        let run = |branch: usize| {
            let mut chain = self.chain.branch(stream(self.seed, "posterior", 1 + branch));
            chain.run(model, n_sweeps, Spread::inside_one_of(n_branches), control).map(|()| chain)
        };
        self.visits = Visits::means(&Spread::AllThreads.try_map(0..n_branches, run)?, n_sweeps);

        let Candidates { pairs, shifts, active, .. } = &self.candidates;
        let scored = active.iter().map(|&index| Scored {
            pair: pair(pairs[index].0, pairs[index].1),
            probability: self.visits[index].probability,
            shift: libm::log(shifts[index]),
        });
        let required = self.fixed.iter().filter(|(_, is_required)| **is_required);
        let mut pairs: Vec<Scored> =
            required.map(|(&pair, _)| Scored { pair, probability: 1.0, shift: 0.0 }).chain(scored).collect();
        pairs.order_by(|a, b| b.probability.total_cmp(&a.probability));
        stage.advance(1)?;
        let (n_edges, n) =
            (pairs.iter().map(|scored| scored.probability).sum::<f64>(), self.stratum.data.n_variables() as f64);
        let is_dense =
            self.inflation > DENSE_INFLATION || 2.0 * n_edges / n > DENSE_DEGREE.max(DENSE_SHARE * (n - 1.0));
        Ok(Posterior { pairs, is_dense, detectable: self.odds.detectable(), worths: self.worths.means() })
    }

    fn repeats(&self) -> usize {
        if self.effort == Effort::Sketch {
            return 1;
        }
        (MANY_CANDIDATES / self.candidates.active.len().max(1)).clamp(1, MOST_REPEATS)
    }

    fn renew_candidates(&mut self, control: &Control) -> Result<()> {
        let (candidates, nodes) = (&mut self.candidates, &self.chain.nodes);
        let found = survey(self.stratum, nodes, control)?;
        self.inflation = found.inflation;
        self.odds.temper(found.inflation);
        let free = found.proposals.into_iter().filter(|&(a, b)| !self.fixed.contains_key(&pair(a, b)));
        let mut active: Vec<usize> = free.map(|pair| candidates.index(pair)).collect();
        if self.closest.is_empty() {
            self.closest = active.clone();
        }
        let is_kept = |&index: &usize| {
            let (a, b) = candidates.pairs[index];
            self.visits[index].probability > LEAST_PROBABILITY || nodes[a].neighbours.contains(&b)
        };
        active.extend(candidates.active.iter().copied().filter(is_kept).chain(self.worths.covered()));
        active.extend(&self.closest);
        candidates.activate(active);
        Ok(())
    }
}
