//! The Lee-Hastie simulator.
