//! piMGM from start to end: subsamples, the sources' deviance, six penalties and the final fit.

use super::settings::SourceTest;
use super::sources::Priors;
use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::mixed::{Chooser, MixedMethod, MixedSettings, Selection, Stability, checked_design};
use crate::control::{Control, Spread};
use crate::data::{Code, EdgeType, Note, Pair, PerEdgeType, Table};
use crate::mixed::resampling::Walks;
use crate::mixed::{Factors, ModelMatrix, Penalty};
use crate::outcome::{Beliefs, Decider, Deviance, Lambdas, Normal, Outcome, PimgmReport, PriorReport, Scores};
use crate::priors::Presence;
use crate::priors::deviance::deviances;
use crate::priors::discount::{self, Trial};
use crate::priors::equations::{data_belief, posterior, source_belief, weights};
use crate::priors::scores::{best_step, fuse_sources};
use crate::priors::sweep::{PathCounts, knees_of};

/// A range with this many steps gains little from refinement, which would double the time.
const FEWEST_LAMBDAS: usize = 6;
const REFINED_LAMBDAS: usize = 20;
/// The paper's curve runs on to dense graphs, and equation 9 needs the knees that they give.
const PUBLISHED_EDGES_PER_VARIABLE: f64 = 20.0;

/// All that piMGM knows before it meets a source. Its fits are cached, so another source repeats none.
pub struct Groundwork {
    design: ModelMatrix,
    /// The choice without priors.
    selection: Selection,
    whole: PathCounts,
    knees: [usize; 3],
    range: PathCounts,
    pub presence: Presence,
}

/// piMGM's settings. Without sources it is its `stability` alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pimgm {
    pub stability: Stability,
    pub test: SourceTest,
    /// Whether the six lambdas come from equations 9 and 15 alone.
    pub is_published: bool,
    /// Chosen by name, it refines a coarse range. Otherwise a first source costs no new fit.
    pub expects_priors: bool,
}

impl Pimgm {
    pub fn new(analysis: &Analysis) -> Result<Pimgm> {
        Ok(Pimgm {
            stability: Stability::new(&MixedSettings { method: MixedMethod::Pimgm, ..analysis.mixed.clone() })?,
            test: SourceTest::new(&analysis.priors)?,
            is_published: analysis.priors.published_lambdas,
            expects_priors: analysis.mixed.method == MixedMethod::Pimgm,
        })
    }

    pub fn groundwork(
        &self,
        table: &Table,
        fixed: &Factors,
        seed: u32,
        walks: &mut Walks,
        control: &Control,
    ) -> Result<Groundwork> {
        let design = checked_design(table, control)?;
        let chooser = Chooser::new(table, &design, &self.stability, fixed, seed)?;
        let selection = chooser.choose(walks, control)?;
        let whole = if self.is_published {
            PathCounts::until_dense(walks, table, chooser.subsample_plan(), PUBLISHED_EDGES_PER_VARIABLE, control)?
        } else {
            PathCounts {
                lambdas: selection.path.iter().map(|step| step.lambda).collect(),
                counts: selection.counts.clone(),
            }
        };
        let knees = knees_of(&whole.curve(table));
        // The commonest edge type shapes the curve, and another may have no edge yet at its last knee. So the range
        // runs on to the lowest lambda that the network uses.
        let lowest = if self.is_published { 0 } else { selection.steps.values().max().unwrap_or(0) };
        let mut range = whole.between(knees[0], knees[2].max(lowest));
        if self.is_published || self.expects_priors && range.lambdas.len() < FEWEST_LAMBDAS {
            range = range.refined(walks, table, chooser.subsample_plan(), REFINED_LAMBDAS, control)?;
        }
        Ok(Groundwork { design, selection, whole, knees, presence: range.presence(), range })
    }

