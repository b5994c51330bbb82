//! Cox's proportional hazards, with Efron's rule for ties.

use std::ops::Range;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, s};

use crate::Result;
use crate::control::Control;
use crate::data::Survival;
use crate::numeric::cholesky::Cholesky;
use crate::numeric::distributions::chi_tail;
use crate::numeric::product::multiply;

const MOST_STEPS: usize = 40;
/// Of a step, in standard errors.
const TOLERANCE: f64 = 1e-8;
/// Keeps the information invertible where columns repeat each other.
const LEAST_RIDGE: f64 = 1e-9;

pub struct Cox {
    pub coefficients: Array1<f64>,
    pub covariance: Array2<f64>,
    /// Each event's time, and its Schoenfeld residual.
    residuals: Vec<(f64, Array1<f64>)>,
}

/// The penalised log partial likelihood at some coefficients, with its derivatives.
struct Point {
    likelihood: f64,
    score: Array1<f64>,
    information: Array2<f64>,
    residuals: Vec<(f64, Array1<f64>)>,
}

struct Problem<'a> {
    survival: &'a Survival,
    values: ArrayView2<'a, f64>,
    /// For each stratum, the rows of each time, the latest first.
    strata: Vec<Vec<Vec<usize>>>,
    ridge: f64,
}

impl Problem<'_> {
    fn at(&self, coefficients: &Array1<f64>) -> Point {
        let (values, predictors) = (self.values, self.values.dot(coefficients));
        let highest = predictors.fold(f64::NEG_INFINITY, |highest, &predictor| highest.max(predictor));
        let risks = predictors.mapv(|predictor| libm::exp(predictor - highest));
        let mut likelihood = -self.ridge * coefficients.dot(coefficients) / 2.0;
        // The information is a weighted product of the rows, less that of each event's mean of those at risk.
        let (mut weights, mut means, mut residuals) =
            (Array1::<f64>::zeros(risks.len()), Array2::zeros((0, values.ncols())), Vec::new());
        for times in &self.strata {
            let (mut total, mut sum, mut hazards) = (0.0, Array1::<f64>::zeros(values.ncols()), Vec::new());
            for rows in times {
                let events: Vec<usize> = rows.iter().copied().filter(|&row| self.survival.events[row]).collect();
                let (mut tied_total, mut tied_sum, mut hazard) = (0.0, Array1::<f64>::zeros(values.ncols()), 0.0);
                for (rows, total, sum) in [(rows, &mut total, &mut sum), (&events, &mut tied_total, &mut tied_sum)] {
                    *total += rows.iter().map(|&row| risks[row]).sum::<f64>();
                    rows.iter().for_each(|&row| sum.scaled_add(risks[row], &values.row(row)));
                }
                let mut spared = 0.0;
                for (index, &row) in events.iter().enumerate() {
                    let gone = index as f64 / events.len() as f64;
                    let left = total - gone * tied_total;
                    let mean = (&sum - &(gone * &tied_sum)) / left;
                    likelihood += predictors[row] - highest - libm::log(left);
                    (hazard, spared) = (hazard + 1.0 / left, spared + gone / left);
                    residuals.push((self.survival.times[row], &values.row(row) - &mean));
                    means.push_row(mean.view()).expect("a mean is as long as a row");
                }
                events.iter().for_each(|&row| weights[row] = -spared * risks[row]);
                hazards.push(hazard);
            }
            let mut cumulative = 0.0;
            for (rows, hazard) in times.iter().zip(hazards).rev() {
                cumulative += hazard;
                rows.iter().for_each(|&row| weights[row] += cumulative * risks[row]);
            }
        }
        let weighted = &values * &weights.insert_axis(Axis(1));
        let information = multiply(values.t(), weighted.view()) - multiply(means.t(), means.view())
            + Array2::<f64>::eye(values.ncols()) * self.ridge;
        let score = residuals.iter().fold(-self.ridge * coefficients, |sum, (_, residual)| sum + residual);
        Point { likelihood, score, information, residuals }
    }
}

impl Cox {
    /// `values` has a row for each sample, and should be centred. Each stratum of rows has a baseline of its own.
    /// Nothing if the likelihood is too flat to solve.
    pub fn fit(
        survival: &Survival,
        values: ArrayView2<f64>,
        strata: &[Vec<usize>],
        ridge: f64,
        control: &Control,
    ) -> Result<Option<Cox>> {
        let latest_first = |rows: &Vec<usize>| {
            let times = survival.select_rows(rows).by_time().into_iter().rev();
            times.map(|tied| tied.into_iter().map(|at| rows[at]).collect()).collect()
        };
        let problem = Problem {
            survival,
            values: values.view(),
            strata: strata.iter().map(latest_first).collect(),
            ridge: ridge.max(LEAST_RIDGE),
        };
        let mut coefficients = Array1::zeros(values.ncols());
        let mut point = problem.at(&coefficients);
        for _ in 0..MOST_STEPS {
            control.check()?;
            let Some(step) = solve(&point.information, point.score.view()) else { return Ok(None) };
            if step.dot(&point.score) < TOLERANCE * TOLERANCE {
                break;
            }
            let tries = (0..20).map(|halvings| &coefficients + &(&step / f64::from(1 << halvings)));
            let mut tries = tries.map(|tried| (problem.at(&tried), tried));
            let least = point.likelihood - 1e-12 * point.likelihood.abs();
            let Some(better) = tries.find(|(next, _)| next.likelihood >= least && next.likelihood.is_finite()) else {
                break;
            };
            (point, coefficients) = better;
        }
        let Some(factor) = Cholesky::new(point.information.view()) else { return Ok(None) };
        let mut covariance = Array2::eye(values.ncols());
        covariance.rows_mut().into_iter().for_each(|row| factor.solve(row.into_slice().expect("it was just made")));
        Ok(Some(Cox { coefficients, covariance, residuals: point.residuals }))
    }

    /// Wald's test that these coefficients are all zero.
    pub fn p_value(&self, columns: Range<usize>) -> f64 {
        let (own, df) = (self.coefficients.slice(s![columns.clone()]), columns.len() as f64);
        let solved = solve(&self.covariance.slice(s![columns.clone(), columns]).to_owned(), own);
        solved.map_or(1.0, |solved| chi_tail(solved.dot(&own), df))
    }

    /// Grambsch and Therneau's test that a coefficient does not drift with the rank of the event's time.
    pub fn drift_p_value(&self, column: usize) -> f64 {
        let mut times: Vec<f64> = self.residuals.iter().map(|&(time, _)| time).collect();
        times.sort_unstable_by(f64::total_cmp);
        let rank = |time: f64| {
            (times.partition_point(|&other| other < time) + times.partition_point(|&other| other <= time)) as f64
                - times.len() as f64
        };
        let terms =
            self.residuals.iter().map(|(time, residual)| (rank(*time), self.covariance.row(column).dot(residual)));
        let (sum, squares) =
            terms.fold((0.0, 0.0), |(sum, squares), (rank, scaled)| (sum + rank * scaled, squares + rank * rank));
        chi_tail(
            times.len() as f64 * sum * sum / (self.covariance[[column, column]] * squares).max(f64::MIN_POSITIVE),
            1.0,
        )
    }
}

fn solve(matrix: &Array2<f64>, vector: ArrayView1<f64>) -> Option<Array1<f64>> {
    let mut solution = vector.to_vec();
    Cholesky::new(matrix.view())?.solve(&mut solution);
    Some(solution.into())
}
