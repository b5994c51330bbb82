//! Matrix products, vector kernels and distributions.

pub mod cholesky;
pub mod distributions;
pub mod product;
pub mod vector;