    pub(in crate::analysis) fn learn(
        &self,
        table: &Table,
        priors: &Priors,
        seed: u32,
        walks: &mut Walks,
        control: &Control,
    ) -> Result<Outcome> {
        let ground = self.groundwork(table, &priors.fixed, seed, walks, control)?;
        let deviances = deviances(&priors.sources, &ground.presence, table, self.test.permutations, seed, control)?;
        let trusted = priors.sources.iter().zip(&deviances).filter(|(_, deviance)| self.test.passes(deviance));
        let mut fused =
            fuse_sources(trusted.map(|(source, deviance)| (source, deviance.tau)), ground.presence.n_subsamples);
        fused.retain(|(pair, _)| !priors.fixed.contains_key(pair));
        let fusion = Fusion { ground, deviances, fused, table, settings: self, seed };

        let pimgm = fusion.choose_lambdas(&priors.fixed, control)?;
        let mut factors = priors.fixed.clone();
        factors.extend(fusion.fused.iter().map(|&(pair, prior)| (pair, fusion.factor(pair, prior, pimgm.chosen))));
        factors.retain(|_, factor| *factor != 1.0);
        let mut fitted = fusion.selection(&pimgm).fit(table, &fusion.ground.design, &factors, control)?;
        for edge in &mut fitted.network.edges {
            edge.prior_backed = fusion.prior(edge.ends()).is_some_and(|prior| fusion.is_believed(prior));
            if edge.prior_backed {
                let whole = &fusion.ground.whole;
                let counts = &whole.counts[whole.nearest(pimgm.chosen.with_prior[edge.edge_type])];
                edge.selection_frequency = Some(counts.frequency(edge.ends()));
            }
        }
        let mut report = PriorReport::new(priors, &fitted.network.edges);
        fusion.explain(&mut report);
        fitted.notes.push(self.test.summary(&fusion.deviances, &fitted.network.edges));
        fitted.notes.extend(lambdas_note(&pimgm).into_iter().chain(self.test.resolution_warning(&fusion.deviances)));
        (fitted.report.priors, fitted.report.pimgm) = (Some(report), Some(pimgm));
        Ok(fitted.into())
    }
}

/// The sources, scored and fused.
struct Fusion<'a> {
    table: &'a Table,
    settings: &'a Pimgm,
    seed: u32,
    ground: Groundwork,
    deviances: Vec<Deviance>,
    /// Of the trusted sources, for the pairs that are neither required nor forbidden.
    fused: Vec<(Pair, Normal)>,
}

