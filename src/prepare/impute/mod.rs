//! Filling gaps by chained predictive mean matching (van Buuren and Groothuis-Oudshoorn 2011).
//!
//! Simpler fills invent edges. A mean or a mode links variables that are missing in the same samples. A random
//! value breaks a chain A–B–C at B, which links A to C. So each gap takes the value of a donor: one of the few
//! samples that a regression on the other variables predicts most alike. A predictor enters only if it beats
//! what chance would give the best of them all, so chance correlations are not copied into the gaps.
//!
//! A value below a limit of detection has no donor. It is drawn from the regression's normal distribution, cut off at
//! the limit, and the regression is then fitted to the drawn values too (a stochastic EM for the Tobit model).

mod predictors;

use predictors::{predict, shortlists};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::moments::{mean, variance};
use super::scale::Censored;
use crate::Result;
use crate::control::{Control, Rng, stream};
use crate::data::{Table, Values, Variable};
use crate::independence::adjust::plain_columns;
use crate::numeric::best::Best;
use crate::numeric::distributions::{normal_cdf, normal_quantile};
use crate::numeric::standardise::standardise;

const SWEEPS: usize = 8;
/// A variable with a smaller share missing is filled in the last sweep only.
const FEW_MISSING: f64 = 0.02;
/// With more variables than this, each one's possible predictors are shortlisted once, not sought among all in each sweep.
const MOST_SEARCHED: usize = 1000;
/// A regression is fitted to this many random samples at most.
const MOST_FITTED: usize = 10_000;
const DONORS: usize = 5;
/// Donors are sought among this many random samples, which keeps the time linear in the samples.
const DONOR_POOL: usize = 1000;

pub struct Imputation<'a> {
    pub seed: u32,
    /// The rows that may be donors and that regressions are fitted to. All, if absent.
    pub training_rows: Option<&'a [usize]>,
    /// A variable that must not inform the others, because it is to be predicted from them.
    pub withheld: Option<usize>,
    /// For each variable, what bounds its gaps, if they are values too low to measure.
    pub limits: &'a [Option<Limits>],
}

pub struct Limits {
    /// One per row.
    pub ceilings: Vec<f64>,
    pub floor: f64,
    /// Whether the file says so, as in `<0.5`.
    pub is_stated: bool,
}

/// A variable with gaps. `rows` lists its donors, and then its gaps.
struct Incomplete {
    variable: usize,
    rows: Vec<usize>,
    n_donors: usize,
    has_few: bool,
    rng: Rng,
}

impl Imputation<'_> {
    pub fn fill(&self, table: &mut Table, control: &Control) -> Result<()> {
        // By name, so that the order of the columns changes nothing.
        let mut order = table.by_name();
        let mut incomplete: Vec<Incomplete> =
            order.iter().filter_map(|&variable| self.start(variable, &mut table.variables[variable])).collect();
        if incomplete.is_empty() {
            return Ok(());
        }
        order.retain(|&variable| Some(variable) != self.withheld);
        let mut design: Vec<Vec<Vec<f32>>> = table.variables.iter().map(standardised).collect();
        let n_columns: usize = order.iter().map(|&variable| design[variable].len()).sum();
        let variables: Vec<usize> = incomplete.iter().map(|gaps| gaps.variable).collect();
        let lists =
            if order.len() > MOST_SEARCHED { shortlists(&design, &variables, &order, control)? } else { Vec::new() };
        let stage = control.stage("Filling missing values", SWEEPS * incomplete.len());
        for sweep in 1..=SWEEPS {
            for (index, gaps) in incomplete.iter_mut().enumerate() {
                stage.advance(1)?;
                if sweep < SWEEPS && gaps.has_few {
                    continue;
                }
                let others = lists
                    .get(index)
                    .unwrap_or(&order)
                    .iter()
                    .filter(|&&other| other != gaps.variable)
                    .flat_map(|&other| &design[other]);
                let n_possible =
                    n_columns - if Some(gaps.variable) == self.withheld { 0 } else { design[gaps.variable].len() };
                let predicted =
                    predict(&design[gaps.variable], &others.collect::<Vec<_>>(), n_possible, &gaps.rows, gaps.n_donors);
                match (&mut table.variables[gaps.variable].values, &self.limits[gaps.variable]) {
                    (Values::Continuous(values), Some(limits)) => gaps.redraw_low(values, &predicted, limits),
                    (values, _) => gaps.draw(values, &predicted),
                }
                design[gaps.variable] = standardised(&table.variables[gaps.variable]);
            }
        }
        Ok(())
    }

    /// Fills a variable's gaps from donors drawn at random.
    fn start(&self, index: usize, variable: &mut Variable) -> Option<Incomplete> {
        let missing = Some(variable.missing_rows()).filter(|rows| !rows.is_empty() && variable.survival().is_none())?;
        let is_fitted = |row: &usize| self.limits[index].is_some() || !variable.is_missing(*row);
        let mut rows: Vec<usize> = self.training_rows.into_iter().flatten().copied().filter(is_fitted).collect();
        if rows.is_empty() {
            rows.extend((0..variable.n_samples()).filter(is_fitted));
        }
        let mut rng = stream(self.seed, &format!("impute {}", variable.name), 0);
        let has_few = (missing.len() as f64) < FEW_MISSING * (rows.len() + missing.len()) as f64;
        if rows.len() > MOST_FITTED {
            rows = rows.partial_shuffle(&mut rng, MOST_FITTED).0.to_vec();
            rows.sort_unstable();
        }
        let n_donors = rows.len();
        rows.extend(missing);
        let mut gaps = Incomplete { variable: index, rows, n_donors, has_few, rng };
        match (&mut variable.values, &self.limits[index]) {
            (Values::Continuous(values), Some(limits)) => {
                let Censored { mean, spread, .. } = Censored::fit(values)?;
                gaps.draw_low(values, |_| mean, spread, limits);
            }
            (values, _) => gaps.draw(values, &[]),
        }
        Some(gaps)
    }
}

