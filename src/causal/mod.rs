//! Searches for the directions of links. `docs/methods/directions.md` has the details.
//!
//! Variables are visited in the order of their numbers, so callers number them by name.

pub mod boss;
mod exact;
mod fci;
mod graph;
mod knowledge;
mod parents;
mod pattern;
mod pc;
mod score;
mod separation;
mod stand_ins;

pub use fci::fci;
pub use graph::Graph;
pub use knowledge::Knowledge;
pub use pattern::cpdag;
pub use pc::pc;
pub use separation::{Independence, Search, Significance};