impl Fusion<'_> {
    fn prior(&self, pair: Pair) -> Option<Normal> {
        self.fused.binary_search_by_key(&pair, |&(pair, _)| pair).ok().map(|index| self.fused[index].1)
    }

    fn is_believed(&self, prior: Normal) -> bool {
        // Weights that sum to a hair under 1 must not turn a probability of exactly one half into doubt.
        2.0 * prior.mean >= self.ground.presence.n_subsamples as f64 - 1e-9
    }

    /// Equation 4, but a pair that the sources doubt is never penalised less than one they are silent on.
    fn factor(&self, pair: Pair, prior: Normal, lambdas: Lambdas) -> f64 {
        let edge_type = self.table.edge_type(pair);
        let factor = lambdas.with_prior[edge_type] / lambdas.without_prior[edge_type];
        if self.is_believed(prior) { factor } else { factor.max(1.0) }
    }

    fn is_published(&self) -> bool {
        self.settings.is_published && !self.fused.is_empty()
    }

    fn choose_lambdas(&self, constraints: &Factors, control: &Control) -> Result<PimgmReport> {
        let Fusion { table, ground, fused, .. } = self;
        let steps = ground.range.lambdas.iter().zip(&ground.range.counts);
        let scores = Spread::AllThreads
            .map(steps, |(&lambda, counts)| Scores::new(lambda, counts, &ground.presence, fused, table));
        let peaks = |score: fn(&Scores) -> PerEdgeType<f64>| {
            PerEdgeType::from_fn(|t| scores[best_step(scores.iter().map(|step| score(step)[t]))].lambda)
        };
        let best =
            Lambdas { without_prior: peaks(|step| step.without_prior), with_prior: peaks(|step| step.with_prior) };

        let lambda = ground.selection.lambda;
        let mut chosen = if self.is_published() { best } else { Lambdas { without_prior: lambda, with_prior: lambda } };
        let believed: Vec<Pair> =
            fused.iter().filter(|&&(_, prior)| self.is_believed(prior)).map(|&(pair, _)| pair).collect();
        let mut discounts = Vec::new();
        if !self.is_published() && !believed.is_empty() {
            let penalty = Penalty { lambda, factors: constraints };
            let trial = Trial { table, design: &ground.design, penalty, believed: &believed, seed: self.seed };
            discounts = trial.steps(control)?;
            let proposed = |t: EdgeType| best.with_prior[t] / best.without_prior[t];
            chosen.with_prior = PerEdgeType::from_fn(|t| lambda[t] * discount::choose(&discounts, t, proposed(t)));
        }
        Ok(PimgmReport {
            n_subsamples: ground.presence.n_subsamples,
            curve: ground.whole.curve(table),
            knees: ground.knees,
            n_covered: EdgeType::ALL
                .map(|wanted| fused.iter().filter(|&&(pair, _)| table.edge_type(pair) == wanted).count()),
            scores,
            best,
            discounts,
            chosen,
        })
    }

    /// The choice for the pairs without a prior. Its false edges include those that the discount lets in.
    fn selection(&self, pimgm: &PimgmReport) -> Selection {
        let lambdas = pimgm.chosen;
        let Groundwork { selection, whole, .. } = &self.ground;
        if !self.is_published() {
            let factor = |t: EdgeType| lambdas.with_prior[t] / lambdas.without_prior[t];
            let added: f64 = EdgeType::all().map(|t| discount::false_edges(&pimgm.discounts, t, factor(t))).sum();
            return Selection { false_edges: selection.false_edges.map(|count| count + added), ..selection.clone() };
        }
        let longer = if whole.counts.len() > selection.counts.len() { &whole.counts } else { &selection.counts };
        Selection {
            lambda: lambdas.without_prior,
            deciders: selection
                .deciders
                .map(|decider| if decider == Decider::NoPairs { decider } else { Decider::User }),
            counts: longer.clone(),
            steps: lambdas.without_prior.map(|lambda| whole.nearest(lambda)),
            false_edges: None,
            ..selection.clone()
        }
    }

    /// Adds each source's deviance and weight, and each edge's beliefs.
    fn explain(&self, report: &mut PriorReport) {
        let n_subsamples = self.ground.presence.n_subsamples;
        let is_trusted = |source: usize| self.settings.test.passes(&self.deviances[source]);
        let tau = |source: usize| self.deviances[source].tau;
        let mut shares = weights((0..self.deviances.len()).filter(|&source| is_trusted(source)).map(tau));
        for (index, source) in report.sources.iter_mut().enumerate() {
            source.deviance = Some(self.deviances[index]);
            source.is_trusted = is_trusted(index);
            source.weight = if source.is_trusted { shares.next() } else { Some(0.0) };
        }
        for edge in &mut report.edges {
            let mut trusted: Vec<_> = edge.opinions.iter_mut().filter(|opinion| is_trusted(opinion.source)).collect();
            let shares: Vec<f64> = weights(trusted.iter().map(|opinion| tau(opinion.source))).collect();
            for (opinion, share) in trusted.iter_mut().zip(shares) {
                opinion.belief = Some(source_belief(opinion.probability, tau(opinion.source), n_subsamples));
                opinion.weight = Some(share);
            }
            let pair = (edge.source, edge.target);
            let (data, prior) = (data_belief(self.ground.presence.of(pair), n_subsamples), self.prior(pair));
            edge.beliefs = Some(Beliefs { data, prior, posterior: prior.map_or(data, |prior| posterior(data, prior)) });
        }
    }
}

fn lambdas_note(pimgm: &PimgmReport) -> Option<Note> {
    let Lambdas { with_prior, without_prior } = pimgm.chosen;
    let covered = EdgeType::all().filter(|&t| pimgm.n_covered[t] > 0);
    let lambdas: Vec<String> = covered
        .map(|t| format!("{:.3} against {:.3} for {} edges", with_prior[t], without_prior[t], t.name()))
        .collect();
    (!lambdas.is_empty())
        .then(|| Code::LambdaChosen.note(format!("With and without a prior, lambda was {}.", lambdas.join("; "))))
}
