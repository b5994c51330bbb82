//! Bayesian model averaging over small parent sets, in a continuous model of gene regulation.
//!
//! Each target relaxes towards a sum of saturating responses to its regulators ([`activity`]), under process noise,
//! measurement error and a disturbance of its own in some series ([`noise`]). An arc's probability is the posterior
//! mass of the parent sets that hold it ([`beam`]). Three rounds alternate between searching the sets and refitting
//! what they share: the noise, the timing and the prior odds ([`odds`]). The last two rounds are averaged.

mod activity;
mod beam;
mod course;
mod cut;
mod noise;
mod odds;
mod posterior;
mod response;
mod screen;
mod target;

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Candidates, ScoredArc};
use crate::control::{Control, Stage};
use crate::data::series::TimeSeries;
use crate::{Result, refuse};
use activity::{Activities, Timing};
use course::Course;
pub use cut::Cut;
use noise::{Covariance, Noise};
use odds::Odds;
pub use odds::{BORNE_OUT, SourceArcs};
use posterior::Posterior;
pub use response::Response;
pub use screen::SHORTLIST;
use screen::Screen;
use target::Target;

const ROUNDS: usize = 3;
const REWEIGHINGS: usize = 5;
/// What all genes share is chosen on about this many of them.
const TUNING_GENES: usize = 34;
/// Two are spent on the intercept and the gene's own past.
const LEAST_TRANSITIONS: usize = 4;

#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub is_log: bool,
    pub perturbed_until: Option<f64>,
    pub candidates: &'a Candidates,
    pub sources: &'a [SourceArcs],
}

pub struct Averaged {
    /// In order of target and then source, with probabilities as confidences.
    pub arcs: Vec<ScoredArc>,
    /// What each source multiplies its arcs' odds by.
    pub source_factors: Vec<f64>,
}

/// What the targets of one round share.
struct Round<'a> {
    course: &'a Course,
    noise: Noise,
    relaxation: Vec<[f64; 3]>,
    activities: &'a Activities,
}

impl Model<'_> {
    pub fn rank(&self, data: &TimeSeries, control: &Control) -> Result<Averaged> {
        if data.n_transitions() < LEAST_TRANSITIONS {
            refuse!(
                "The data is too short to support a network: it has {} steps from one time point to the next, and a \
                 gene's own course cannot be fitted to fewer than {LEAST_TRANSITIONS}.",
                data.n_transitions()
            );
        }
        let per_gene = data.n_transitions() as u64 * 160 + 60_000;
        control.require_memory(data.n_genes() as u64 * per_gene, &format!("Learning from {} genes", data.n_genes()))?;
        self.run(data, None, &control.stage("Averaging over networks", ROUNDS * data.n_genes()))
    }

    fn run(&self, data: &TimeSeries, source_factors: Option<&[f64]>, stage: &Stage) -> Result<Averaged> {
        let course = Course::new(data, self.is_log, self.perturbed_until);
        let timings = Timing::ALL.map(|timing| Activities::new(&course, timing));
        let mut odds = Odds::new(data.n_genes(), self.candidates.n_regulators(), self.sources, source_factors);
        let mut round = Round::new(&course, Noise::initial(self.is_log), &timings[0]);
        let mut posteriors: Vec<Posterior> = data.genes.iter().map(|_| Posterior::default()).collect();
        let mut arcs = vec![BTreeMap::<usize, ScoredArc>::new(); data.n_genes()];
        for number in 0..ROUNDS {
            if number > 0 {
                round = round.tuned(&timings, &posteriors, stage)?;
            }
            let screen = (self.candidates.n_regulators() > SHORTLIST).then(|| {
                Screen::new(&Covariance::new(&course, round.noise, &round.relaxation, None), round.activities)
            });
            posteriors.par_iter_mut().enumerate().try_for_each_init(Vec::new, |buffer, (gene, posterior)| {
                *posterior = round.search(gene, posterior, self.candidates, screen.as_ref(), &odds, buffer);
                stage.advance(1)
            })?;
            for _ in 0..REWEIGHINGS {
                odds.update(&posteriors);
                posteriors.par_iter_mut().enumerate().for_each(|(gene, posterior)| posterior.reweigh(gene, &odds));
            }
            for (target, posterior) in posteriors.iter().enumerate().filter(|_| number > 0) {
                for (at, &source) in posterior.candidates.iter().enumerate() {
                    let arc =
                        arcs[target].entry(source).or_insert(ScoredArc { source, target, ..ScoredArc::default() });
                    let share = posterior.probabilities[at] / (ROUNDS - 1) as f64;
                    // The weight comes from the round that believes in the arc more.
                    if share >= arc.confidence {
                        arc.weight = posterior.weights[at];
                    }
                    arc.confidence += share;
                }
            }
        }
        let backed =
            |arc: ScoredArc| ScoredArc { prior_backed: odds.multiplier(arc.source, arc.target) >= BORNE_OUT, ..arc };
        let arcs = arcs.into_iter().flat_map(BTreeMap::into_values).map(backed).collect();
        Ok(Averaged { arcs, source_factors: odds.factors })
    }
}

