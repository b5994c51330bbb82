//! Tests of priors.
