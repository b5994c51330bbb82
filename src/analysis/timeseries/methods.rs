//! Running each method, and saying what it did.

use super::input::PreparedSeries;
use super::settings::PARENTS_RANGE;
use super::{SeriesMethod, SeriesScore, TimeseriesSettings};
use crate::control::{Control, Spread};
use crate::data::{Code, Measure, MeasureColumn, Note, Order};
use crate::outcome::{Cut, SeriesReport, SliceArc, SourceSupport};
use crate::read::counted;
use crate::timeseries::average::{BORNE_OUT, CERTAIN, Model, SHORTLIST, SourceArcs, bytes_needed, evidence};
use crate::timeseries::discrete::lattice::n_sets;
use crate::timeseries::discrete::levels::{Discretisation, Discretised};
use crate::timeseries::discrete::score::Score;
use crate::timeseries::discrete::{Learner, Search};
use crate::timeseries::prepare::filled;
use crate::timeseries::resample::{Frequencies, Learn, bootstrap};
use crate::timeseries::shuffle::Shuffler;
use crate::timeseries::zou_conzen::FirstChanges;
use crate::timeseries::{ScoredArc, best_first};
use crate::{Error, Result, refuse};

/// Parent sets over all genes: as many as an exhaustive search tries unless told otherwise, and at the most.
const USUAL_SETS: f64 = 3e7;
const MOST_SETS: f64 = 2e10;
/// The most potential regulations that are listed.
const MOST_ARCS: usize = 100_000;

pub struct Job<'a> {
    pub series: &'a PreparedSeries,
    pub settings: &'a TimeseriesSettings,
    pub seed: u32,
    pub control: &'a Control<'a>,
    pub notes: Vec<Note>,
    pub report: SeriesReport,
}

pub struct Learned {
    pub arcs: Vec<ScoredArc>,
    pub weight_meaning: &'static str,
    pub confidence: MeasureColumn,
    /// How often the bootstrap chose each arc.
    pub frequencies: Option<Frequencies>,
}

fn chosen_pairs(arcs: &[ScoredArc], is_chosen: impl Fn(&ScoredArc) -> bool) -> Vec<(usize, usize)> {
    arcs.iter().filter(|arc| is_chosen(arc)).map(|arc| (arc.source, arc.target)).collect()
}

/// The rule that picks out exactly the chosen arcs of model averaging, if there are any.
fn rule_of_cut(arcs: &[ScoredArc]) -> Option<String> {
    // As few decimals as leave out every other arc.
    let threshold = |value: &dyn Fn(&ScoredArc) -> f64| {
        let least = arcs.iter().filter(|arc| arc.chosen).map(value).reduce(f64::min)?;
        let rival = arcs.iter().filter(|arc| !arc.chosen).map(value).fold(f64::NEG_INFINITY, f64::max);
        let floors = (2..16).map(|digits| 10_u64.pow(digits) as f64).map(|unit| (least * unit).floor() / unit);
        Some(floors.into_iter().find(|&floor| rival < floor && floor <= least).unwrap_or(least))
    };
    if arcs.iter().all(|arc| arc.chosen || arc.confidence < CERTAIN) {
        return Some(format!("probability {} or more", threshold(&|arc| arc.confidence.min(CERTAIN))?));
    }
    let size = threshold(&|arc| if arc.confidence < CERTAIN { 0.0 } else { arc.weight.abs() })?;
    Some(format!("probability {CERTAIN} or more and an absolute partial correlation of {size} or more"))
}

