//! The default method from start to end: the design's strata, the sampler, the sources' test, and the cut.

mod confirm;
mod measure;
mod sources;
mod statements;

pub use confirm::{Confirmed, confirm};
pub use measure::look_up;

use super::mixed::FALSE_SHARE_RANGE;
use super::priors::{Priors, SourceTest};
use super::{Analysis, hazards};
use crate::Result;
use crate::control::Control;
use crate::data::prior::Source;
use crate::data::{Network, Order, Pair, Table};
use crate::error::within;
use crate::independence::Strata;
use crate::outcome::{Outcome, PosteriorReport, Report};
use crate::posterior::{Effort, Fixed, Posterior, Sampler, Scored};

/// A result keeps the pairs that are at least this probable.
pub const LEAST_LISTED: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PosteriorSettings {
    pub test: SourceTest,
    pub max_false_share: f64,
    pub lists_every_pair: bool,
    pub effort: Effort,
}

/// The posterior of each stratum.
struct Sampled {
    strata: Vec<Posterior>,
    /// Each from the stratum in which it is tested, the most probable first.
    pairs: Vec<Scored>,
}

impl PosteriorSettings {
    pub fn new(analysis: &Analysis) -> Result<PosteriorSettings> {
        let max_false_share = analysis.mixed.max_false_share;
        within("The share of false edges", max_false_share, FALSE_SHARE_RANGE)?;
        let test = SourceTest::new(&analysis.priors)?;
        Ok(PosteriorSettings {
            test,
            max_false_share,
            lists_every_pair: analysis.mixed.lists_every_pair,
            effort: Effort::Full,
        })
    }

    pub(super) fn learn(&self, table: &Table, priors: &Priors, seed: u32, control: &Control) -> Result<Outcome> {
        let strata = &Strata::new(table, control)?;
        let fixed = &priors.fixed.iter().map(|(&pair, &factor)| (pair, factor == 0.0)).collect();
        let mut samplers = samplers(strata, fixed, self.effort, seed);
        let mut sampled = Sampled::new(strata, &mut samplers, &[], control)?;
        let deviances = sources::test(&sampled, table, priors, self.test, seed, control)?;
        let passing = priors.sources.iter().zip(&deviances).filter(|(_, deviance)| self.test.passes(deviance));
        let trusted: Vec<Source> = passing.map(|(source, _)| source.clone()).collect();
        if !trusted.is_empty() {
            sampled = Sampled::new(strata, &mut samplers, &trusted, control)?;
        }
        drop(samplers);
        let likely = sampled.pairs.iter().filter(|scored| scored.probability > 0.5).map(|scored| scored.pair);
        let mut unsupported = hazards::unsupported(table, &likely.collect::<Vec<_>>(), control)?;
        unsupported.retain(|pair| !priors.fixed.contains_key(pair));
        sampled.demote(&unsupported);

        let n_edges = sampled.n_edges(self.max_false_share);
        let (mut edges, unchosen) = sampled.measured(table, strata, n_edges, self.lists_every_pair, control)?;
        let is_dense = sampled.strata[0].is_dense;
        let mut report = PosteriorReport {
            false_edges: (!is_dense).then(|| edges.iter().flat_map(|edge| edge.probability).map(|p| 1.0 - p).sum()),
            detectable: Some(sampled.strata[0].detectable),
            ..PosteriorReport::default()
        };
        let mut notes = statements::of(&sampled, &report, n_edges, self.max_false_share);
        if !priors.sources.is_empty() {
            report.priors = Some(sources::report(&sampled, priors, &deviances, self.test, &mut edges));
            notes.push(self.test.summary(&deviances, &edges));
            notes.extend(self.test.resolution_warning(&deviances));
        }
        let network = Network { edges, ..measure::empty_network(is_dense) };
        let (n_samples, report) = (table.n_samples(), Report::Posterior(report));
        Ok(Outcome { network, unchosen, n_samples, account: Vec::new(), survival: Vec::new(), notes, report })
    }
}

fn samplers<'a>(strata: &'a Strata, fixed: &'a Fixed, effort: Effort, seed: u32) -> Vec<Sampler<'a>> {
    strata.all.iter().map(|stratum| Sampler::new(stratum, fixed, effort, seed)).collect()
}

/// The pairs that are more likely than not without priors, the surest first.
pub fn likely_edges(strata: &Strata, effort: Effort, seed: u32, control: &Control) -> Result<Vec<Pair>> {
    let sampled = Sampled::new(strata, &mut samplers(strata, &Fixed::new(), effort, seed), &[], control)?;
    Ok(sampled.pairs.iter().take_while(|scored| scored.probability > 0.5).map(|scored| scored.pair).collect())
}

impl Sampled {
    fn new(strata: &Strata, samplers: &mut [Sampler], sources: &[Source], control: &Control) -> Result<Sampled> {
        let all = samplers.iter_mut().map(|sampler| sampler.sample(sources, control)).collect::<Result<Vec<_>>>()?;
        let mut pairs = Vec::new();
        for (index, posterior) in all.iter().enumerate() {
            pairs.extend(posterior.pairs.iter().filter(|scored| strata.of(scored.pair) == index));
        }
        pairs.order_by(|a: &Scored, b| b.probability.total_cmp(&a.probability));
        Ok(Sampled { strata: all, pairs })
    }

    /// Makes these pairs no more likely than not.
    fn demote(&mut self, pairs: &[Pair]) {
        self.pairs.iter_mut().filter(|scored| pairs.contains(&scored.pair)).for_each(|scored| scored.probability = 0.5);
        self.pairs.order_by(|a, b| b.probability.total_cmp(&a.probability));
    }

    /// For each pair, the expected share of false edges if the network ended with it.
    fn false_shares(&self) -> impl Iterator<Item = f64> {
        self.pairs.iter().zip(1..).scan(0.0, |sum, (scored, count)| {
            *sum += 1.0 - scored.probability;
            Some(*sum / f64::from(count))
        })
    }

    /// The pairs that are more likely than not, as far as the false share allows where it means something.
    fn n_edges(&self, max_false_share: f64) -> usize {
        let is_edge = |(scored, share): &(&Scored, f64)| {
            scored.probability > 0.5 && (self.strata[0].is_dense || *share <= max_false_share)
        };
        self.pairs.iter().zip(self.false_shares()).take_while(is_edge).count()
    }
}
