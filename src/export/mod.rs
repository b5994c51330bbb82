//! Results as files for other programs.

mod tables;

pub use tables::{Tsv, edge_table};
