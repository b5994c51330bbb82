//! Distributions, quantiles and multiple testing.
