//! A network against a reference.

pub mod edges;
pub mod ranking;
