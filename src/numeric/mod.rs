//! Matrix products, vector kernels and distributions.

pub mod anderson;
pub mod best;
pub mod cholesky;
pub mod components;
pub mod distributions;
pub mod eigen;
pub mod packed;
pub mod product;
pub mod standardise;
pub mod vector;

/// `f64::max` for hot loops. In WebAssembly that one is a call, for the sake of NaN.
#[inline(always)]
pub fn at_least<T: PartialOrd>(value: T, least: T) -> T {
    if value > least { value } else { least }
}
