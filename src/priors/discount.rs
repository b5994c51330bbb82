//! How far the penalty of pairs with a prior can fall before it adds more false edges than true ones.
//!
//! Equation 15 picks a lambda between the knees whatever the sources are worth, which is too timid for good ones
//! and can be too bold where samples are few. So the whole table is refitted at deeper and deeper discounts.
//! Decoy pairs show how often a pair with no edge gets in: each is asked whether the discount, given to it as well,
//! would make it an edge. They stay out of the fit, so there can be many, and they do not crowd the believed pairs.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use crate::Result;
use crate::control::{Control, Spread, stream};
use crate::data::{EdgeType, Kind, Order, Pair, PerEdgeType, Table, pair};
use crate::mixed::{ModelMatrix, Penalty, Solver};
use crate::outcome::DiscountStep;

const STEP: f64 = 0.8;
const MOST_STEPS: usize = 7;
/// Decoys drawn for each edge type, with replacement: enough for the seed not to matter.
const DECOYS: usize = 5000;
/// Past this rate of decoys, too few pairs are left out to tell how many have no edge.
const HIGHEST_RATE: f64 = 0.6;
/// The expected gain, in edges, by which a discount must beat the one that equation 15 gives.
const MARGIN: f64 = 1.0;

pub struct Trial<'a> {
    pub table: &'a Table,
    pub design: &'a ModelMatrix,
    /// The penalty without priors.
    pub penalty: Penalty<'a>,
    /// The free pairs that the sources believe in, sorted.
    pub believed: &'a [Pair],
    pub seed: u32,
}

