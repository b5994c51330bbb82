//! Thin functions over one workspace, one file per feature of the page.

mod explore;
mod findings;
mod learn;
mod priors;
mod ranges;
mod runtime;
mod seed;
mod tables;
mod timeseries;

use runtime::{work, work_raw};

use crate::reply::{Reply, Thrown};