impl Incomplete {
    /// `predicted` holds, for each response, a prediction for each of `rows`.
    fn draw(&mut self, values: &mut Values, predicted: &[Vec<f32>]) {
        let mut pool: Vec<usize> = (0..self.n_donors).collect();
        pool.shuffle(&mut self.rng);
        // Twice round, so that any run of the pool is a slice.
        let in_pool = |response: &Vec<f32>| pool.iter().chain(&pool).map(|&donor| response[donor]).collect();
        let (pooled, mut closeness): (Vec<Vec<f32>>, _) =
            (predicted.iter().map(in_pool).collect(), vec![0.0; pool.len().min(DONOR_POOL)]);
        for gap in self.n_donors..self.rows.len() {
            // A random start breaks ties, which categorical predictors make by the hundred.
            let start = self.rng.random_range(0..pool.len());
            let mut offset = 0;
            if !predicted.is_empty() {
                closeness.fill(0.0);
                for (donors, response) in pooled.iter().zip(predicted) {
                    closeness
                        .iter_mut()
                        .zip(&donors[start..])
                        .for_each(|(sum, donor)| *sum -= (donor - response[gap]).powi(2));
                }
                let mut nearest =
                    Best::new(1 + self.rng.random_range(0..DONORS.min(closeness.len())), f32::NEG_INFINITY);
                closeness.iter().enumerate().for_each(|(at, &closeness)| nearest.offer(closeness, at));
                offset = nearest.items().last().unwrap_or(0);
            }
            let (from, to) = (self.rows[pool[(start + offset) % pool.len()]], self.rows[gap]);
            match values {
                Values::Continuous(values) => values[to] = values[from],
                Values::Categorical { codes, .. } => codes[to] = codes[from],
                Values::Survival(_) => unreachable!("survival is never imputed"),
            }
        }
    }

    /// `predicted` is of the standardised values.
    fn redraw_low(&mut self, values: &mut [f64], predicted: &[Vec<f32>], limits: &Limits) {
        let fitted = || self.rows[..self.n_donors].iter().map(|&row| values[row]);
        let (centre, unit) = (mean(fitted()), variance(values).sqrt());
        let expected = |at: usize| centre + predicted.first().map_or(0.0, |predicted| unit * f64::from(predicted[at]));
        let spread = mean(fitted().enumerate().map(|(at, value)| (value - expected(at)).powi(2))).sqrt();
        self.draw_low(values, expected, spread, limits);
    }

    /// `expected` takes a position in `rows`.
    fn draw_low(&mut self, values: &mut [f64], expected: impl Fn(usize) -> f64, spread: f64, limits: &Limits) {
        for (at, &row) in self.rows.iter().enumerate().skip(self.n_donors) {
            let (centre, ceiling) = (expected(at), limits.ceilings[row]);
            let [low, high] = [limits.floor, ceiling].map(|bound| normal_cdf((bound - centre) / spread));
            let drawn = centre + spread * normal_quantile(low + (high - low) * self.rng.random::<f64>());
            // Far in a tail, the chances round to nothing.
            values[row] = (if drawn.is_finite() { drawn } else { centre }).max(limits.floor).min(ceiling);
        }
    }
}

/// The variable's values, or an indicator per level (one for two levels), with mean zero and variance one.
fn standardised(variable: &Variable) -> Vec<Vec<f32>> {
    let single = |mut column: Vec<f64>| {
        standardise(&mut column);
        column.into_iter().map(|value| value as f32).collect()
    };
    plain_columns(variable).into_iter().skip(usize::from(variable.levels().len() == 2)).map(single).collect()
}
