//! Best-order score search (Andrews et al. 2023).
//!
//! An order of the variables gives a graph, in which each has its best parents among those before it. Variables are
//! moved one at a time. There are two departures. A variable has few candidates for parents, which screens add to
//! between rounds, so a move needs only their places. And the place is drawn by its score, at a temperature that falls
//! to zero, which leaves fewer searches stuck.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::exact;
use super::knowledge::Knowledge;
use super::parents::{Buffers, ParentTree, Standing};
pub use super::score::Score;
use super::stand_ins::{relatives, yield_to_hubs};
use crate::Result;
use crate::control::{Control, Rng, Spread, stream};
use crate::data::{Order as _, Pair};
use crate::independence::{Neighbourhood, Screen, Stratum};
use crate::numeric::at_least;
use crate::numeric::best::Best;

/// With fewer variables than this, the search starts afresh until it has moved as many.
const FEW_VARIABLES: usize = 90;
/// Each round's first temperature, as a share of an arc's penalty, and its sweeps. The last three of them are cold.
const ROUNDS: [(f64, usize); 4] = [(1.0, 6), (1.0, 10), (1.0, 24), (0.2, 8)];
/// A screen proposes this many partners at most, whose statistics reach this share of their penalty.
const PROPOSALS: usize = 4;
const PROMISING: f64 = 0.6;

/// A fall in the score, in penalties of an arc, past which a variable is moved no further.
const HOPELESS: f64 = 4.0;

struct Order<'a> {
    score: Score<'a>,
    /// A variable comes before those with greater places.
    places: Vec<f64>,
    /// For each variable, those that may be its parent or child.
    candidates: Vec<Vec<usize>>,
    trees: Vec<ParentTree>,
    /// Each variable's, in the order as it is during a sweep.
    standings: Vec<Standing>,
    rng: Rng,
    buffers: Buffers,
}

/// A place between two of a moved variable's candidates.
#[derive(Clone, Copy, Default)]
struct Gap {
    /// Of the graph, up to a constant.
    score: f64,
    /// The moved variable's standing there, and that of the last candidate that it crossed on its way.
    own: Standing,
    crossed: Standing,
}

/// The arcs of the best graph that it finds.
pub fn search(stratum: &Stratum, knowledge: &Knowledge, seed: u32, control: &Control) -> Result<Vec<Pair>> {
    let n = stratum.data.n_variables();
    let score = Score::new(stratum, knowledge);
    if n <= exact::MOST_VARIABLES {
        return Ok(exact::search(&score));
    }
    let trees = (0..n).map(|variable| ParentTree::new(&score, variable)).collect();
    let (rng, (standings, buffers)) = (stream(seed, "orders", 0), Default::default());
    let mut order =
        Order { score, places: vec![0.0; n], candidates: vec![Vec::new(); n], trees, standings, rng, buffers };
    knowledge.required.iter().for_each(|&pair| order.propose(pair));
    let n_starts = (FEW_VARIABLES / n).max(1);
    let stage =
        control.stage("Searching for the best order", n_starts * ROUNDS.iter().map(|round| round.1).sum::<usize>());
    let mut orders = Vec::new();
    for _ in 0..n_starts {
        order.start();
        for (round, (heat, n_sweeps)) in ROUNDS.into_iter().enumerate() {
            order.screen(round == 0, control)?;

            for sweep in 1..=n_sweeps {
                order.sweep(order.score.penalty * heat * (1.0 - sweep as f64 / (n_sweeps - 2) as f64));
                stage.advance(1)?;
            }
        }
        orders.push(order.places.clone());
    }
    // The penalties have changed on the way, so the orders are compared under the last.
    let graph = |places: Vec<f64>| {
        order.places.clone_from(&places);
        (order.graph(), places)
    };
    let ((_, mut parents), places) =
        orders.into_iter().map(graph).max_by(|a, b| a.0.0.total_cmp(&b.0.0)).expect("there was a start");
    yield_to_hubs(&order.score, &places, &mut parents);
    Ok(parents
        .into_iter()
        .enumerate()
        .flat_map(|(child, parents)| parents.into_iter().map(move |parent| (parent, child)))
        .collect())
}

