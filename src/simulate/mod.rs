//! Data with a known truth.

pub mod mixed;
pub mod timeseries;
