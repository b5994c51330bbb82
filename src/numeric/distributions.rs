//! Distributions, quantiles and multiple testing. `libm` gives the same last digit on every platform.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use crate::data::Order;

pub fn normal_density(z: f64) -> f64 {
    libm::exp(-0.5 * z * z) / TAU.sqrt()
}

pub fn normal_cdf(z: f64) -> f64 {
    0.5 * libm::erfc(-z * FRAC_1_SQRT_2)
}

/// The inverse of [`normal_cdf`]; infinite at 0 and 1.
pub fn normal_quantile(probability: f64) -> f64 {
    let tail = probability.min(1.0 - probability);
    let mut z = f64::NEG_INFINITY;
    if tail > 0.0 {
        // Abramowitz and Stegun 26.2.23 is within 4.5e-4, and each of Halley's steps cubes the error.
        let t = (-2.0 * libm::log(tail)).sqrt();
        z = (2.515517 + t * (0.802853 + t * 0.010328)) / (1.0 + t * (1.432788 + t * (0.189269 + t * 0.001308))) - t;
        for _ in 0..2 {
            let step = (normal_cdf(z) - tail) / normal_density(z);
            z -= step / (1.0 + 0.5 * z * step);
        }
    }
    if probability > 0.5 { -z } else { z }
}

/// The chance that an F statistic is this large or larger.
pub fn f_tail(statistic: f64, df: f64, error_df: f64) -> f64 {
    if statistic > 0.0 && df > 0.0 && error_df > 0.0 {
        statrs::function::beta::beta_reg(error_df / 2.0, df / 2.0, error_df / (error_df + df * statistic))
    } else {
        1.0
    }
}

/// The chance that a chi-squared variable exceeds `statistic`.
pub fn chi_tail(statistic: f64, df: f64) -> f64 {
    if statistic > 0.0 && statistic.is_finite() {
        statrs::function::gamma::gamma_ur(df / 2.0, statistic / 2.0)
    } else {
        f64::from(statistic != f64::INFINITY)
    }
}

/// The chance of exactly `successes` in `trials`.
pub fn binomial_probability(successes: usize, trials: usize, probability: f64) -> f64 {
    let ways: f64 = (0..successes.min(trials - successes)).map(|i| (trials - i) as f64 / (i + 1) as f64).product();
    ways * libm::pow(probability, successes as f64) * libm::pow(1.0 - probability, (trials - successes) as f64)
}

pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// The quantile of sorted values by linear interpolation, which is R's default (type 7). NaN if there are none.
pub fn quantile(sorted: &[f64], probability: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let position = last as f64 * probability;
    let below = position as usize;
    sorted[below] + (position - below as f64) * (sorted[(below + 1).min(last)] - sorted[below])
}

/// The p-value of a statistic that `as_extreme` of the permutations reached. It counts the data itself, so it is never 0.
pub fn permutation_p_value(as_extreme: usize, permutations: usize) -> f64 {
    (as_extreme + 1) as f64 / (permutations + 1) as f64
}

/// The false discovery rate at which each p-value is first accepted.
pub fn benjamini_hochberg(p_values: &[f64]) -> Vec<f64> {
    benjamini_hochberg_among(p_values, p_values.len())
}

/// The same, where the rest of `n_tests` count as p = 1.
pub fn benjamini_hochberg_among(p_values: &[f64], n_tests: usize) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.order_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut rates = vec![1.0; p_values.len()];
    let mut least = 1.0_f64;
    for (rank, &index) in order.iter().enumerate().rev() {
        least = least.min(p_values[index] * n_tests as f64 / (rank + 1) as f64);
        rates[index] = least;
    }
    rates
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normal_matches_tables() {
        assert!((normal_cdf(1.959963984540054) - 0.975).abs() < 1e-15);
        assert!((normal_quantile(0.975) - 1.959963984540054).abs() < 1e-13);
        assert!((normal_quantile(1e-10) + 6.361340902404056).abs() < 1e-12);
        assert!(normal_quantile(0.5).abs() < 1e-15);
        assert_eq!([normal_quantile(0.0), normal_quantile(1.0)], [f64::NEG_INFINITY, f64::INFINITY]);
    }

    #[test]
    fn quantiles_interpolate() {
        let sorted = [1.0, 2.0, 4.0, 8.0];
        assert_eq!([0.0, 0.25, 0.5, 1.0].map(|p| quantile(&sorted, p)), [1.0, 1.75, 3.0, 8.0]);
    }

    #[test]
    fn false_discovery_rates_are_monotone() {
        let rates = benjamini_hochberg(&[0.04, 0.01, 0.5, 0.03]);
        for (rate, expected) in rates.iter().zip([0.16 / 3.0, 0.04, 0.5, 0.16 / 3.0]) {
            assert!((rate - expected).abs() < 1e-15);
        }
    }
}