impl Trial<'_> {
    /// The first step is no discount. The steps end once a deeper one cannot pay.
    pub fn steps(&self, control: &Control) -> Result<Vec<DiscountStep>> {
        let decoys = self.decoys();
        let factors: Vec<f64> =
            std::iter::successors(Some(1.0), |factor| Some(factor * STEP)).take(MOST_STEPS + 1).collect();
        let stage = control.stage("Testing the priors against decoys", factors.len());
        // Each thread fits one of the next steps, some of which may turn out not to be needed.
        let n_tasks = control.parallel_tasks(ModelMatrix::fit_bytes(self.table, self.table.n_samples()));
        let spread = Spread::inside_one_of(n_tasks);
        let try_one = |&factor: &f64| stage.advance(1).and_then(|()| self.left_out(factor, &decoys, spread, control));
        let mut tried = Vec::new();
        let mut left_out = |step: usize| -> Result<[PerEdgeType<f64>; 2]> {
            if step == tried.len() {
                tried.extend(Spread::AllThreads.try_map(factors[step..].iter().take(n_tasks), try_one)?);
            }
            Ok(tried[step])
        };
        let [believed_at_first, decoys_at_first] = left_out(0)?;
        let mut steps = vec![DiscountStep { factor: 1.0, ..DiscountStep::default() }];
        let mut rates = vec![PerEdgeType::all(0.0)];
        let mut null_share = 1.0;
        for (step, &factor) in factors.iter().enumerate().skip(1) {
            let [believed, decoys] = left_out(step)?;
            // With no decoy to go by the rate is 1, and every addition counts as false.
            let rate = PerEdgeType::from_fn(|t| (1.0 - decoys[t] / decoys_at_first[t].max(1.0)).max(0.0));
            let added = PerEdgeType::from_fn(|t| believed_at_first[t] - believed[t]);
            steps.push(DiscountStep { factor, added, false_edges: PerEdgeType::all(0.0) });
            rates.push(rate);

            // Storey's estimate: pairs that stay out, over those that would if none had an edge.
            let telling = || EdgeType::all().filter(|&t| believed_at_first[t] > 0.0 && rate[t] <= HIGHEST_RATE);
            if telling().count() == 0 {
                break;
            }
            let if_all_null: f64 = telling().map(|t| believed_at_first[t] * (1.0 - rate[t])).sum();
            null_share = f64::min(null_share, (telling().map(|t| believed[t]).sum::<f64>() + 1.0) / if_all_null);
            let false_edges: f64 = EdgeType::all().map(|t| null_share * believed_at_first[t] * rate[t]).sum();
            if telling().all(|t| added[t] < 2.0 * null_share * believed_at_first[t] * rate[t]) && false_edges > 20.0 {
                break;
            }
        }
        for (step, rate) in steps.iter_mut().zip(rates) {
            step.false_edges = PerEdgeType::from_fn(|t| null_share * believed_at_first[t] * rate[t]);
        }
        Ok(steps)
    }

    /// How many believed pairs, and how many decoys, of each type are no edge at a discount.
    fn left_out(
        &self,
        factor: f64,
        decoys: &[Pair],
        spread: Spread,
        control: &Control,
    ) -> Result<[PerEdgeType<f64>; 2]> {
        let mut factors = self.penalty.factors.clone();
        factors.extend(self.believed.iter().map(|&pair| (pair, factor)).filter(|_| factor != 1.0));
        let mut solver = Solver::new(spread);
        let fit = solver.fit(self.design, &Penalty { factors: &factors, ..self.penalty }, None, control)?;
        let edges: FxHashSet<Pair> = fit.pairs(self.design).collect();
        let is_no_edge = |pair: &&Pair| !edges.contains(pair);
        let stays_out = |pair: &&Pair| solver.entry_factor(self.design, self.penalty.lambda, **pair) <= factor;
        Ok([
            self.count(self.believed.iter().filter(is_no_edge)),
            self.count(decoys.iter().filter(is_no_edge).filter(stays_out)),
        ])
    }

    fn count<'a>(&self, pairs: impl Iterator<Item = &'a Pair>) -> PerEdgeType<f64> {
        let mut counts = PerEdgeType::all(0.0);
        pairs.for_each(|&pair| counts[self.table.edge_type(pair)] += 1.0);
        counts
    }

    /// Each keeps one end of a believed pair, the categorical one if there is one, and draws the other.
    fn decoys(&self) -> Vec<Pair> {
        let variables = &self.table.variables;
        let order = |variable: usize| (variables[variable].kind() == Kind::Continuous, &variables[variable].name);
        let mut believed: Vec<Pair> =
            self.believed.iter().map(|&(a, b)| if order(a) < order(b) { (a, b) } else { (b, a) }).collect();
        believed.order_by_key(|&(a, b)| (order(a), order(b)));
        let kinds = super::by_kind(self.table);
        let mut decoys = Vec::new();
        for (number, edge_type) in EdgeType::all().enumerate() {
            let rng = &mut stream(self.seed, "decoys", number);
            let models: Vec<Pair> =
                believed.iter().copied().filter(|&p| self.table.edge_type(p) == edge_type).collect();
            for _ in 0..DECOYS {
                let Some(&(a, b)) = models.choose(rng) else { break };
                let (kept, replaced) = if edge_type != EdgeType::Cd && rng.random() { (b, a) } else { (a, b) };
                let drawn = *kinds[&variables[replaced].kind()].choose(rng).expect("it holds the replaced end");
                let decoy = pair(kept, drawn);
                if kept != drawn
                    && self.believed.binary_search(&decoy).is_err()
                    && !self.penalty.factors.contains_key(&decoy)
                {
                    decoys.push(decoy);
                }
            }
        }
        decoys
    }
}

/// The factor for one edge type: the `proposed` one, unless another step gains clearly more true edges than false.
pub fn choose(steps: &[DiscountStep], edge_type: EdgeType, proposed: f64) -> f64 {
    let gain = |step: &DiscountStep| step.added[edge_type] - 2.0 * step.false_edges[edge_type];
    let best = &steps[super::scores::best_step(steps.iter().map(gain))];
    // A factor between two steps is judged by the worse of them, and one past the last was never tried.
    let Some(below) = steps.iter().position(|step| step.factor <= proposed) else { return best.factor };
    let proposed_gain = gain(&steps[below]).min(gain(&steps[below.saturating_sub(1)]));
    if proposed_gain >= 0.0 && gain(best) < proposed_gain + MARGIN { proposed.min(1.0) } else { best.factor }
}

/// The false edges of one type that a factor lets in, going by the step at or below it.
pub fn false_edges(steps: &[DiscountStep], edge_type: EdgeType, factor: f64) -> f64 {
    let step = steps.iter().find(|step| step.factor <= factor * (1.0 + 1e-9));
    step.map_or(0.0, |step| step.false_edges[edge_type])
}
