//! What long work is given so that it can report and be stopped.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use serde::Serialize;

use crate::{Error, Result};

/// A stage reports at most this many times, which throttles progress without a clock.
const REPORTS_PER_STAGE: u64 = 200;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Progress {
    pub stage: String,
    /// The share of this stage that is done, from 0 to 1.
    pub fraction: f64,
}

#[derive(Clone, Copy)]
pub struct Control<'a> {
    pub report: &'a (dyn Fn(Progress) + Sync),
    pub cancelled: &'a AtomicBool,
    /// Set when a part of the work turns out not to be needed, which ends it as cancelling would.
    pub abandoned: &'a AtomicBool,
    /// Bytes that the work may use in all.
    pub memory_budget: u64,
}

impl Control<'static> {
    /// Reports to nobody, is never cancelled and has no memory limit.
    pub fn silent() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Control { report: &|_| {}, cancelled: &NEVER, abandoned: &NEVER, memory_budget: u64::MAX }
    }
}

impl<'a> Control<'a> {
    /// The same control without progress, for work nested inside a stage.
    pub fn quiet(&self) -> Control<'a> {
        Control { report: &|_| {}, ..*self }
    }

    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) || self.abandoned.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Starts a stage of `total` units of work.
    pub fn stage(&self, name: &str, total: usize) -> Stage<'a> {
        self.part_of_stage(name, total, 0.0..1.0)
    }

    /// Starts `total` units of work that move the bar over `span` alone.
    pub fn part_of_stage(&self, name: &str, total: usize, span: Range<f64>) -> Stage<'a> {
        (self.report)(Progress { stage: name.into(), fraction: span.start });
        Stage { control: *self, name: name.into(), span, total: total.max(1) as u64, done: AtomicUsize::new(0) }
    }
}

pub struct Stage<'a> {
    control: Control<'a>,
    name: String,
    span: Range<f64>,
    total: u64,
    done: AtomicUsize,
}

impl Stage<'_> {
    /// Counts finished work, from any thread, and fails if the run was cancelled.
    pub fn advance(&self, units: usize) -> Result<()> {
        let before = self.done.fetch_add(units, Relaxed) as u64;
        let after = (before + units as u64).min(self.total);
        if after * REPORTS_PER_STAGE / self.total > before * REPORTS_PER_STAGE / self.total {
            let fraction = self.span.start + (self.span.end - self.span.start) * after as f64 / self.total as f64;
            (self.control.report)(Progress { stage: self.name.clone(), fraction });
        }
        self.control.check()
    }
}
