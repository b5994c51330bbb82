//! A gene's fitted response to each of its regulators, for plotting.

use serde::Serialize;

use super::Model;
use super::activity::{Activities, N_SHAPES, Parent, Timing};
use super::course::Course;
use super::noise::Noise;
use super::round::Round;
use super::target::{Fit, N_FIXED};
use crate::data::series::TimeSeries;
use crate::timeseries::prepare::filled;

/// One value per transition in each list.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Response {
    pub regulator: usize,
    /// The regulator's recent expression.
    pub levels: Vec<f64>,
    /// What the regulator adds to the target over a typical step, in the target's units and about zero.
    pub fitted: Vec<f64>,
    /// The target's change, less what its own past and its other regulators explain.
    pub observed: Vec<f64>,
}

/// The first gene's fit on all the others.
struct Fitted {
    timing: Timing,
    activities: Activities,
    parents: Vec<Parent>,
    fit: Fit,
}

impl Fitted {
    fn new(course: &Course, timing: Timing) -> Fitted {
        let activities = Activities::new(course, timing);
        let round = Round::new(course, Noise::initial(course.is_log), &activities);
        let target = round.target(0);
        let mut parents: Vec<Parent> = (1..course.n_genes()).map(|gene| Parent { gene, shape: N_SHAPES - 1 }).collect();
        let mut whitener = target.covariance.whitener(|_| 0.0);
        for _ in 0..2 {
            let disturbances = target.disturbances(&[target.fit(&whitener, &parents)]);
            whitener = target.covariance.whitener(|series| disturbances[series]);
            for at in 0..parents.len() {
                let evidence = (0..N_SHAPES).map(|shape| {
                    parents[at].shape = shape;
                    (target.fit(&whitener, &parents).log_evidence, shape)
                });
                parents[at].shape = evidence.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1);
            }
        }
        let fit = target.fit(&whitener, &parents);
        Fitted { timing, activities, parents, fit }
    }
}

impl Model<'_> {
    /// Refits `gene` on `regulators`, each with the shape of response that fits best.
    pub fn responses(&self, data: &TimeSeries, gene: usize, regulators: &[usize]) -> Vec<Response> {
        let data = data.select_genes(&[&[gene], regulators].concat());
        let course = Course::new(&data, self.is_log, self.perturbed_until);
        let [first, second] = Timing::ALL.map(|timing| Fitted::new(&course, timing));
        let best = if second.fit.log_evidence > first.fit.log_evidence { second } else { first };
        let (Fitted { timing, activities, parents, fit }, values) = (best, filled(&data));
        let unit = values.row(0).std(0.0);
        let response = |(at, &parent): (usize, &Parent)| {
            let effect = fit.coefficients[N_FIXED + at] * unit;
            let fitted: Vec<f64> = activities.column(parent).iter().map(|activity| effect * activity).collect();
            let observed =
                fitted.iter().zip(&fit.residuals).map(|(fitted, residual)| fitted + unit * residual).collect();
            // Hill curves respond to the average of linear levels, and the straight line to that of the values.
            let own = values.row(parent.gene);
            let levels = match self.is_log && parent.shape < N_SHAPES - 1 {
                true => timing.apply(&course, own.mapv(libm::exp2).view()).into_iter().map(libm::log2).collect(),
                false => timing.apply(&course, own),
            };
            Response { regulator: regulators[at], levels, fitted, observed }
        };
        parents.iter().enumerate().map(response).collect()
    }
}
