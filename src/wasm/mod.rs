//! The browser's adapter: thin functions over one workspace, one file per feature of the page.

mod explore;
mod learn;
mod priors;
mod runtime;
mod share;
mod tables;
mod timeseries;

use runtime::{Reply, Thrown, work, work_raw};
