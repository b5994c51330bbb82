//! Carries progress and faults to the worker's own thread, the only one that the page hears.

#[cfg_attr(feature = "wasm-threads", path = "threaded.rs")]
#[cfg_attr(not(feature = "wasm-threads"), path = "single.rs")]
mod build;

pub use build::*;

use crate::control::Progress;

/// Work that is given a way to report.
pub type Job<'a> = dyn FnMut(&(dyn Fn(Progress) + Sync)) + Send + 'a;
