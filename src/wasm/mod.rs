//! The browser's adapter: thin functions over one workspace, one file per feature of the page.

mod allocator;
mod explore;
mod faults;
mod learn;
mod priors;
mod ranges;
mod relay;
mod runtime;
mod share;
mod tables;
mod timeseries;

use runtime::{Reply, Thrown, work, work_raw};
