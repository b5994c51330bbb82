//! Dynamic Bayesian networks from time series.
