//! Edgewise learns gene networks: mixed graphical models from expression and clinical data, and
//! dynamic Bayesian networks from time series.
//!
//! An [`analysis::Analysis`] says what to do, and an [`analysis::Workspace`] holds the files and
//! runs it. Each module uses only the groups above its own in the list below.

pub mod error;

pub mod data;
pub mod outcome;

pub mod control;
pub mod numeric;

pub mod read;

pub mod prepare;

pub mod independence;

pub mod causal;
pub mod library;
pub mod mixed;

pub mod posterior;
pub mod priors;

pub mod survival;
pub mod timeseries;

pub mod evaluate;
pub mod explore;
pub mod simulate;

pub mod analysis;

pub mod study;

pub mod export;
pub mod project;

pub use error::{Error, Result};