impl<'a> Round<'a> {
    fn new(course: &'a Course, noise: Noise, activities: &'a Activities) -> Self {
        Round { course, noise, relaxation: noise.relaxation(course), activities }
    }

    fn target(&self, gene: usize) -> Target<'_> {
        Target::new(gene, Covariance::new(self.course, self.noise, &self.relaxation, Some(gene)), self.activities)
    }

    /// Changes one shared setting at a time, to raise the evidence for the likeliest parent sets.
    fn tuned(self, timings: &'a [Activities], posteriors: &[Posterior], stage: &Stage) -> Result<Round<'a>> {
        let evidence = |round: &Round| {
            let of = |gene: usize| {
                let (target, posterior) = (round.target(gene), &posteriors[gene]);
                let whitener = target.covariance.whitener(|series| posterior.disturbances[series]);
                target.fit(&whitener, &posterior.parents).log_evidence
            };
            let genes = (0..posteriors.len()).into_par_iter().step_by(posteriors.len().div_ceil(TUNING_GENES));
            genes.map(of).collect::<Vec<f64>>().iter().sum::<f64>()
        };
        let mut best = (evidence(&self), self);
        for setting in 0..4 {
            let Round { course, noise, activities, .. } = best.1;
            let others: Vec<(Noise, &Activities)> = match setting {
                3 => timings.iter().map(|timing| (noise, timing)).collect(),
                _ => noise.alternatives(setting, course.is_log).into_iter().map(|other| (other, activities)).collect(),
            };
            for other in others.into_iter().filter(|other| other.0 != noise || !std::ptr::eq(other.1, activities)) {
                stage.advance(0)?;
                let round = Round::new(course, other.0, other.1);
                let evidence = evidence(&round);
                if evidence > best.0 {
                    best = (evidence, round);
                }
            }
        }
        Ok(best.1)
    }

    fn search(
        &self,
        gene: usize,
        last: &Posterior,
        candidates: &Candidates,
        screen: Option<&Screen>,
        odds: &Odds,
        buffer: &mut Vec<wide::f32x8>,
    ) -> Posterior {
        let target = self.target(gene);
        let before = if last.disturbances.is_empty() { &target.undisturbed() } else { &last.disturbances };
        let whitener = target.covariance.whitener(|series| before[series]);
        let fits = [target.fit(&whitener, &[]), target.fit(&whitener, &last.parents)];
        let disturbances = target.disturbances(&fits);
        let whitener = target.covariance.whitener(|series| disturbances[series]);

        let odds_of = |source: usize| odds.of(source, gene, last.probability(source));
        let mut genes: Vec<usize> = candidates.regulators_of(gene).collect();
        if let Some(screen) = screen.filter(|_| genes.len() > SHORTLIST) {
            let is_parent = |source| last.parents.iter().any(|parent| parent.gene == source);
            let log_odds = |source| if is_parent(source) { f32::INFINITY } else { libm::logf(odds_of(source) as f32) };
            genes = screen.shortlist(&genes, &fits, log_odds);
        }
        let odds: Vec<f64> = genes.iter().map(|&source| odds_of(source)).collect();
        let log_odds: Vec<f32> = odds.iter().map(|&odds| libm::logf(odds as f32)).collect();
        let sets = beam::search(&target, &whitener, &genes, &log_odds, buffer);
        let mut posterior = Posterior::new(&target, &whitener, genes, sets, &odds);
        posterior.disturbances = disturbances;
        posterior
    }
}
