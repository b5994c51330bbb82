//! Cross-validated prediction of a variable from its neighbours.