impl Order<'_> {
    /// At random, within the tiers and along the required arcs. No move undoes one of those, but a move may not reach it.
    fn start(&mut self) {
        for (variable, place) in self.places.iter_mut().enumerate() {
            *place = self.score.knowledge.tier(variable).unwrap_or(0) as f64 + self.rng.random::<f64>();
        }
        // The arcs form no circle, so each swap leaves fewer pairs out of an order that suits them all.
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for &(from, to) in &self.score.knowledge.required {
                if self.places[from] > self.places[to] {
                    self.places.swap(from, to);
                    is_settled = false;
                }
            }
        }
    }

    fn propose(&mut self, (a, b): Pair) {
        let data = &self.score.stratum.data;
        if !self.candidates[a].contains(&b) && data.width(a) * data.width(b) > 0 {
            for (child, parent) in [(a, b), (b, a)] {
                self.candidates[child].push(parent);
                self.trees[child].offer(&self.score, parent);
            }
        }
    }

    /// The score, and each variable's parents.
    fn graph(&mut self) -> (f64, Vec<Vec<usize>>) {
        let Order { score, places, trees, buffers, .. } = self;
        let mut total = 0.0;
        let parents = trees.iter_mut().zip(&*places).map(|(tree, &own)| {
            let (gain, parents) = tree.best(score, &|other| places[other] < own, buffers);
            total += gain;
            parents
        });
        let parents = parents.collect();
        (total, parents)
    }

    /// Proposes the earlier variables that would add most to each one's parents, and any that would add most to its
    /// parents and children. Those are the arcs that the order lacks, and that another order would need.
    fn screen(&mut self, is_first: bool, control: &Control) -> Result<()> {
        let parents = if is_first { vec![Vec::new(); self.places.len()] } else { self.graph().1 };
        let relatives = relatives(&parents);
        if !is_first {
            self.score.favour_hubs(&relatives.iter().map(Vec::len).collect::<Vec<_>>());
            self.trees.iter_mut().for_each(|tree| tree.reprice(&self.score));
        }
        let (Order { score, places, candidates, .. }, data) = (&*self, &self.score.stratum.data);
        let mut queries: Vec<(usize, bool)> = (0..places.len())
            .filter(|&variable| data.width(variable) > 0)
            .flat_map(|variable| [(variable, false), (variable, true)])
            .collect();
        queries
            .retain(|&(variable, is_of_parents)| !is_of_parents || relatives[variable].len() > parents[variable].len());
        let of_group = |group: &[(usize, bool)]| {
            control.check()?;
            let regress = |&(variable, is_of_parents): &(usize, bool)| {
                let given = if is_of_parents { &parents[variable] } else { &relatives[variable] };
                score.stratum.neighbourhood(variable, given)
            };
            let (regressions, mut found): (Vec<Neighbourhood>, _) = (group.iter().map(regress).collect(), Vec::new());
            Screen::default().each(data, &regressions.iter().collect::<Vec<_>>(), |index, shares| {
                let (variable, is_of_parents) = group[index];
                let least = PROMISING * score.penalty / data.freedom as f64;
                let mut best = Best::new(PROPOSALS * (1 + usize::from(is_first)), least as f32);
                for (other, &share) in shares.iter().enumerate() {
                    if share > best.least
                        && other != variable
                        && !(is_of_parents && places[other] > places[variable])
                        && !candidates[variable].contains(&other)
                    {
                        let df = data.width(variable) * data.width(other);
                        best.offer(share * (score.penalty / score.plain_penalty(df)) as f32, other);
                    }
                }
                found.extend(best.items().map(|other| (variable, other)));
            });
            Ok(found)
        };
        let spread = Spread::AllThreads.if_worthwhile(queries.len().saturating_mul(10 * places.len()));
        spread
            .try_map(queries.chunks(Screen::GROUP), of_group)?
            .concat()
            .into_iter()
            .for_each(|pair| self.propose(pair));
        Ok(())
    }

    #[inline(never)]
    fn sweep(&mut self, temperature: f64) {
        let mut variables: Vec<usize> = (0..self.places.len()).collect();
        variables.order_by(|&a, &b| self.places[a].total_cmp(&self.places[b]));
        variables.iter().enumerate().for_each(|(rank, &variable)| self.places[variable] = rank as f64);
        variables.shuffle(&mut self.rng);
        self.standings = self.fresh_standings();
        let gaps = &mut Vec::new();
        variables.into_iter().for_each(|variable| self.relocate(variable, temperature, gaps));
        debug_assert!(self.fresh_standings() == self.standings, "the moves keep every standing true");
    }

    fn fresh_standings(&mut self) -> Vec<Standing> {
        let Order { score, places, trees, buffers, .. } = self;
        let standing =
            |(tree, &own): (&mut ParentTree, &f64)| tree.standing(score, |other| places[other] < own, buffers);
        trees.iter_mut().zip(&*places).map(standing).collect()
    }

    /// Draws the variable's place among its candidates, which are all that its place matters to.
    fn relocate(&mut self, variable: usize, temperature: f64, gaps: &mut Vec<Gap>) {
        let Order { score, places, candidates, trees, standings, rng, buffers } = self;
        let others = &mut candidates[variable];
        others.sort_by(|&a, &b| places[a].total_cmp(&places[b]));
        let Some((&first, &last)) = others.first().zip(others.last()) else { return };
        let home = others.partition_point(|&other| places[other] < places[variable]);
        gaps.resize(gaps.len().max(others.len() + 1), Gap::default());
        gaps[home] = Gap { own: standings[variable], ..Gap::default() };
        // Outwards from its own place, until the score has fallen too far to recover.
        let [earliest, latest] = [false, true].map(|goes_later| {
            let mut at = home;
            while gaps[at].score > -HOPELESS * score.penalty && at != if goes_later { others.len() } else { 0 } {
                let (next, child) = if goes_later { (at + 1, others[at]) } else { (at - 1, others[at - 1]) };
                let (mut own, mut crossed) = (gaps[at].own, standings[child]);
                if own.may_depend_on(child) {
                    let limit = others.get(next).map_or(f64::INFINITY, |&other| places[other]);
                    own = trees[variable].standing(score, |other| places[other] < limit, buffers);
                }
                if crossed.may_depend_on(variable) {
                    let limit = places[child];
                    let precedes = |other: usize| if other == variable { !goes_later } else { places[other] < limit };
                    crossed = trees[child].standing(score, precedes, buffers);
                }
                let change = (own.score - gaps[at].own.score) + (crossed.score - standings[child].score);
                gaps[next] = Gap { score: gaps[at].score + change, own, crossed };
                at = next;
            }
            at
        });
        let gap = earliest + draw(&mut gaps[earliest..=latest], temperature, rng);
        standings[variable] = gaps[gap].own;
        (gap..home).for_each(|at| standings[others[at]] = gaps[at].crossed);
        (home..gap).for_each(|at| standings[others[at]] = gaps[at + 1].crossed);
        let reach = places.len() as f64 / others.len() as f64;
        let low = if gap == 0 { places[first] - reach } else { places[others[gap - 1]] };
        let high = others.get(gap).map_or(places[last] + reach, |&next| places[next]);
        places[variable] = low + (high - low) * rng.random_range(0.05..0.95);
    }
}

/// The index of one of the gaps, whose scores it overwrites.
fn draw(gaps: &mut [Gap], temperature: f64, rng: &mut Rng) -> usize {
    // Even when cold, places that differ only by rounding are alike, so that the search roams the class.
    let (top, temperature) = (gaps.iter().map(|gap| gap.score).fold(f64::MIN, at_least), temperature.max(0.01));
    let (mut total, mut fall, mut weight) = (0.0, 0.0, 1.0);
    for gap in gaps.iter_mut() {
        // Most gaps score as their neighbour does.
        if top - gap.score != fall {
            fall = top - gap.score;
            weight = if fall < 20.0 * temperature { libm::exp(-fall / temperature) } else { 0.0 };
        }
        total += weight;
        gap.score = total;
    }
    let drawn = total * rng.random::<f64>();
    gaps.partition_point(|gap| gap.score <= drawn).min(gaps.len() - 1)
}
