//! Time series from a kinetic model of gene regulation.
