//! Options that load and apply priors.
