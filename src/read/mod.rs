//! Bytes to plain types, one file per format.

pub mod priors;
pub mod series;
