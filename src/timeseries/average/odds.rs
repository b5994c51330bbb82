//! Each arc's prior odds, learned from the whole network: hubs, and the prior sources that the data bears out.

use rustc_hash::FxHashMap;

use super::posterior::Posterior;

/// A source counts as having this many more arcs, which are no better than any other.
const SOURCE_DOUBT: f64 = 10.0;
/// A source backs its arcs if it multiplies their odds by this or more.
pub const BORNE_OUT: f64 = 2.0;

/// A prior source's arcs: regulator, target and a strength from 0 to 1.
pub type SourceArcs = Vec<(usize, usize, f64)>;

pub struct Odds<'a> {
    /// An arc's chance before anything is learned: one regulator per gene.
    usual: f64,
    n_genes: f64,
    /// Each gene's expected number of targets, once there is a posterior.
    n_targets: Option<Vec<f64>>,
    sources: &'a [SourceArcs],
    /// What each source multiplies its strongest arcs' odds by.
    pub factors: Vec<f64>,
    learns_factors: bool,
    /// The greatest multiplier that any source gives an arc.
    raised: FxHashMap<(usize, usize), f64>,
}

impl<'a> Odds<'a> {
    /// Learns the sources' factors unless they are given.
    pub fn new(n_genes: usize, n_regulators: usize, sources: &'a [SourceArcs], factors: Option<&[f64]>) -> Self {
        let mut odds = Odds {
            usual: 1.0 / n_regulators.max(4) as f64,
            n_genes: n_genes as f64,
            n_targets: None,
            sources,
            factors: factors.map_or_else(|| vec![1.0; sources.len()], <[f64]>::to_vec),
            learns_factors: factors.is_none(),
            raised: FxHashMap::default(),
        };
        odds.raise();
        odds
    }

    /// A beta-binomial estimate from the regulator's other targets. `own` is the arc's current probability, which is
    /// left out. Small networks say little about hubs, so there the usual chance weighs more.
    fn chance(&self, source: usize, own: f64) -> f64 {
        let Some(n_targets) = &self.n_targets else { return self.usual };
        let weight = 0.1 + 10.0 / self.n_genes;
        ((weight + (n_targets[source] - own).max(0.0)) / (weight / self.usual + self.n_genes - 2.0)).min(0.5)
    }

    pub fn multiplier(&self, source: usize, target: usize) -> f64 {
        if self.raised.is_empty() { 1.0 } else { self.raised.get(&(source, target)).copied().unwrap_or(1.0) }
    }

    pub fn of(&self, source: usize, target: usize, own: f64) -> f64 {
        let chance = self.chance(source, own);
        // No source makes an arc more likely than not by itself.
        (chance / (1.0 - chance) * self.multiplier(source, target)).min(1.0)
    }

    /// One step of expectation-maximisation.
    pub fn update(&mut self, posteriors: &[Posterior]) {
        let mut n_targets = vec![0.0; posteriors.len()];
        for Posterior { beliefs, .. } in posteriors {
            beliefs.candidates.iter().zip(&beliefs.probabilities).for_each(|(&gene, p)| n_targets[gene] += p);
        }
        self.n_targets = Some(n_targets);
        if self.learns_factors {
            self.factors = self.sources.iter().map(|arcs| self.factor(arcs, posteriors)).collect();
            self.raise();
        }
    }

    /// How much more often the source's arcs are found than others of the same regulators, less one standard error.
    fn factor(&self, arcs: &SourceArcs, posteriors: &[Posterior]) -> f64 {
        let (mut total, mut found, mut expected) = (0.0, 0.0, 0.0);
        for &(source, target, strength) in arcs {
            let probability = posteriors[target].beliefs.probability(source);
            total += strength;
            found += strength * probability;
            expected += strength * self.chance(source, probability);
        }
        if expected <= 0.0 {
            return 1.0;
        }
        let usual = expected / total;
        let rate = (found - expected.sqrt() + SOURCE_DOUBT * usual) / (total + SOURCE_DOUBT);
        (rate / (1.0 - rate) * (1.0 - usual) / usual).max(1.0)
    }

    fn raise(&mut self) {
        self.raised.clear();
        for (arcs, &factor) in self.sources.iter().zip(&self.factors).filter(|source| *source.1 > 1.0) {
            for &(source, target, strength) in arcs {
                let multiplier = self.raised.entry((source, target)).or_insert(1.0);
                *multiplier = multiplier.max(1.0 + strength * (factor - 1.0));
            }
        }
    }
}
