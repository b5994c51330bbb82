//! Files and their preparation.