impl Job<'_> {
    fn bootstrap(&self, bytes_each: u64, learn: &Learn) -> Result<Option<Frequencies>> {
        let run = || bootstrap(&self.series.data, self.settings.bootstrap, self.seed, bytes_each, self.control, learn);
        (self.settings.bootstrap > 0).then(run).transpose()
    }

    fn draw_across_slices(&mut self, arcs: &[ScoredArc], lag: impl Fn(&ScoredArc) -> usize) {
        let across = |arc: &ScoredArc| SliceArc {
            source: arc.source,
            target: arc.target,
            lag: lag(arc),
            reversible: false,
            weight: arc.weight,
        };
        self.report.transition = arcs.iter().filter(|arc| arc.chosen).map(across).collect();
    }

    pub fn average(&mut self, source_names: Vec<String>, sources: &[SourceArcs]) -> Result<Learned> {
        let (data, &TimeseriesSettings { perturbed_until, max_fdr, permutation_null, .. }) =
            (&self.series.data, self.settings);
        self.notes.push(Code::Model.note(
            "Arcs were scored by Bayesian model averaging over each gene's sets of up to four regulators, in a dynamic \
             Bayesian network with saturating responses and measurement error.",
        ));
        if let Some(end) = perturbed_until {
            let first = data.times.iter().copied().fold(f64::INFINITY, f64::min);
            if !end.is_finite() || end <= first {
                refuse!(
                    "The perturbation is said to last until time {end}, but the series start at time {first}. Give a later time."
                );
            }
            self.notes.push(
                Code::Model.note(format!("Each series was taken to be perturbed in its own way until time {end}.")),
            );
        }
        if self.series.candidates.n_regulators() > SHORTLIST + 1 {
            self.notes.push(
                Code::Model
                    .note(format!("Each gene's {SHORTLIST} most promising regulators were searched in each round.")),
            );
        }
        let model = Model { is_log: self.series.is_log, perturbed_until, candidates: &self.series.candidates, sources };
        let mut averaged = model.rank(data, Spread::AllThreads, self.control)?;
        let shuffler = permutation_null.then(|| Shuffler::new(data, self.seed));
        let cut = model.cut(data, &mut averaged, max_fdr, shuffler.as_ref(), self.control)?;
        self.describe_cut(&cut, &averaged.arcs, shuffler.as_ref());
        self.draw_across_slices(&averaged.arcs, |_| 1);

        let supports = source_names.into_iter().zip(sources).zip(&averaged.source_factors);
        let support = |((name, arcs), &odds_factor): ((String, &SourceArcs), &f64)| SourceSupport {
            name,
            n_arcs: arcs.len(),
            odds_factor,
            borne_out: odds_factor >= BORNE_OUT,
        };
        self.report.sources = supports.map(support).collect();
        self.report.sources.order_by(|a, b| b.odds_factor.total_cmp(&a.odds_factor));
        if let Some(best) = self.report.sources.first() {
            let n_borne_out = self.report.sources.iter().filter(|source| source.borne_out).count();
            self.notes.push(Code::SourcesTested.note(format!(
                "The data bears out {n_borne_out} of {}; the best, {}, multiplies its arcs' odds by {:.1}.",
                counted(sources.len(), "prior source"),
                best.name,
                best.odds_factor
            )));
        }
        let evidence = |arc: &ScoredArc| evidence(arc, data.n_transitions());
        let least = averaged.arcs.iter().filter(|arc| arc.chosen).map(evidence).reduce(f64::min);
        let least = least.unwrap_or_else(|| evidence(&ScoredArc { confidence: 1.0 - max_fdr, ..ScoredArc::default() }));
        let frequencies = self.bootstrap(bytes_needed(data), &|sample, spread, control| {
            let arcs = model.rank(&data.select_series(sample), spread, control)?.arcs;
            Ok(chosen_pairs(&arcs, |arc| evidence(arc) >= least))
        })?;
        self.report.cut = Some(cut);
        let (weight_meaning, confidence) =
            ("partial correlation with the next value", Measure::Probability.column("posterior probability"));
        Ok(Learned { arcs: averaged.arcs, weight_meaning, confidence, frequencies })
    }

    fn describe_cut(&mut self, cut: &Cut, arcs: &[ScoredArc], shuffler: Option<&Shuffler>) {
        let percent = |rate: f64| (1000.0 * rate).round() / 10.0;
        let level = percent(self.settings.max_fdr);
        if let Some(n_shared) = shuffler.map(|shuffler| shuffler.n_shared).filter(|&count| count > 0) {
            self.notes.push(Code::Shuffled.note(format!(
                "Many genes share {} over time, such as a cycle or trend. Following one is no evidence of regulation, so \
                 the shuffles kept each in place.",
                counted(n_shared, "pattern")
            )));
        }
        let Some(rule) = rule_of_cut(arcs) else {
            return self.notes.push(Code::NoEdges.warning(format!(
                "No arc passes a false discovery rate of {level}%: the data is too short or too noisy to support a \
                 network, or its genes merely move together. More series, each perturbed differently, help most."
            )));
        };
        let by_shuffles = cut.permutation_fdr.map_or(String::new(), |rate| {
            format!(", plus {}% from {} of each gene", percent(rate), counted(cut.n_permutations, "shuffle"))
        });
        self.notes.push(Code::Cut.note(format!(
            "Arcs with {rule} were kept, aiming at a false discovery rate of {level}%: \
             it is estimated at {}% from their probabilities{by_shuffles}.",
            percent(cut.posterior_fdr)
        )));
        if shuffler.is_some_and(|shuffler| !shuffler.is_replicated) {
            self.notes.push(Code::Shuffled.warning(format!(
                "Most series have no other measured over the same times, so the shuffles keep only the strongest rhythms \
                 and trends that genes share. More than {level}% of these arcs may be false. Add such series to be surer."
            )));
        }
    }

    pub fn zou_conzen(&mut self) -> Result<Learned> {
        let (data, is_log) = (&self.series.data, self.series.is_log);
        self.notes.push(Code::Model.note("Following Zou and Conzen, a gene is a potential regulator of those whose first change (to 1.2 or 0.7 times \
             their mean) comes at the same time or later."));
        let changes = FirstChanges::new(data, is_log);
        let mut arcs = changes.arcs(&self.series.candidates, self.control)?;
        if arcs.len() > MOST_ARCS {
            self.notes.push(Code::Cut.warning(format!(
                "Of {} potential regulations, the {MOST_ARCS} most correlated are listed.",
                arcs.len()
            )));
            best_first(&mut arcs);
            arcs.truncate(MOST_ARCS);
        }
        self.draw_across_slices(&arcs, |arc| changes.lag(arc.source, arc.target).unwrap_or(0));
        let bytes_each = data.n_genes() as u64 * (data.n_genes() + 16 * data.n_points()) as u64;
        let frequencies = self.bootstrap(bytes_each, &|sample, _, control| {
            let allowed = FirstChanges::new(&data.select_series(sample), is_log).filter(control)?;
            Ok(chosen_pairs(&arcs, |arc| allowed[[arc.source, arc.target]]))
        })?;
        let (weight_meaning, confidence) =
            ("correlation at the lag", Measure::Score.column("size of the correlation at the lag"));
        Ok(Learned { arcs, weight_meaning, confidence, frequencies })
    }

    pub fn discrete(&mut self) -> Result<Learned> {
        let (data, settings) = (&self.series.data, self.settings);
        let (search, search_name) = match settings.method {
            SeriesMethod::HillClimb => (Search::HillClimb, "A dynamic Bayesian network was learned by hill climbing"),
            SeriesMethod::Reveal => (Search::Reveal, "A dynamic Bayesian network was learned by REVEAL"),
            SeriesMethod::Pbn => (Search::Boolean, "A probabilistic Boolean network was learned"),
            _ => (Search::K2, "A dynamic Bayesian network was learned by modified K2"),
        };
        let size = settings.imaginary_sample_size;
        let (score, score_name, weight_meaning) = match settings.score {
            _ if search == Search::Boolean => (Score::BestFit, "best-fit predictors".into(), "influence"),
            SeriesScore::Bic => (Score::Bic, "Friedman's BIC".into(), "gain in BIC"),
            SeriesScore::Bdeu => (Score::Bdeu(size), format!("BDeu (imaginary sample size {size})"), "gain in BDeu"),
            SeriesScore::Information => {
                (Score::LogLikelihood, "mutual information".into(), "share of the target's entropy")
            }
        };
        let is_greedy = search.is_greedy();
        let most_parents =
            if is_greedy { settings.max_parents.unwrap_or(*PARENTS_RANGE.end()) } else { self.fan_in(search)? };
        let same_slice = is_greedy && settings.same_slice;
        let rule = match settings.discretisation {
            Discretisation::Quantile => "at its quantiles",
            Discretisation::EqualWidth => "of equal width",
            Discretisation::KMeans => "by k-means",
        };
        self.notes.push(Code::Model.note(format!("Each gene was cut into {} levels {rule}.", settings.levels_used())));
        self.notes.push(Code::Model.note(format!(
            "{search_name} with {score_name}, taking up to {} from the previous {}slice.",
            counted(most_parents, "parent"),
            if same_slice { "or the same " } else { "" }
        )));
        if !self.series.has_even_steps {
            self.notes.push(Code::UnevenSteps.warning("The time steps are uneven, and this method treats them all alike. Model averaging allows for their lengths."));
        }
        let levels = Discretised::new(&filled(data), settings.discretisation, settings.levels_used());
        let learner =
            Learner { levels: &levels, candidates: &self.series.candidates, search, score, same_slice, most_parents };
        let network = learner.learn(&data.series, self.control)?;
        let frequencies =
            self.bootstrap(learner.bytes_needed(), &|sample, spread, control| learner.chosen(sample, spread, control))?;
        if !network.arcs.iter().any(|arc| arc.chosen) {
            self.notes.push(Code::NoEdges.warning(
                "No arc between two genes improves the score: the data is too short to support one under this method.",
            ));
        }
        let n_full = network.steps.iter().filter(|step| step.at_limit).count();
        if n_full > 0 {
            self.notes.push(Code::Model.note(format!(
                "For {}, the search stopped at the limit of {}, and tried no more.",
                counted(n_full, "gene"),
                counted(most_parents, "parent")
            )));
        }
        self.report.initial = is_greedy.then_some(network.initial);
        (self.report.transition, self.report.steps) = (network.transition, network.steps);
        let confidence = match score {
            Score::Bic | Score::Bdeu(_) => {
                Measure::Probability.column("probability against the same network without it")
            }
            _ => Measure::Score.column(weight_meaning),
        };
        Ok(Learned { arcs: network.arcs, weight_meaning, confidence, frequencies })
    }

    /// The size of the largest parent sets in an exhaustive search.
    fn fan_in(&self, search: Search) -> Result<usize> {
        let n_genes = self.series.data.n_genes();
        let n_candidates: Vec<usize> =
            (0..n_genes).map(|gene| self.series.candidates.regulators_of(gene).count() + 1).collect();
        let total = |size: usize| n_candidates.iter().map(|&count| n_sets(count, size)).sum::<f64>();
        let Some(size) = self.settings.max_parents else {
            let usual = if search == Search::Boolean { 2 } else { 3 };
            return Ok((2..=usual).rfind(|&size| total(size) <= USUAL_SETS).unwrap_or(1));
        };
        if total(size) > MOST_SETS {
            return Err(Error::Limit(format!(
                "Trying every set of {size} parents for {n_genes} genes means {:.0e} sets, and the limit is {MOST_SETS:.0e}. \
                 Allow fewer parents, or give a list of regulators.",
                total(size)
            )));
        }
        Ok(size)
    }
}
