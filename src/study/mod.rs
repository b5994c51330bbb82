//! Work made of many analyses.

pub mod methods;
pub mod pathways;
pub mod prediction;
