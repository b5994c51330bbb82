//! Prior knowledge, weighed by its reliability.
